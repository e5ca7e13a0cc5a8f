"""The page in headless Chromium. What it shows is checked against the library's own answers."""

import csv
import re
from collections import Counter
from dataclasses import replace
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from story2vec import social_roles, train
from story2vec.index.comparison import compare
from story2vec.printable import printable
from story2vec.report.explorer import details, explore
from story2vec.roles import CHARACTER_LABELS, EDGE_LABELS
from tests.report.explorer.conftest import title
from tests.scripts import DEMO, random_story, script_of

DRAFT = DEMO / "drafts" / "salvage-rights.fountain"
HOSTILE = [
    "</script><script>alert(1)</script>",
    "<!--<script> <img src=x onerror=alert(2)>",
    "$script ${style} \\u003c &amp; \"'`",
    "__proto__",
    "雪国 ‮gnirts 🎬 " + "W" * 200,
]


def numbers(cells):
    return [float(text.replace("−", "-")) for text in cells.all_text_contents()]


def rounds_to(values):
    return pytest.approx(list(values), abs=0.0065, rel=1e-3)


def overflows(page):
    return page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")


def check_pair(page, found):
    expect(page.locator("#pair h1")).to_have_text([found.a.title, found.b.title])
    assert numbers(page.locator(".verdict b")) == rounds_to([found.score])
    if len(found.views) > 1:
        assert page.locator(".shares td:first-child").all_text_contents() == [v.view.title() for v in found.views]
        assert numbers(page.locator(".shares td:nth-child(2)")) == rounds_to(v.similarity for v in found.views)
        assert numbers(page.locator(".shares td:last-child")) == rounds_to(v.share for v in found.views)
    names = page.locator(".counterparts td:not(:last-child)").all_text_contents()
    assert names == [name for match in found.characters for name in match[:2]]
    assert numbers(page.locator(".counterparts td:last-child")) == rounds_to(m.score for m in found.characters)


def test_it_opens_on_the_readers_script_with_its_nearest_in_each_view(visit, demo, demo_page):
    page, draft = visit(demo_page), demo.locate(DRAFT)
    expect(title(page)).to_have_text("Salvage Rights")
    expect(page.locator("#map .dots circle")).to_have_count(12)
    expect(page.locator("#map .marks path")).to_have_count(1)
    for view in [*demo.views, None]:
        page.locator("#views").get_by_text(view or "overall").click()
        matches = demo.most_similar(draft, by=view)
        expect(page.locator("#matches .name")).to_have_text([f"{match.title} {match.year}" for match in matches])
        assert numbers(page.locator("#matches .score")) == rounds_to(match.score for match in matches)
    expect(page.locator("#matches .reasons").first).to_contain_text("Sci-Fi")


def test_search_by_keyboard_and_the_back_button(visit, demo_page):
    page = visit(demo_page)
    options = page.get_by_role("option").locator("b")
    page.keyboard.press("/")
    for typed, titles in [("nights wake", ["Nine Nights' Wake"]), ("zzz", []), ("COLDORB", ["Cold Orbit"])]:
        page.fill("#search", typed)
        expect(options).to_have_text(titles)
    page.fill("#search", "western")
    expect(options).to_have_text(["The Road to Mercy", "The Water at Dry Creek"])
    expect(page.locator("#map .dots circle:not(.dim)")).to_have_count(2)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(title(page)).to_have_text("The Water at Dry Creek")
    expect(title(page)).to_be_focused()
    assert page.url.endswith("#story=the-water-at-dry-creek")
    page.go_back()
    expect(title(page)).to_have_text("Salvage Rights")


def test_the_map_by_keyboard_mouse_and_legend(visit, demo, demo_page):
    page = visit(demo_page)
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    expect(page.locator("#map")).to_be_focused()
    for key in ["ArrowLeft", "ArrowRight"]:
        page.keyboard.press(key)
        if (pointed := page.locator("#tip b").text_content()) != "Salvage Rights":
            break
    page.keyboard.press("Enter")
    assert pointed in {entry.title for entry in demo.catalog}
    expect(title(page)).to_have_text(pointed)

    page.locator("#map .dots circle").nth(4).click(force=True)
    expect(title(page)).to_have_text(demo.catalog[4].title)
    page.get_by_role("button", name="Horror").click()
    expect(page.locator("#map .dots circle:not(.dim)")).to_have_count(2)
    page.locator("#map").press("+")
    page.locator("#map").press("+")
    assert page.locator("#map .dots circle").count() < 12
    page.get_by_role("button", name="Fit").click()
    expect(page.locator("#map .dots circle")).to_have_count(12)


def test_links_by_fragment(visit, demo_page):
    page = visit(demo_page, "story=plus-one&view=themes&scene=2")
    expect(title(page)).to_have_text("Plus One")
    expect(page.locator("#views [aria-current=true]")).to_have_text("Themes")
    expect(page.get_by_role("slider")).to_have_value("2")
    expect(title(visit(demo_page, "cold-orbit"))).to_have_text("Cold Orbit")
    visit(demo_page, "story=%E0%A4%A&view=constructor&scene=x&with=cold-orbit")
    expect(page.locator("#notice")).to_contain_text("no story with the id")
    expect(title(page)).to_have_text("Salvage Rights")


