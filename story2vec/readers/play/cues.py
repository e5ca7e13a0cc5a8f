"""Find a play's cues by its own habits: its regular speakers show how it sets a name. The lists are model-written."""

import re
from collections import Counter
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from story2vec.readers.cast.identity import COMMON_WORDS
from story2vec.readers.cast.names import word_set
from story2vec.readers.play.openings import EMPHASIS, HONORIFICS, Case, Mark, Opening

STAGE_WORDS = word_set("""
    enter enters re-enter reenter exit exeunt manet manent curtain pause song songs air aria duet trio quartet
    recitative strophe antistrophe epode act scene end finis chapter section note notes footnote illustration setting
    copyright int ext cut fade dissolve continued flourish alarum alarums sennet tableau rideau vorhang telón sipario
    esirippu couplet couplets récitatif ende pp cf dialogue prayer knock knocke knocking aside within to location
""")
"""What opens with one of these is no name."""
NUMBERED = re.compile(r"(?:page|part|book|vol|str|ant|p) (?:\d|[ivx]+\W*$)")
"""Without a number after them, these words may be cues: the Page, or Volumnia and Antony for short."""
NUMERAL = re.compile(r"[ivx]+|\d[\d /,]*")
SHOTS = word_set("shot angle close closeup pov insert cu ls mls mcu mcs cs ecu fade dissolve cut montage seq")
REPLIES = word_set("yes no oh ah well ay nay what why so good oui non ja nein si sí i o thanks never nothing")
PRONOUNS = word_set("he she they we you it il elle ils je er sie es ich")
JOINT = re.compile(r" ?[,/&] ?(?:and )?| (?:and|et|und|y|e|ja|och) ", re.IGNORECASE)
SENTENCE_ENDS = tuple(".!?…:;)]}\"”»'’_*-—=。！？")
CLOSED_ASIDE = re.compile(r"[_*]?[(\[{][^()\[\]]*+[)\]}][_*]? ?")
CLOSES_BRACKET = re.compile(r"[^(\[]*[)\]]")
FIRM_MARKS = (Mark.STOP, Mark.COLON)
NEUTRAL_MARKS = (Mark.ASIDE, Mark.COMMA)
"""These go with any habit, since a direction follows them."""
ENTRANCE = re.compile(r"_?(?:(?:Re-?)?[Ee]nter|ENTER|Exit|EXIT)_? [A-Z_at]|_?(?:Exeunt|EXEUNT)\b|_?Exit\W*$")
NUMBER_AS_CUE = re.compile(r"([1-9])\.? (?=[A-Z])")
BARE_NAME = re.compile(r"[A-Z][a-z]+(?= [A-Z\[(])")
MIN_HABIT_SHARE = 0.08
MAX_NAMES = 200
COMMON_WORD_USES = 8
"""A word that the text has this often in small letters is more likely a sentence than a small part."""


def is_above(opening: Opening) -> bool:
    """Whether the name has no speech on its line."""
    return (
        opening.mark is Mark.COMMA
        or not CLOSED_ASIDE.sub("", opening.rest).strip(".:_ ")
        or _opens_direction(opening.rest)
    )


def _opens_direction(rest: str) -> bool:
    """Whether the text starts with a bracket that its line does not close."""
    return rest.lstrip("_").startswith(("(", "[")) and not CLOSED_ASIDE.match(rest)


@dataclass
class Habits:
    """How one file sets its cues."""

    case: Case
    is_emphasised: bool
    mark: Mark
    marks: set[Mark]
    """The usual mark, and any other that a fair share of the cues have."""
    places: set[bool]
    """Whether cues stand above their speeches (True), beside them (False), or both."""
    in_paragraphs: bool
    """Whether an empty line stands above most cues."""
    regulars: Counter[str]
    """The uses of each name that recurs in this style."""

    @property
    def is_above(self) -> bool:
        return True in self.places


