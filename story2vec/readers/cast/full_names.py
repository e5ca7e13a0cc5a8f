"""Cues that are parts of one full name. The words only suggest a pair; the script has to bear it out."""

import re
from collections import Counter, defaultdict
from itertools import islice, pairwise

from story2vec.readers.cast.evidence import Evidence
from story2vec.readers.cast.identity import COMMON_WORDS, TITLES, WIVES, Counts, Pairs
from story2vec.readers.cast.names import Name, word_set

WOMENS_TITLES = WIVES | word_set("MISS MS MLLE MADEMOISELLE FRÄULEIN FRL SEÑORITA SRTA SIGNORINA")
"""Beside one of these, the surname alone is usually a man of the family."""
GIVEN_NAME_TITLES = word_set("SIR UNCLE AUNT SISTER KING QUEEN PRINCE PRINCESS")
"""These go with a given name, which strangers share more often than a surname."""

MIN_SHARED_COMPANY = 0.6
"""From this cosine on, two names speak with the same people."""
MAX_SWITCHES = 5
"""A writer changes a character's cue a few times at most, unless the change also happens within scenes."""
MIN_SPEECHES_OF_A_PART, MAX_SWITCHES_OF_A_PART = 8, 3
"""MARY and MARY JANE are two if each speaks this much, and they take turns more often but never within a scene."""
MIN_FULL_MENTIONS = 3
"""How often the text has to give a full name that no cue has."""
MAX_SHORT_NAMES = 1000
"""No more short names than this are tried. A film has far fewer."""


def short_and_full_names(counts: Counts, evidence: Evidence) -> Pairs:
    """ROSS or GELLER with ROSS GELLER, and WALKER with LT. WALKER, where no other name fits."""
    holders = defaultdict(list)
    for name in counts:
        if 1 < len(name) <= 4 and "'S" not in "".join(name):
            bare = _untitled(name)
            for short in dict.fromkeys([bare, bare[:1], bare[-1:], (name[0], name[-1])]):
                if short != name and short in counts and not COMMON_WORDS.issuperset(short):
                    holders[short].append(name)
    for short, names in islice(holders.items(), MAX_SHORT_NAMES):
        # SMITH beside MR. SMITH and MRS. SMITH could be either. YOUNG ROSS is no rival for ROSS.
        rivals = [name for name in names if name[0] in WOMENS_TITLES and short == name[-1:]]
        fitting = [name for name in names if name not in rivals and _is_personal(name, short, evidence)]
        if len({name[-1] if name[-1] != short[-1] else name[-2] for name in fitting + rivals}) != 1:
            continue
        if not any(_is_a_relative(name, short, counts, evidence) for name in fitting):
            yield from ((short, name) for name in fitting if _are_one_person(short, name, counts, evidence))


def given_names_and_surnames(counts: Counts, evidence: Evidence) -> Pairs:
    """BROCK with LOVETT, where the action introduces Brock Lovett and neither word is part of anyone else's name."""
    single = [name[0] for name in counts if len(name) == 1 and name[0] not in COMMON_WORDS]
    introduced = {}
    for word in [word for word in single if counts[word,] > 2][:MAX_SHORT_NAMES]:
        before, after = evidence.first_mention(word)
        introduced.update(dict.fromkeys([(before, word), (word, after)]))
    for given, surname in introduced:
        if given == surname or given not in single or surname not in single or evidence.exchanges((given,), (surname,)):
            continue
        namesakes = (name for name in counts if len(name) > 1 and (given in name or surname in name))
        if not any(_is_another(name, given, surname) for name in namesakes) and _is_full_name(given, surname, evidence):
            yield (given,), (surname,)


