"""The parts of a report. Whatever is not counted in the script or known of a film is marked as inferred."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

import numpy as np

from story2vec.index.comps import Comp
from story2vec.models.terms import listed
from story2vec.printable import as_percentage, shortened
from story2vec.report.coverage.charts import UNKNOWN, network_chart, timeline_chart
from story2vec.report.coverage.findings import Findings
from story2vec.report.coverage.markup import Content, Element, tag

MIN_CHANCE, LIKELY = 0.15, 0.5
TAGS_SHOWN, GENRES_SHOWN, MAX_NOTES_LENGTH = 12, 4, 330
MAX_TONE = 9
TOTALS = [("scene", "scenes"), ("speech", "speeches"), ("character", "characters"), ("word", "words")]
STATISTICS = {
    "words": ("Length", "{:,.0f} words", "shorter", "longer"),
    "characters": ("Speaking cast", "{:,.0f}", "smaller", "larger"),
    "lead_share": ("The lead’s share of talk", "{:.0%}", "shared", "dominant"),
    "words_per_scene": ("Scene length", "{:,.0f} words", "shorter", "longer"),
    "dialogue_share": ("Dialogue against action", "{:.0%} dialogue", "more action", "more talk"),
}
"""Each statistic's label, its format, and the words for a low and a high value."""


def article(found: Findings, library_size: int) -> Element:
    """One script's two sheets: what it is like, and who is in it."""
    story = [_header(found), _warning(found), _predictions(found), _comps(found, library_size), _standings(found)]
    people = [_cast(found), _timeline(found)]
    if not found.comps:
        return tag("article", tag("div.sheet", story, people))
    running = tag("p.running", shortened(found.entry.title, 90))
    return tag("article", tag("div.sheet", story), tag("div.sheet", running, people))


def _section(title: str, *content: Content, basis: str = "", caption: str = "") -> Element:
    heading = tag("h2", title, tag("span.basis", basis) if basis else None)
    return tag("section", heading, content, tag("p.caption", caption) if caption else None)


def _header(found: Findings) -> Element:
    entry, counts = found.entry, found.description.statistics
    credits = [entry.extra.get("author", ""), str(entry.year or ""), ", ".join(entry.genres)]
    if "/" in entry.id:  # Its folder tells it from another draft in a file of the same name.
        credits.append(entry.id)
    totals = [tag("li", tag("b", f"{counts[many]:,}"), " ", one if counts[many] == 1 else many) for one, many in TOTALS]
    if _has_inferred_scenes(found):
        totals[0].set("class", "inferred")
    title = tag("h1", shortened(entry.title, 90))
    byline = tag("p.credits", shortened(" · ".join(filter(None, credits)), 160))
    return tag("header", tag("div", title, byline), tag("ul.totals", totals))


def _warning(found: Findings) -> Element | None:
    """Lost text and guessed speakers put every figure in doubt, so they are named first."""
    return tag("p.notice.inferred", " ".join(found.doubts)) if found.doubts else None


def _bar(share: float, kind: str = "fill") -> Element:
    return tag("span.bar", tag(f"span.{kind}", style=f"width:{100 * np.clip(share, 0, 1):.1f}%"))


def _predictions(found: Findings) -> Element | None:
    own = found.description
    if found.is_unread:
        return tag("p.notice", "Too few of its words are in the model’s language for tone, tags or comps.")
    if not own.tone:
        return None

    def chips(chances: Mapping[str, float], shown: int) -> Element:
        likely = [(name, chance) for name, chance in chances.items() if chance >= MIN_CHANCE][:shown]
        items = [
            tag("li.likely" if chance >= LIKELY else "li", f"{name} ", tag("small", as_percentage(chance)))
            for name, chance in likely
        ]
        return tag("ul.chips", items) if items else tag("p.caption", "None stands out.")

    scales = [
        tag("tr", tag("th", name), tag("td.wide", _bar(value / MAX_TONE)), tag("td.number", f"{value:.0f}"))
        for name, value in sorted(own.tone.items(), key=lambda item: -item[1])
    ]
    tone = _section(
        "Tone", tag("table.tone", scales), basis="predicted", caption="From 0, not at all, to 9, as much as any film."
    )
    caption = "The chance that each is among the story’s most characteristic."
    genres = _section("Genres", chips(own.genres, GENRES_SHOWN), basis="predicted") if own.genres else None
    tags = _section("Tags", chips(own.tags, TAGS_SHOWN), basis="predicted", caption=caption)
    return tag("div.columns", tone, tag("div", genres, tags))


def _comps(found: Findings, library_size: int) -> Element | None:
    def row(comp: Comp) -> Element:
        title = tag("th", shortened(comp.title, 60), tag("small", f" {comp.year}") if comp.year else None)
        genres, reason = tag("td.muted", shortened(listed(comp.genres[:3]), 60)), tag("td", shortened(comp.reason, 170))
        return tag("tr", title, genres, reason, tag("td.number", f"{comp.score:.2f}"))

    if not found.comps:
        return None
    head = tag("tr.head", tag("th", "Title"), tag("th", "Genres"), tag("th", "In common"), tag("th.number", "Score"))
    table = tag("table.comps", head, map(row, found.comps))
    caption = f"The nearest of the {library_size:,} stories in the model."
    if found.itself:
        caption += f" {shortened(found.itself[0].title, 60)} is left out, since it seems to be this script."
    return _section("Comps", table, basis="ranked by the model", caption=caption)