def find_habits(lines: Sequence[str], openings: Mapping[int, Opening], words: Counter[str]) -> Habits | None:
    """The style in which most names recur, if any do. `words` counts the text's words as written."""
    possible = {
        row: opening
        for row, opening in openings.items()
        if is_name(opening) and (_follows_a_break(lines, row) or opening.case is Case.CAPITALS)
    }
    uses = Counter((opening.key, opening.style) for opening in possible.values())
    styles: Counter[tuple[Case, bool, Mark]] = Counter()
    for (key, style), count in uses.items():
        case, is_emphasised, mark = style
        if count > 1 and case is not Case.SENTENCE and mark not in NEUTRAL_MARKS:
            # Capitals are seldom an accident, and `Yes.` under each of them must not outvote them.
            styles[style] += count if case is Case.CAPITALS or words[key] < 3 * count else 0
        elif count > 1 and case is Case.CAPITALS and mark is Mark.ASIDE:  # Every cue may have a direction.
            styles[case, is_emphasised, Mark.STOP] = max(1, styles[case, is_emphasised, Mark.STOP])
    if not +styles:
        return None
    (case, is_emphasised, mark), top_count = styles.most_common(1)[0]
    min_count = MIN_HABIT_SHARE * top_count
    marks = {style[2] for style, count in styles.items() if style[:2] == (case, is_emphasised) and count >= min_count}
    usual = {
        row: opening
        for row, opening in possible.items()
        if opening.style[:2] == (case, is_emphasised) and (opening.mark in marks or opening.mark is Mark.ASIDE)
    }
    in_paragraphs = sum(not row or not lines[row - 1] for row in usual) > 0.7 * len(usual)
    usual = {row: opening for row, opening in usual.items() if not (in_paragraphs and row and lines[row - 1])}
    places = Counter(is_above(opening) for opening in usual.values() if not _opens_direction(opening.rest))
    counts = Counter(opening.key for opening in usual.values())
    min_uses = 2 if len(usual) < 100 else 3
    stands_out = case is Case.CAPITALS or is_emphasised
    return Habits(
        case,
        is_emphasised,
        mark,
        marks,
        {place for place, count in places.items() if count >= MIN_HABIT_SHARE * len(usual)},
        in_paragraphs,
        Counter(
            {
                key: count
                for key, count in counts.items()
                if count >= min_uses and (stands_out or words[key] < 5 * count or key.upper() in COMMON_WORDS)
            }
        ),
    )