def _are_one_person(short: Name, full: Name, counts: Counts, evidence: Evidence) -> bool:
    """Whether the action, the company that they keep or the order of their scenes ties two names to one person."""
    short_scenes, full_scenes = evidence.scenes_of(short), evidence.scenes_of(full)
    if not (short_scenes and full_scenes) or _mentions(full, evidence.action_around(short)):
        return True
    is_given_name = short[-1] != full[-1] or full[0] in GIVEN_NAME_TITLES
    in_order = sorted([*((at, short) for at in short_scenes), *((at, full) for at in full_scenes)])
    switches = [later - earlier for (earlier, one), (later, other) in pairwise(in_order) if one != other]
    # A speech or two cannot show a character's company.
    min_count = min(counts[short], counts[full])
    if (min_count == 1 and min(switches) <= 1) or (min_count <= 2 and not is_given_name):
        return True
    if min_count >= MIN_SPEECHES_OF_A_PART and len(switches) > MAX_SWITCHES_OF_A_PART and min(switches):
        return False

    action = evidence.action_around(full)
    in_full = _mentions(full, action)
    by_short = _mentions(short, action) - in_full
    # The action calls ROBERT LATHAM "Latham", so a ROBERT elsewhere is someone else.
    if short[-1] != full[-1] and min(switches) and _mentions(full[-1:], action) - in_full > max(by_short, 1):
        return False
    if evidence.shared_company(short, full) >= MIN_SHARED_COMPANY:
        return True
    return by_short > 0 and (len(switches) <= MAX_SWITCHES or not min(switches))


def _is_full_name(given: str, surname: str, evidence: Evidence) -> bool:
    """Whether the text joins the two words far more often than it joins either to another, and both play one part."""
    given_names, surnames = evidence.neighbours(surname)[0], evidence.neighbours(given)[1]
    mentions = given_names.pop(given, 0)
    del surnames[surname]
    rival_mentions = max(found[_likeliest_name(found, evidence)] for found in (given_names, surnames))
    share_a_scene = not set(evidence.scenes_of((given,))).isdisjoint(evidence.scenes_of((surname,)))
    if mentions + share_a_scene < MIN_FULL_MENTIONS + 2 * rival_mentions:
        return False
    return (
        share_a_scene
        or evidence.shared_company((given,), (surname,)) >= MIN_SHARED_COMPANY
        or _mentions((given, surname), evidence.action_around((surname,))) > 0
    )


def _is_another(name: Name, given: str, surname: str) -> bool:
    """Whether a cue that has one of the words may be another person's: JOE WILSON or MR. TURNER, for Joe Turner."""
    if name[-1] == surname and (name[0] == "MR" or name[0] in WOMENS_TITLES):
        return True
    return any(word not in (given, surname) and word not in COMMON_WORDS for word in name)


def _is_a_relative(name: Name, short: Name, counts: Counts, evidence: Evidence) -> bool:
    """Whether the surname alone is another's: GEORGE KIRK is not the KIRK whom the text calls James Kirk."""
    first = _untitled(name)[0]
    if len(short) > 1 or first == short[0]:
        return False
    known_as = _likeliest_name(evidence.neighbours(short[0])[0], evidence)
    # Where both of its words speak, only the text can show that SAM CHARLES is not two cues run together.
    return known_as != first if (first,) in counts else known_as not in ("", *name)


def _is_personal(name: Name, short: Name, evidence: Evidence) -> bool:
    """Whether a longer name is someone's own. The words of BANK TELLER turn up in the text in small letters."""
    bare = _untitled(name)
    if not COMMON_WORDS.isdisjoint(bare) or len(bare[-1]) < 2 or any(map(str.isdigit, "".join(bare))):
        return False
    if len(bare) == 1:
        return True
    are_words = (evidence.says(word.lower()) for word in (bare[0], bare[-1]))
    return not all(are_words) if bare[0] == short[0] else not any(are_words)


def _likeliest_name(words: Counter[str], evidence: Evidence) -> str:
    """The most frequent word that is no title and no ordinary word, or an empty string."""
    likely = (word for word, _ in words.most_common(8) if len(word) > 2 and word not in COMMON_WORDS)
    return next((word for word in likely if not evidence.says(word.lower())), "")


def _mentions(name: Name, text: str) -> int:
    return len(re.findall(r"\W{1,3}".join(map(re.escape, name)) + r"\b", text.upper()))


def _untitled(name: Name) -> Name:
    return name[1:] if name[0] in TITLES else name