@pytest.mark.parametrize(
    ("centrality", "method", "is_large"),
    [("mean", "listeners", False), ("degree", "cooccurrence", False), ("mean", "listeners", True)],
)
def test_the_slider_shows_each_scenes_labels(visit, tmp_path, monkeypatch, centrality, method, is_large):
    if is_large:
        monkeypatch.setattr(details, "MAX_BROWSER_WORK", 0)
    stories = [random_story(seed, scenes=12) for seed in range(4)]
    settings = ["model.epochs=1", f"model.centrality={centrality}", f"network={method}", "similarity=paper"]
    index = train(stories, "model=unified", *settings)
    roles = social_roles(index.at(1).network, centrality=centrality)
    page = visit(explore(index, out=tmp_path / "page.html"), "story-001")
    slider = page.get_by_role("slider")
    slider.press("Home")
    for scene in range(roles.scenes[-1] + 1):
        if scene in roles.scenes:
            step = roles.scenes.tolist().index(scene)
            names, labels = (page.locator(f".cast .{part}").all_text_contents() for part in ("who", "badge"))
            expected = [CHARACTER_LABELS[label] if label >= 0 else "" for label in roles.labels[step]]
            assert dict(zip(names, labels, strict=True)) == dict(zip(roles.characters, expected, strict=True))
            drawn = page.locator(".edges path").evaluate_all("paths => paths.map(path => path.dataset.label)")
            assert sorted(drawn) == sorted(EDGE_LABELS[label] for label in roles.edge_labels[step] if label >= 0)
        slider.press("ArrowRight")
    expect(page).to_have_url(re.compile(f"scene={roles.scenes[-1] + 1}$"))

    expect(page.locator("#views a")).to_have_count(0)
    page.get_by_role("link", name="Compare with").first.click()
    check_pair(page, compare(index, "story-001", index.most_similar("story-001")[0].id))


def test_playing_runs_from_the_first_scene_and_a_character_tells_their_ties(visit, demo_page):
    page = visit(demo_page)
    page.locator(".cast button").first.focus()
    expect(page.locator(".ties")).to_contain_text("MORROWmost central")
    page.clock.install()
    page.get_by_role("button", name="Play").click()
    expect(page.locator("output")).not_to_have_text("After scene 6")
    page.clock.run_for(10_000)
    expect(page.locator("output")).to_have_text("After scene 6")
    expect(page.get_by_role("button", name="Play")).to_have_attribute("aria-pressed", "false")


def test_any_two_stories_side_by_side_agree_with_compare(visit, demo, demo_page):
    page = visit(demo_page, "cold-orbit")
    page.fill("#compare-with", "seed")
    page.keyboard.press("Enter")
    found = compare(demo, "cold-orbit", "seed-ship")
    check_pair(page, found)
    assert set(page.locator(".terms", has_text="Genres").locator("li").all_text_contents()) == set(found.genres)
    expect(page.locator("#pair .network")).to_have_count(2)
    page.get_by_text("Swap sides").click()
    check_pair(page, compare(demo, "seed-ship", "cold-orbit"))
    for a, b in zip(demo.ids[:4], demo.ids[8:], strict=True):
        check_pair(visit(demo_page, f"story={a}&with={b}"), compare(demo, a, b))
    page.keyboard.press("Escape")
    expect(title(page)).to_be_visible()


def test_a_narrow_screen_needs_no_sideways_scrolling(visit, demo, demo_page):
    page = visit(demo_page, width=320)
    page.locator("#map .dots circle").first.tap(force=True)
    expect(title(page)).to_have_text(demo.catalog[0].title)
    page.fill("#search", "the")
    assert not overflows(page)
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Compare with").first.tap()
    expect(page.locator("#why")).to_be_visible()
    assert not overflows(page)


