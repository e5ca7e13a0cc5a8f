"""The page of the films in Firefox, which Playwright cannot drive as Debian builds it."""

import shutil

import pytest
from PIL import Image

webdriver = pytest.importorskip("selenium.webdriver")
FIREFOX, DRIVER = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
pytestmark = pytest.mark.skipif(not (FIREFOX and DRIVER), reason="needs firefox and geckodriver on PATH")


class Visitor:
    def __init__(self, browser, page, downloads):
        self.browser, self.page, self.downloads = browser, page, downloads

    def open(self, fragment, width=1440):
        self.browser.set_window_size(width, 900)
        self.browser.get("about:blank")
        self.browser.get(f"{self.page.as_uri()}#{fragment}")
        self.until(lambda: self.all("main:not([hidden]) .nodes circle"))

    def all(self, selector):
        return self.browser.find_elements("css selector", selector)

    def one(self, selector):
        return self.until(lambda: self.all(selector))[0]

    def text(self, selector):
        return self.browser.execute_script("return document.querySelector(arguments[0])?.textContent ?? ''", selector)

    def point_at(self, node):
        return webdriver.ActionChains(self.browser, duration=0).move_to_element(node)

    def until(self, condition):
        from selenium.webdriver.support.wait import WebDriverWait

        return WebDriverWait(self.browser, 8, 0.05).until(lambda _: condition())

    def reads(self, selector, words):
        self.until(lambda: words in self.text(selector))

    def sees(self, selector):
        script = """const box = document.querySelector(arguments[0]).getBoundingClientRect();
            return box.height > 0 && box.top >= 0 && box.left >= 0 && box.bottom <= innerHeight"""
        self.until(lambda: self.browser.execute_script(script, selector))


@pytest.fixture(scope="module")
def visitor(films_page, tmp_path_factory):
    options, downloads = webdriver.FirefoxOptions(), tmp_path_factory.mktemp("downloads")
    options.binary_location = FIREFOX
    options.add_argument("-headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    with webdriver.Firefox(options, webdriver.FirefoxService(DRIVER)) as browser:
        yield Visitor(browser, films_page, downloads)


def test_titles_filters_zoom_and_the_picture(visitor):
    visitor.open("story=Clueless")
    label = visitor.all("#map .names .near")[-1]
    name = label.text.partition("…")[0]
    visitor.point_at(label).click().perform()
    visitor.reads("#story-title h1", name)
    visitor.one('#legend [title="Horror"]').click()
    visitor.reads("#filters", "Genre: Horror")
    for _ in range(2):
        visitor.one("#zoom-in").click()
    assert len(visitor.all("#map .dots circle:not(.dim)")) > 80
    visitor.one("#legend select option:last-child").click()
    visitor.reads("#filters", "Genre: Western")
    visitor.one("#save-png").click()
    path = visitor.downloads / "story-map.png"
    visitor.until(lambda: path.exists() and path.read_bytes()[-8:-4] == b"IEND")
    assert len(Image.open(path).getcolors(10**6)) > 100


def test_search_ties_and_the_scene(visitor):
    visitor.open("story=Clueless")
    visitor.one("#search").send_keys("horror", webdriver.Keys.ARROW_UP)
    visitor.sees("header li:last-child")
    visitor.one("#search").send_keys(webdriver.Keys.ESCAPE, "the matirx")
    visitor.one("header li").click()
    visitor.reads("#story-title h1", "The Matrix")
    visitor.point_at(visitor.one('.nodes [data-label="P"] circle')).perform()
    visitor.reads(".ties tbody tr", "MORPHEUS")
    visitor.sees(".ties")
    visitor.one(".controls input").click()
    scene = visitor.one(".controls input").get_property("value")
    visitor.one("#views a:last-child").click()
    visitor.reads("#views [aria-current=true]", "Structure")
    for step in (visitor.browser.refresh, visitor.browser.back):
        step()
        visitor.reads("output", f"After scene {scene}")
        assert visitor.browser.current_url.endswith(f"scene={scene}")


def test_comparing_on_a_narrow_screen(visitor):
    visitor.open("story=draft", width=500)
    for box, typed, name in [("#compare-with", "alien", "Alien (1979)"), ("#compare-instead", "jaws", "Jaws")]:
        visitor.one(box).send_keys(typed)
        visitor.sees(f"{box} + .results")
        visitor.one(f"{box} + .results li").click()
        visitor.reads(".sides", f"Alien (your script) and {name}")
        visitor.sees(".verdict")