def _standings(found: Findings) -> Element | None:
    if not found.standings:
        return None
    rows = []
    for name, (label, form, low, high) in STATISTICS.items():
        standing = found.standings[name]
        if name == "dialogue_share" and standing.value == 1:  # A transcript has no action to weigh.
            continue
        is_guess = name == "words_per_scene" and _has_inferred_scenes(found)
        place = int(np.clip(round(standing.percentile), 1, 99))
        scale = tag("span.scale", tag("span.middle"), tag("span.dot", style=f"left:{place}%"))
        cells = [
            tag("th", label),
            tag("td.number.inferred" if is_guess else "td.number", form.format(standing.value)),
            tag("td.number.muted", form.format(np.median(standing.peers)).split()[0]),
            *(tag("td.end.low", low), tag("td.wide", scale), tag("td.end", high)),
            tag("td.number", tag("b", _ordinal(place))),
        ]
        rows.append(tag("tr", cells))
    head = tag(
        "tr.head",
        tag("th"),
        tag("th.number", "This script"),
        tag("th.number", "Median"),
        tag("th.number", "Percentile", colspan=4),
    )
    title = f"Among its {len(found.standings['words'].peers)} nearest"
    return _section(title, tag("table.standings", head, rows), caption="The band holds the middle half of them.")


def _ordinal(number: int) -> str:
    return f"{number}{'th' if 10 < number < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def _has_inferred_scenes(found: Findings) -> bool:
    return any("scene" in note.lower() and "inferred" in note for note in found.presence.notes)


def _cast(found: Findings) -> Iterator[Element]:
    talk = found.presence.talk
    words, total = talk.sum(axis=1), max(found.description.statistics["dialogue_words"], 1)
    rows = []
    for own, said, scenes in zip(found.cast, words, np.count_nonzero(talk, axis=1), strict=True):
        chance = tag("small", f" {as_percentage(own.parts[own.part])}") if own.part else None
        cells = [
            tag("th", shortened(own.name, 24)),
            tag("td" if own.gender_basis == "stated" else "td.inferred", own.gender),
            tag("td.inferred", re.sub("[-_]", " ", own.part or ""), chance),
            tag("td.wide", _bar(said / max(words.max(), 1), own.gender or UNKNOWN)),
            *(tag("td.number", text) for text in (f"{said / total:.1%}", f"{own.speeches:,}", f"{scenes:,}")),
        ]
        rows.append(tag("tr", cells))
    labels = [tag("th", label) for label in ("Character", "Gender", "Part")]
    counts = [tag("th.number", label) for label in ("Speeches", "Scenes")]
    head = tag("tr.head", labels, tag("th.number", "Share of talk", colspan=2), counts)
    caption = "Talk is words spoken. A gender or a part is left blank where the evidence is weak."
    yield _section("Main cast", tag("table.cast", head, rows), basis="italics are inferred", caption=caption)

    drawing = network_chart(found.cast, words, found.presence.links)
    caption = "Circles grow with talk, and lines with the speeches exchanged."
    yield tag(
        "div.columns.network",
        _section("Who talks with whom", drawing, basis="listeners inferred", caption=caption),
        tag("div", _genders(found), _notes(found)),
    )


def _genders(found: Findings) -> Element | None:
    stated, said = found.presence.stated_genders, Counter(found.presence.words)
    known = stated | {own.name: own.gender for own in found.cast if own.gender}
    if not known:
        return None
    rows = []
    for gender, label in [("female", "Female"), ("male", "Male"), (UNKNOWN, "Not known")]:
        share = sum(words for name, words in said.items() if known.get(name, UNKNOWN) == gender) / max(said.total(), 1)
        rows.append(tag("tr", tag("th", label), tag("td.wide", _bar(share, gender)), tag("td.number", f"{share:.0%}")))
    table, is_stated = tag("table.genders", rows), known.keys() == stated.keys()
    if is_stated:
        return _section("Talk by gender", table, caption="As the file states it.")
    caption = "From pronouns, titles and forms of address" + (", where the file does not state it." if stated else ".")
    return _section("Talk by gender", table, basis="inferred", caption=caption)


def _timeline(found: Findings) -> Element:
    chart = timeline_chart(found.cast, found.presence.talk, found.presence.scene_words)
    caption = "Each scene is as wide as it is long. A bar is taller the more of the scene that character speaks."
    basis = "scenes inferred" if _has_inferred_scenes(found) else ""
    return _section("Who is on when", chart, basis=basis, caption=caption)


def _notes(found: Findings) -> Element:
    others = [note for note in found.presence.notes if note not in found.doubts]
    basis = (
        "Whatever is in italics, or under a marked heading, is inferred by story2vec and may be wrong. The rest is "
        "counted. Tone, tags and parts were learned from model-labelled stories."
    )
    return _section("Notes", tag("p.caption", basis), caption=shortened(" ".join(others), MAX_NOTES_LENGTH))