def test_titles_names_genres_and_ids_stay_text(visit, tmp_path):
    cast = [(name, "Words.") for name in HOSTILE]
    scripts = [script_of(cast, cast, cast, cast[: 2 + n], id=f"s{n}") for n in range(len(HOSTILE))]
    with (tmp_path / "metadata.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "title", "genres"), *((f"s{n}", t, t) for n, t in enumerate(HOSTILE))])
    index = train(scripts, metadata=tmp_path / "metadata.csv")
    own = [replace(scripts[0], id=f"{text} #&=%", title=text) for text in HOSTILE]
    path = explore(index, [*own, replace(scripts[0], title="A namesake")], out=tmp_path / "page.html")

    for n, text in enumerate(map(printable, HOSTILE)):
        page = visit(path, f"story=s{n}", width=390)
        expect(title(page)).to_contain_text(text)
        assert sorted(page.locator("#story .who").all_text_contents()) == sorted(map(printable, HOSTILE))
        page.fill("#search", text)
        expect(page.get_by_role("option").first.locator("b")).to_contain_text(text)
        assert not overflows(page)
        page.keyboard.press("Escape")
        visit(path, urlencode({"story": printable(own[n].id), "with": f"s{n}"}), width=390)
        expect(page.locator("#pair h1")).to_have_text([f"{text} (your script)", text])
        assert not overflows(page)
    assert (page.locator("script").count(), page.locator("img").count()) == (5, 0)
    visit(path, "s0").locator("#own").get_by_text("A namesake").click()
    expect(title(page)).to_have_text("A namesake")


@pytest.mark.parametrize("count", [1, 2])
def test_a_tiny_model_without_metadata(visit, tmp_path, count):
    index = train(sorted((DEMO / "scripts").iterdir())[:count])
    page = visit(explore(index, out=tmp_path / "page.html"))
    expect(page.locator("#map .dots circle")).to_have_count(count)
    expect(page.locator("#matches li")).to_have_count(count - 1)
    assert "NaN" not in page.locator("#browse").inner_html()


def test_a_story_past_the_limit_for_roles_keeps_its_neighbours(visit, demo, tmp_path, monkeypatch):
    monkeypatch.setattr("story2vec.roles.social.MAX_CHARACTERS", 20)
    monkeypatch.setattr(details, "MAX_BROWSER_WORK", 0)
    crowd = script_of(" ".join(f"HUB N{n}" for n in range(30)), id="crowd")
    page = visit(explore(demo, crowd, out=tmp_path / "page.html"), "cold-orbit")
    page.locator("#own a").click()
    expect(page.locator("#story-network")).to_contain_text("cannot be shown: its 31 characters")
    expect(page.locator("#matches li")).to_have_count(10)


def test_a_wordless_story_says_which_views_know_nothing_of_it(visit, demo, tmp_path):
    path = explore(demo, demo.at(0).network, out=tmp_path / "page.html")
    page = visit(path, "view=content")
    expect(page.locator("#view-note")).to_have_text("This view knows nothing of this story.")
    page.fill("#compare-with", "cold orbit")
    page.keyboard.press("Enter")
    expect(page.get_by_role("row", name="Content").locator("td")).to_have_text(["Content", "–", "0.00"])


def test_parts_ties_and_counterparts_are_shown_as_guesses(visit, demo, demo_page):
    page, characters = visit(demo_page), demo.locate(DRAFT).cast.characters
    expect(page.locator(".parts h2 small")).to_have_text("predicted")
    expect(page.locator(".parts b")).to_have_text([own.name for own in characters if own.part])
    expect(page.locator("#story-network > h2")).to_contain_text("ties inferred")
    page.get_by_role("link", name="Compare with").first.click()
    expect(page.locator(".counterparts h2 small")).to_have_text("predicted")


def test_a_story_takes_the_colour_of_its_rarest_genre_and_a_predicted_colour_is_a_ring(visit, demo, demo_page):
    page = visit(demo_page)
    counts = Counter(genre for entry in demo.catalog for genre in entry.genres)
    colours = page.locator("#map .dots circle").evaluate_all("dots => dots.map(dot => getComputedStyle(dot).fill)")
    key = "dots => Object.fromEntries(dots.map(dot => [getComputedStyle(dot).color, dot.parentNode.textContent]))"
    genres = page.locator("#legend .dot").evaluate_all(key)
    for entry, colour in zip(demo.catalog, colours, strict=True):
        assert genres[colour] in entry.genres
        assert counts[genres[colour]] <= min(counts[genre] for genre in entry.genres if genre in genres.values()) + 1
    expect(page.locator("#map .dots .hollow")).to_have_count(0)
    page.get_by_label("Colour by").select_option("funny (predicted)")
    expect(page.locator("#map .dots .hollow")).to_have_count(12)


def test_a_huge_cast_is_cut_to_its_busiest(visit, demo, tmp_path):
    script = script_of(*(f"HUB N{n} " * (1 + (n >= 60)) + "HUB" for n in range(159)), id="crowd")
    page = visit(explore(demo, script, out=tmp_path / "page.html"))
    expect(page.locator("#story-network h2").first).to_contain_text("the 100 busiest of 160 characters")
    assert page.locator(".who").all_text_contents() == ["HUB", *(f"N{n}" for n in range(60, 159))]


def test_an_aligned_model_with_an_audience_agrees_with_compare(visit, demo, tmp_path):
    tables = {"metadata": DEMO / "metadata.csv", "interactions": DEMO / "interactions.csv"}
    index = train(DEMO / "scripts", "seed=1", align=demo, **tables)
    path = explore(index, out=tmp_path / "page.html")
    check_pair(visit(path, "story=cold-orbit&with=seed-ship"), compare(index, "cold-orbit", "seed-ship"))
    page, matches = visit(path, "story=cold-orbit&view=audience"), index.most_similar("cold-orbit", by="audience")
    expect(page.locator("#matches .name")).to_contain_text([match.title for match in matches])
    assert numbers(page.locator("#matches .score")) == rounds_to(match.score for match in matches)
