"""JSON and JSON Lines that list turns, as speech recognisers and dialogue corpora write them."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, pairwise
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

from story2vec.errors import FileError
from story2vec.files.json import read_json, valid_text
from story2vec.files.tables import Row, Table, column_key
from story2vec.readers.formats.table import scripts_in
from story2vec.readers.formats.table.columns import OPTIONAL, REQUIRED, START
from story2vec.readers.formats.table.order import seconds, time_order
from story2vec.script import Script

FIELDS = {
    "speaker": ["speaker name", "speaker", "speakers", "names", "characters", "speaker label", "speaker tag",
                *REQUIRED["speaker"], "spk", "from", "participant"],
    "text": ["text", "display", "punctuated word", *REQUIRED["text"], "word", "value", "body", "utterances", "lines",
             "sentences", "text blocks", "elements", "terms"],
    **{name: [name, *others] for name, others in OPTIONAL.items()},
    "start": ["start", *START],  # A chat's messages have a timestamp, and are no segments of a recording.
}  # fmt: skip
RIVAL_READINGS = ("alternatives", "nBest")
VIEW = re.compile(r"word|token|item|segment|utterance|phrase|sentence|paragraph|chunk|sentiment", re.IGNORECASE)
"""A recogniser gives the same speech several times over, in lists with names such as these."""
SCENE = re.compile(r"(?:scenes?|acts?|sections?|chapters?|heading|location|setting|slug(?:line)?)(?![a-z])", re.I)
PARTS_OF_A_RECORDING = ("results", "segments", "chunks")
STORY_NAMES = ("episode_id", "id", "name", "title")
UNSPACED = "\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"
NEEDLESS_SPACE = re.compile(f" (?=[.,?!;:](?: |$))|(?<=[{UNSPACED}]) (?=[{UNSPACED}])")
"""A space before punctuation, or within Chinese or Japanese."""
MAX_SPEAKERS_WITHOUT_RETURN = 5
MAX_DEPTH = 12


class Step(NamedTuple):
    """One step from the top of the file towards a list of turns."""

    name: str
    """The key that was taken, or the key of the list from which an entry was."""
    label: str
    """That key, or the entry's number."""
    node: Any


class Listing(NamedTuple):
    """A list of turns, with the steps that lead to it."""

    trail: tuple[Step, ...]
    turns: list[dict[str, str]]


def read(path: Path) -> list[Script]:
    """Read the turns wherever they stand in the file. Where they have times, one speaker's run is one speech."""
    content = read_json(path)
    views: defaultdict[str, list[Listing]] = defaultdict(list)
    for listing in list(_listings(content, ("speaker", "text"))) or _joined_by_time(content):
        name = listing.trail[-1].name if listing.trail else ""
        views[name if VIEW.search(name) and "start" in listing.turns[0] else ""].append(listing)
    if not views:
        raise FileError(
            path,
            'no list in its JSON has entries with both a "speaker" and a "text". '
            "From a speech recogniser, ask for speaker labels (diarisation), or for SRT or WebVTT with them.",
        )
    turns = _placed(_best_view(list(views.values())))
    if len({turn["speaker"] for turn in turns}) == len(turns) > MAX_SPEAKERS_WITHOUT_RETURN:
        raise FileError(path, f"no name comes twice among its {len(turns)} entries, so they are not turns of talk.")
    unnamed = sum(not turn["speaker"] for turn in turns)
    if all("start" in turn or not turn["speaker"] for turn in turns):
        if unnamed > len(turns) / 2:
            raise FileError(path, f"it names the speaker of only {len(turns) - unnamed} of its {len(turns)} entries.")
        turns = _runs([turns[n] for n in time_order(turns)])
    columns = tuple(name for name in FIELDS if name != "start" and any(name in turn for turn in turns))
    rows = [Row(number, {name: turn.get(name, "") for name in columns}) for number, turn in enumerate(turns, 1)]
    return scripts_in(Table(path, columns, rows), has_lines=False)