class CueFinder:
    """Judges each opening by the habits. The better a name is known, the further it may stray from them.

    Args:
        lines: The text's lines, stripped.
        indents: How far each was indented.
        openings: The name that each row opens with.
        habits: How the text sets its cues.
        words: The uses of each word as written.
        listed: The names in the cast list, case-folded.
    """

    def __init__(
        self,
        lines: Sequence[str],
        indents: Sequence[int],
        openings: Mapping[int, Opening],
        habits: Habits,
        words: Counter[str],
        listed: Container[str],
    ) -> None:
        self.lines, self.openings, self.habits, self.words, self.listed = lines, openings, habits, words, listed
        self.in_cue_column, self.in_speech_column = _columns(lines, indents, openings, habits)
        self.uses = Counter(opening.key for opening in openings.values() if self._has_mark(opening))
        commas = (o for o in openings.values() if o.mark is Mark.COMMA and o.case is habits.case)
        starts = sum(bool(line) and not (habits.in_paragraphs and above) for above, line in pairwise(["", *lines]))
        self.is_sparse = 50 < habits.regulars.total() < starts / 4
        """Whether most places where a cue could stand have verse instead, which may end as a name does."""
        self.has_commas = sum(o.key in habits.regulars for o in commas) > max(2, habits.regulars.total() / 30)

    def find(self) -> dict[int, Opening]:
        """The openings that are cues, by their rows."""
        cues = {}
        awaits_words = False
        for row in (row for row, line in enumerate(self.lines) if line):
            opening = self.openings.get(row)
            if opening and is_name(opening) and self._is_cue(row, opening, awaits_words):
                cues[row] = opening
                awaits_words = not opening.rest.strip(".:_ ") or (is_above(opening) and self.habits.places == {True})
                awaits_words |= opening.mark is Mark.COMMA and self.habits.is_above
                continue
            awaits_words = False
            if row in self.in_cue_column and (number := NUMBER_AS_CUE.match(self.lines[row])):
                rest = self.lines[row][number.end() :]  # Old prints only number their witches and citizens.
                cues[row] = Opening(f"Speaker {number[1]}", Case.TITLE, False, Mark.STOP, rest)
        marked = {row: cue for row, cue in cues.items() if cue.mark is not Mark.COMMA or self.has_commas}
        return dict(sorted((cues | self._unmarked(marked)).items()))

    def _unmarked(self, cues: Mapping[int, Opening]) -> dict[int, Opening]:
        """Find cues with no mark, as in `Mara Open it.`, which are common once a page has lost its italics."""
        known = {cue.name: cue for cue in cues.values() if cue.key in self.habits.regulars}
        starts = [row for row, line in enumerate(self.lines) if line and row not in cues and not self.lines[row - 1]]
        found = self._opened_by(known, starts)
        if len(found) <= max(10, MIN_HABIT_SHARE * len(cues)) or False not in self.habits.places:
            return {row: cue for row, cue in found.items() if row in self.in_cue_column}
        if len(found) > len(cues) / 2:  # This is the habit, so some speakers never have a mark.
            uses = Counter(name[0] for row in starts if row not in found and (name := BARE_NAME.match(self.lines[row])))
            names = (name for name, count in uses.items() if count > max(2, self.words[name.lower()]))
            new = (Opening(name, Case.TITLE, False, Mark.SPACE, "") for name in names if name.lower() not in HONORIFICS)
            found = self._opened_by({cue.name: cue for cue in new if is_name(cue)} | known, starts)
        return found

    def _opened_by(self, known: Mapping[str, Opening], rows: Sequence[int]) -> dict[int, Opening]:
        """The rows that start with a known name, a space and a new sentence."""
        names = "|".join(map(re.escape, sorted(known, key=len, reverse=True)[:MAX_NAMES]))
        pattern = re.compile(rf"""({names}) (?=[A-Z"“\[]|[`'‘][A-Z])""")
        return {
            row: known[name[1]]._replace(mark=Mark.SPACE, rest=self.lines[row][name.end() :])
            for row in rows
            if known and (name := pattern.match(self.lines[row]))
        }

    def _is_cue(self, row: int, opening: Opening, awaits_words: bool) -> bool:
        """Whether a name starts a speech. `awaits_words` says that the cue above has had no words yet."""
        habits = self.habits
        has_usual_look = opening.style[:2] == (habits.case, habits.is_emphasised)
        has_mark, follows_break = self._has_mark(opening), _follows_a_break(self.lines, row)
        starts_paragraph = not row or not self.lines[row - 1]
        is_regular = opening.key in habits.regulars or all(part in habits.regulars for part in JOINT.split(opening.key))
        has_words = False in habits.places and not is_above(opening)
        if awaits_words and not (has_usual_look and has_mark and (opening.stands_out or has_words)):
            return False  # A speech may be only a name.
        if not opening.stands_out and ENTRANCE.match(opening.rest):
            return False  # `Thunder. Enter the Witches.`
        if row in self.in_speech_column and not is_regular and not opening.stands_out:
            return False
        if row in self.in_cue_column and has_usual_look and opening.mark in habits.marks and has_words:
            return True
        if habits.in_paragraphs and not starts_paragraph:
            is_wrapped = not follows_break or CLOSES_BRACKET.match(self.lines[row])
            is_known = is_regular or (opening.stands_out and self.uses[opening.key] > 1 and bool(opening.rest))
            is_placed = opening.stands_out or (opening.mark is not Mark.ASIDE and is_above(opening) in habits.places)
            return is_known and has_usual_look and has_mark and is_placed and not is_wrapped
        if opening.mark is Mark.COMMA:
            is_known = is_regular or opening.key in self.listed or (has_usual_look and opening.stands_out)
            is_direction = self.has_commas or opening.rest.startswith(tuple(EMPHASIS))
            has_colon = habits.mark is not Mark.COLON or ":" in "".join(self.lines[row : row + 3])
            return is_known and opening.case is habits.case and is_direction and has_colon and follows_break
        if is_regular:
            if opening.stands_out:
                return (has_usual_look and has_mark) or (follows_break and (has_usual_look or has_mark))
            return (has_mark and follows_break) or (starts_paragraph and has_usual_look and opening.mark in FIRM_MARKS)
        is_placed = is_above(opening) in habits.places or opening.mark is Mark.ASIDE or _opens_direction(opening.rest)
        is_sung = has_usual_look and opening.stands_out and bool("".join(self.lines[row + 1 : row + 2]))
        is_placed |= is_sung and self.uses[opening.key] > 1  # Verse stands below its cue, even in a play in prose.
        return has_mark and is_placed and (follows_break or opening.stands_out) and self._is_small_part(opening)

    def _has_mark(self, opening: Opening) -> bool:
        return opening.mark in self.habits.marks or opening.mark is Mark.ASIDE

    def _is_small_part(self, opening: Opening) -> bool:
        """Whether a rare name, set as the regular ones are, is a speaker's."""
        habits, recurs, parts = self.habits, self.uses[opening.key] > 1, opening.key.split()
        is_role = parts[-1].upper() in COMMON_WORDS or parts[-1] in ("all", "both")
        if ". " in opening.name and opening.name.partition(". ")[0].casefold() in habits.regulars and is_above(opening):
            return False  # It lists those who are on stage.
        if opening.is_emphasised != habits.is_emphasised and is_above(opening):
            is_listed = opening.key in self.listed and opening.case is Case.CAPITALS
            return is_listed or (is_role and opening.case is not Case.SENTENCE and len(parts) < 4)
        if opening.stands_out and opening.is_emphasised == habits.is_emphasised:
            if opening.case is Case.CAPITALS and not opening.name.isupper() and not habits.in_paragraphs:
                return parts[0].upper() in COMMON_WORDS  # `Sir ANTHONY`, and not `Stabs ANTHONY`
            is_short = len(parts) < 4 and not is_above(opening)
            return opening.case is habits.case or (opening.is_emphasised and is_short) or recurs
        if "," in opening.name or parts[0] in REPLIES:
            return False
        is_word = all(self.words[part] >= COMMON_WORD_USES for part in parts)
        is_usual = habits.case is Case.TITLE and not habits.is_emphasised
        if is_usual and self.is_sparse and opening.key not in self.listed:
            return opening.case is Case.TITLE and len(parts) < 3 and (is_role or parts[0][0].isdigit() or recurs)
        if opening.case is Case.SENTENCE:
            if not is_usual or parts[0] in habits.regulars or parts[0] in PRONOUNS:
                return False  # `Mara goes out.`
            ends_as_name = len(parts) < 4 and (is_role or opening.name.rpartition(" ")[2].istitle())
            is_alone = opening.mark is Mark.COLON and not opening.rest and len(parts) < 5
            return ends_as_name or is_alone or self.uses[opening.key] > (3 if is_word else 1)
        if opening.key in self.listed or (is_usual and (is_role or not is_word or len(parts) > 1)):
            return True
        is_bare = opening.mark in (Mark.LINE_END, Mark.GAP)
        is_verb = len(parts) == 1 and parts[0].endswith("s") and not is_role  # `Dies`
        is_proper_name = not is_word and not is_verb
        return (is_role and (is_bare or recurs)) or (is_proper_name and (recurs or (is_bare and len(parts) > 1)))


