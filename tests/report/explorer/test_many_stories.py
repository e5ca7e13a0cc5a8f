"""The page of the built-in model's films, used with a mouse and on a phone."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from story2vec import social_roles
from story2vec.roles import CHARACTER_LABELS
from tests.report.explorer.conftest import title

PHONE = {"width": 390, "height": 664}
LIT = "#map .dots circle:not(.dim)"


def middle(node):
    box = node.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def rows_of(films, genre):
    return [row for row, entry in enumerate(films.catalog) if genre in entry.genres]


def test_each_title_on_the_map_opens_its_story(visit, films_page):
    page = visit(films_page, "story=The-Matrix&only=genre:Western")
    names = page.locator("#map .names text")
    assert names.count() > 3
    for number in range(min(names.count(), 8)):
        visit(films_page, "story=The-Matrix&only=genre:Western")
        expect(title(page)).to_have_text("The Matrix")
        text, box = names.nth(number).text_content(), names.nth(number).bounding_box()
        page.mouse.click(box["x"] + 4, box["y"] + box["height"] / 2)
        expect(title(page)).to_contain_text(text.partition("…")[0])


def test_a_draft_and_lit_dots_win_over_what_lies_under_them(visit, films_page):
    page = visit(films_page, "story=Clueless&only=genre:Horror")
    for number in range(0, 160, 20):
        x, y = middle(page.locator(LIT).nth(number))
        page.mouse.move(x + 4, y + 4)
        expect(page.locator("#tip")).to_contain_text(re.compile("Horror|Your script|Clueless"))
    x, y = middle(page.locator("#map .marks path"))
    page.mouse.click(x + 3, y - 3)
    expect(title(page)).to_have_text("Alien (your script)")


def test_search_finds_what_the_command_line_finds_or_suggests(visit, films, films_page):
    page = visit(films_page)
    first = page.get_by_role("option").filter(has=page.locator("b")).first
    for typed in ["twelve monkeys", "godfather 2", "Matrix, The", "heat 1995", "WALL E", "terminator 2", "alien³"]:
        page.fill("#search", typed)
        expect(first.locator("b")).to_have_text(films.catalog[films.catalog.find(typed)].title)
    for typed, meant in [
        ("alein", "Alien (1979)"),
        ("godfater", "The Godfather"),
        ("shawshenk", "The Shawshank Redemption"),
    ]:
        page.fill("#search", typed)
        expect(first.locator("b")).to_have_text(meant)
        expect(page.locator("header .results .note")).to_have_text("Did you mean:")
    page.fill("#search", "scifi")
    assert page.locator(LIT).count() >= len(rows_of(films, "Sci-Fi"))


def test_every_result_is_within_reach(visit, films_page):
    page = visit(films_page)
    page.fill("#search", "horror")
    count, options = int(page.locator("header .results .note").text_content().split()[0]), page.locator("header li")
    assert 60 < count < 240
    options.first.hover()
    for listed in range(120, count + 60, 60):
        page.mouse.wheel(0, 20_000)
        expect(options).to_have_count(min(listed, count))
    page.keyboard.press("ArrowUp")
    expect(options.last).to_be_in_viewport()
    name = options.last.locator("b").text_content()
    options.last.click()
    expect(title(page)).to_have_text(name)


def test_the_address_and_the_screen_agree_on_the_scene(visit, films_page):
    page = visit(films_page, "story=The-Matrix")
    slider = page.get_by_role("slider")

    def shows(scene):
        expect(slider.first).to_have_value(scene)
        expect(page.locator("main:visible output").first).to_have_text(f"After scene {scene}")
        expect(page).to_have_url(re.compile(rf"&scene={scene}\b"))

    slider.scroll_into_view_if_needed()
    slider.click()
    moved = slider.input_value()
    shows(moved)
    page.locator("#views").get_by_text("Genre").click()
    expect(page.locator("#views [aria-current=true]")).to_have_text("Genre")
    shows(moved)
    page.get_by_role("button", name="Play").click()
    expect(slider).not_to_have_value(moved)
    page.get_by_role("button", name="Play").click()
    shows(played := slider.input_value())
    page.reload()
    shows(played)
    page.get_by_role("link", name="Compare with").first.click()
    expect(slider).to_have_count(2)
    shows(played)
    slider.last.press("Home")
    page.get_by_text("Swap sides").click()
    shows("1")
    expect(slider.last).to_have_value(played)
    for scene in (played, played, moved):
        page.evaluate("history.back()")
        shows(scene)
        page.wait_for_timeout(50)
    page.evaluate("location.hash = 'story=The-Matrix'")
    expect(slider).to_have_value(slider.get_attribute("max"))


def test_zooming_keeps_the_lit_stories_in_sight_and_rare_genres_can_be_lit(visit, films, films_page):
    page = visit(films_page, "story=Clueless")
    page.get_by_role("button", name="Horror").click()
    expect(page.locator(LIT)).to_have_count(horror := len(rows_of(films, "Horror")))
    for _ in range(2):
        page.get_by_role("button", name="Zoom in").click()
    assert page.locator(LIT).count() > horror / 2
    page.get_by_role("button", name="Remove the filter").click()
    page.get_by_role("button", name="Fit").click()
    page.get_by_label("Rarer values").select_option(label=f"Western ({len(rows_of(films, 'Western'))})")
    expect(page.locator(LIT)).to_have_count(len(rows_of(films, "Western")))


def test_filters_combine_and_the_picture_shows_them(visit, films, films_page, tmp_path):
    page = visit(films_page, "story=Clueless&only=genre:Horror")
    page.get_by_label("Colour by").select_option("Year")
    page.get_by_role("button", name="1980 to 1989").click()
    rows = [row for row in rows_of(films, "Horror") if (films.catalog[row].year or 0) // 10 == 198]
    expect(page.locator(LIT)).to_have_count(len(rows))
    for suffix in ("svg", "png"):
        with page.expect_download() as download:
            page.get_by_role("button", name=suffix).click()
        download.value.save_as(tmp_path / f"map.{suffix}")
    assert {"Clueless", "1980 to 1989", "Only Genre: Horror"} <= set(
        ElementTree.parse(tmp_path / "map.svg").getroot().itertext()
    )
    picture = Image.open(tmp_path / "map.png")
    assert picture.width > 1500
    assert len(picture.getcolors(10**6)) > 100


def test_a_characters_ties_stand_in_sight_by_weight(visit, films, films_page):
    page, network = visit(films_page, "story=The-Matrix", height=700), films.network("The Matrix")
    spoken = network.matrix()[network.characters.index("NEO")]
    page.locator('.nodes [data-label="P"] circle').hover(force=True)
    expect(page.locator(".ties")).to_be_in_viewport(ratio=1)
    heaviest = np.argsort(-spoken)[:4]
    assert page.locator(".ties td:first-child").all_text_contents()[:4] == [network.characters[n] for n in heaviest]
    assert page.locator(".ties td:nth-child(2)").all_text_contents()[:4] == [f"{spoken[n]:.0f}" for n in heaviest]


@pytest.mark.parametrize("name", ["The Matrix", "Forrest Gump", "Buried"])
def test_the_pages_roles_and_neighbours_are_the_librarys(visit, films, films_page, name):
    story = films.locate(name)
    page, roles = visit(films_page, f"story={story.entry.id}"), social_roles(story.network)
    names = page.locator(".who").all_text_contents()
    runs = "rows => rows.map(row => [...row.children].map(run => run.dataset.label).join(''))"
    assert len(names) == min(len(roles.characters), 100)
    for character, shown in zip(names, page.locator(".strip").evaluate_all(runs), strict=True):
        labels = roles.labels[:, roles.characters.index(character)]
        assert shown == re.sub(r"(.)\1+", r"\1", "".join(CHARACTER_LABELS[label] for label in labels if label >= 0))
    expect(page.locator("#matches .name")).to_contain_text([match.title for match in films.most_similar(story)])


def test_on_a_phone_suggestions_scores_and_reasons_are_in_sight(visit, films_page):
    page = visit(films_page, "story=Aliens", **PHONE)
    is_cut = "nodes => nodes.some(node => node.scrollWidth > node.clientWidth)"
    assert not page.locator("#matches .reasons, #matches .name").evaluate_all(is_cut)
    for box, typed in [("#compare-with", "aliens"), ("#compare-instead", "the thing")]:
        page.locator(box).click()
        page.keyboard.type(typed)
        expect(page.locator(".results:visible")).to_be_in_viewport(ratio=1)
        options = page.locator(".results:visible li")
        assert "Aliens" not in options.locator("b").all_text_contents()
        second = options.first.locator("b").text_content()
        options.first.click()
        expect(page.locator("#pair h1")).to_have_text(["Aliens", second])
        expect(page.locator(".verdict")).to_be_in_viewport(ratio=1)


def test_a_draft_is_told_from_its_namesake_and_its_predictions_from_labels(visit, films_page):
    page = visit(films_page, "story=draft&with=Alien")
    expect(page.locator("#pair h1")).to_have_text(["Alien (your script)", "Alien (1979)"])
    expect(page.locator("#first :is(.tags, .tone) h2 small")).to_have_text(["predicted"] * 2)
    expect(page.locator("#first .tone li")).to_have_count(12)
    expect(page.locator("#second .tags h2 small")).to_have_text("model-labelled")
    expect(page.locator("#first .tags li").first).to_have_css("border-top-style", "dashed")
    expect(page.locator("#second .tags li").first).to_have_css("border-top-style", "solid")