def _listings(node: Any, needed: tuple[str, str], trail: tuple[Step, ...] = ()) -> Iterator[Listing]:
    """Each list under the node in which entries have both of the needed fields."""
    if len(trail) > MAX_DEPTH:
        return
    name = trail[-1].name if trail else ""
    if isinstance(node, list):
        entries = [entry for entry in (node[:1] if name in RIVAL_READINGS else node) if isinstance(entry, dict | list)]
        turns = [_turn(entry) for entry in entries if isinstance(entry, dict)]
        steps = [Step(name, str(number), entry) for number, entry in enumerate(entries, 1)]
        if name not in RIVAL_READINGS and any(all(map(turn.get, needed)) for turn in turns):
            # An episode with a name and a summary looks like a turn, but it holds an exchange.
            inner = () if "start" in turns[0] else _listings(entries[0], needed, (*trail, steps[0]))
            if all(len({turn["speaker"] for turn in listing.turns}) < 2 for listing in inner):
                yield Listing(trail, [turn for turn in turns if turn["speaker"] or turn["text"]])
                return
    else:
        steps = [Step(key, key, value) for key, value in node.items()] if isinstance(node, dict) else []
    for step in steps:
        if isinstance(step.node, dict | list):
            yield from _listings(step.node, needed, (*trail, step))


@lru_cache(maxsize=1024)
def _keys_of_fields(keys: tuple[str, ...]) -> dict[str, list[str]]:
    """For each field, the keys that may hold it, best first."""
    plain = {column_key(key): key for key in keys}
    found = {
        field: [plain[name] for name in map(column_key, names) if name in plain] for field, names in FIELDS.items()
    }
    return {field: keys for field, keys in found.items() if keys}


def _turn(entry: dict[str, Any]) -> dict[str, str]:
    """An entry's fields as cells. Those of its likeliest reading and of `meta` or `data` count as its own."""
    for inner in (entry.get("meta"), entry.get("data"), *(_first(entry.get(key)) for key in RIVAL_READINGS)):
        entry = inner | entry if isinstance(inner, dict) else entry
    turn = {"speaker": "", "text": ""}
    for field, keys in _keys_of_fields(tuple(entry)).items():
        as_cell = {"speaker": _speaker, "text": _words}.get(field, _scalar)
        turn[field] = next(filter(None, (as_cell(entry[key]) for key in keys)), "")
    return turn


def _first(value: Any) -> Any:
    return value[0] if isinstance(value, list) and value else None


def _scalar(value: Any) -> str:
    return valid_text(str(value)).strip() if isinstance(value, str | int | float) else ""


def _speaker(value: Any) -> str:
    if isinstance(value, list):
        names = [name for entry in value if not isinstance(entry, list) and (name := _speaker(entry))]
        return str(names) if len(names) > 1 else "".join(names)
    name = _scalar(value.get("name") or value.get("id")) if isinstance(value, dict) else _scalar(value)
    return f"Speaker {name}" if name.isdecimal() else name


def _words(value: Any) -> str:
    """Text, or a list of its pieces. A list of turns is no text: its parent is a story or a scene."""
    if not isinstance(value, list):
        return _scalar(value) if isinstance(value, str) else ""
    pieces = []
    for piece in value:
        if isinstance(piece, dict):
            keys = _keys_of_fields(tuple(piece))
            if "speaker" in keys:
                return ""
            piece = next((piece[key] for key in keys.get("text", ())), "")
        pieces.append(_scalar(piece))
    return _joined(pieces)


def _joined(pieces: list[str]) -> str:
    return NEEDLESS_SPACE.sub("", " ".join(filter(None, pieces)))