def _columns(
    lines: Sequence[str], indents: Sequence[int], openings: Mapping[int, Opening], habits: Habits
) -> tuple[set[int], set[int]]:
    """The rows that are indented as only cues are, and those that are indented as only the rest of a speech is."""
    rows = [row for row, line in enumerate(lines) if line]
    every = Counter(indents[row] for row in rows)
    cued = Counter(indents[row] for row, opening in openings.items() if opening.key in habits.regulars)
    speech_indents = {indent for indent, count in every.items() if count > len(rows) / 4 and cued[indent] < count / 50}
    cue_indents = {indent for indent, count in cued.items() if count > max(20, 0.6 * every[indent]) and speech_indents}
    return {row for row in rows if indents[row] in cue_indents}, {row for row in rows if indents[row] in speech_indents}


def is_name(opening: Opening) -> bool:
    """Whether the words could name anyone, as `Exit`, `Yes` and `IV` cannot."""
    key = opening.key
    return _is_name(key, opening.case) and not NUMBERED.match(f"{key} {opening.rest[:9].casefold()}")


@lru_cache(maxsize=4096)
def _is_name(key: str, case: Case) -> bool:
    first = key.removeprefix("the ").partition(" ")[0].rstrip(",")
    is_shot = case is not Case.TITLE and not SHOTS.isdisjoint(re.split("[ -]", key))
    is_stage_word = first in STAGE_WORDS or key.endswith(("couplet", "strophe"))
    return not (is_shot or is_stage_word or key in REPLIES or NUMERAL.fullmatch(key))


def _follows_a_break(lines: Sequence[str], row: int) -> bool:
    """Whether the line above is empty, ends a sentence, or is an entrance or a heading."""
    above = lines[row - 1] if row else ""
    return not above or above.endswith(SENTENCE_ENDS) or above.partition(" ")[0].casefold() in STAGE_WORDS