def _joined_by_time(content: Any) -> list[Listing]:
    """Some files, such as Amazon Transcribe's older ones, list who speaks when apart from the words."""
    spans = [turn for listing in _listings(content, ("speaker", "start")) for turn in listing.turns]
    changes = sorted((start, turn["speaker"]) for turn in spans if (start := _start(turn)) is not None)
    if not changes:
        return []
    listings = list(_listings(content, ("text", "start")))
    for turn in (turn for listing in listings for turn in listing.turns):
        if (start := _start(turn)) is not None:
            turn["speaker"] = changes[max(bisect_right(changes, start, key=itemgetter(0)) - 1, 0)][1]
    return listings


def _start(turn: dict[str, str]) -> float | None:
    return seconds(turn.get("start", ""))


def _best_view(views: list[list[Listing]]) -> list[Listing]:
    """Of the views that hold nearly all of the speech, the one with the longest pieces."""
    turns = [[turn for listing in view for turn in listing.turns] for view in views]
    letters = [sum(len(turn["text"].replace(" ", "")) for turn in view if turn["speaker"]) for view in turns]
    whole = (number for number, count in enumerate(letters) if count >= 0.9 * max(letters))
    return views[min(whole, key=lambda number: len(turns[number]))]


def _placed(listings: list[Listing]) -> list[dict[str, str]]:
    """All turns, each with the story and the scene that the steps to its list give it."""
    branches: defaultdict[int, set[str]] = defaultdict(set)
    for trail, _ in listings:
        for depth, step in enumerate(trail):
            branches[depth].add(step.label)
    placed, names = [], _story_names(listings)
    are_monologues = all(len({turn["speaker"] for turn in turns} - {""}) == 1 for _, turns in listings)
    for trail, turns in listings:
        story, scene, title = [], [], ""
        for depth, step in enumerate(trail):
            record = step.node if isinstance(step.node, dict) else {}
            if "start" in turns[0] and (are_monologues or step.name in PARTS_OF_A_RECORDING):
                continue
            if _is_scene(step, record):
                scene += [_heading(step, record)] if step.label != step.name or len(branches[depth]) > 1 else []
            else:
                story += [names.get(id(record), step.label)] if len(branches[depth]) > 1 else []
                title = _scalar(record.get("title")) or title
        place = {"show": " ".join(story), "act": ", ".join(scene), "episode title": title}
        placed += [{name: cell for name, cell in place.items() if cell} | turn for turn in turns]
    return placed


def _is_scene(step: Step, record: dict[str, Any]) -> bool:
    return bool(SCENE.match(step.name)) or any(SCENE.match(key) and _scalar(value) for key, value in record.items())


def _heading(step: Step, record: dict[str, Any]) -> str:
    if step.label == step.name:
        return step.label
    stated = (value for key, value in record.items() if SCENE.match(key) and not key.lower().endswith("id"))
    words = next((value for value in stated if isinstance(value, str) and not value.isdecimal()), "")
    number = f"{'Act' if step.name.lower().startswith('act') else 'Scene'} {step.label}"
    return f"{number}: {_scalar(words)}" if words else number


def _story_names(listings: list[Listing]) -> dict[int, str]:
    """The name of each object that holds turns, keyed by its `id()`, from the first key that tells them apart."""
    records = {id(step.node): step.node for trail, _ in listings for step in trail if isinstance(step.node, dict)}
    for key in STORY_NAMES:
        names = {number: name for number, record in records.items() if (name := _scalar(record.get(key)))}
        if len(set(map(column_key, names.values()))) == len(names) > 1:
            return names
    return {}


def _runs(turns: list[dict[str, str]]) -> list[dict[str, str]]:
    """Join each speaker's run of segments. A single word without a speaker belongs to the one before it."""
    for above, turn in pairwise(turns):
        if not turn["speaker"] and " " not in turn["text"]:
            turn["speaker"] = above["speaker"]
    places = [name for name in FIELDS if name not in ("text", "start", "line number")]
    runs = (list(run) for _, run in groupby(turns, key=lambda turn: [turn.get(name) for name in places]))
    return [run[0] | {"text": _joined([turn["text"] for turn in run])} for run in runs]
