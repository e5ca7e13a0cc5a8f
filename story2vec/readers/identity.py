"""Which names in one script stand for the same character. The word lists are model-written.

A wrong merge is worse than a missed one, so every rule needs a single candidate, and two names that talk to each
other stay apart.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping

from story2vec.readers.names import word_set

Name = tuple[str, ...]
"""As `name_words` gives it."""

TITLES = word_set("""
    MR DR DOCTOR PROF PROFESSOR SIR LORD FATHER REV REVEREND SISTER UNCLE AUNT CAPT CAPTAIN LT LIEUTENANT SGT SERGEANT
    COL COLONEL GEN GENERAL MAJ MAJOR CPL CORPORAL PVT PRIVATE ADMIRAL COMMANDER DET DETECTIVE INSPECTOR OFFICER AGENT
    SHERIFF DEPUTY CHIEF JUDGE SENATOR PRESIDENT MAYOR GOVERNOR COACH NURSE KING QUEEN PRINCE PRINCESS COUNT MISS MS
""")
QUALIFIERS = word_set("""
    MRS MISTER MADAME MME LADY FRAU HERR YOUNG YOUNGER OLD OLDER ELDERLY LITTLE BIG BABY TEEN TEENAGE ADULT JR SR JUNIOR
    SENIOR FIRST SECOND THIRD FOURTH FIFTH ONE TWO THREE FOUR FIVE SIX II III IV OTHER ANOTHER NEW EVIL FAKE REAL FUTURE
    DREAM DEAD GHOST CLONE DOUBLE ROBOT MALE FEMALE HEAD LEAD ASSISTANT THE OF IN ON AT WITH AND TO FROM TALL SHORT FAT
    THIN BLACK WHITE RED BLUE GREEN BLONDE GRANDMA GRANDPA MAMA PAPA MA PA
""")
"""Words that make a name someone else's: "YOUNG MARA", "MRS. ODELL", "SECOND COP"."""
ROLES = word_set("""
    MAN MEN WOMAN WOMEN BOY GIRL KID CHILD GUY PERSON VOICE CROWD MOM DAD MOTHER WIFE HUSBAND SON DAUGHTER BROTHER
    FRIEND COP POLICE POLICEMAN GUARD SOLDIER PILOT DRIVER CLERK WAITER WAITRESS BARTENDER MANAGER OWNER WORKER TECH
    TECHNICIAN
    OPERATOR REPORTER ANNOUNCER ANCHOR HOST TEACHER STUDENT PRIEST LAWYER ATTORNEY SECRETARY RECEPTIONIST ATTENDANT
    CUSTOMER PASSENGER PATIENT LEADER BOSS MASTER MEMBER FAN THUG GUEST SERVANT MESSENGER GENTLEMAN CITIZEN PLAYER CLOWN
    DIRECTOR PRODUCER ENGINEER SCIENTIST SAILOR TROOPER DEALER VENDOR SALESMAN AIDE OFFICIAL MEDIC RADIO TV NEWS PHONE
    COMPUTER SECURITY CONTROL TEAM CREW GROUP ALIEN CREATURE NARRATOR DISPATCHER GUIDE SINGER DANCER NEIGHBOR PRISONER
""")
COMMON_WORDS = TITLES | QUALIFIERS | ROLES
HEARD_AS = re.compile(r"(.+?)(?:'S? VOICE| VOICE| (?:ON|OVER|INTO) (?:THE )?(?:PHONE|RADIO|TV|TAPE|SCREEN|VIDEO))")
LOOK_ALIKES = str.maketrans("01L|!58", "OIIIISB")
NUMBERING = re.compile(r"\d+|\d+(?:ST|ND|RD|TH)|\w|[IVX]+")

SLIP_RATIO = 8
"""A name is a slip of another only if the other is this many times as frequent."""


def same_characters(
    counts: Mapping[Name, int], exchanges: Callable[[Name, Name], int], is_mentioned: Callable[[Name], bool]
) -> Iterator[tuple[Name, Name]]:
    """Pairs of names for one character. `exchanges` counts how often one speaks right after the other."""
    yield from _spellings(counts)
    yield from _voices(counts)
    slips = set()
    for slip, name in _one_letter_apart(counts):
        if not exchanges(slip, name) > counts[slip] // 2 and not is_mentioned(slip):
            slips.add(slip)
            yield slip, name
    for short, full in _short_and_full({name: count for name, count in counts.items() if name not in slips}):
        if exchanges(short, full) < max(3, min(counts[short], counts[full]) / 2):
            yield short, full


def _spellings(counts: Mapping[Name, int]) -> Iterator[tuple[Name, Name]]:
    """Names that differ only in spaces, a leading "THE", or signs that a scanner confuses, such as 0 and O."""
    seen: dict[str, Name] = {}
    for name in counts:
        letters = "".join(name[1:] if name[0] == "THE" and len(name) > 1 else name)
        if len(letters) > 3 and not letters[-1].isdigit():
            letters = letters.translate(LOOK_ALIKES)
        if seen.setdefault(letters, name) != name:
            yield name, seen[letters]


def _voices(counts: Mapping[Name, int]) -> Iterator[tuple[Name, Name]]:
    for name in counts:
        if len(name) > 1 and (heard := HEARD_AS.fullmatch(" ".join(name))):
            owner = tuple(heard[1].split())
            if owner in counts and not COMMON_WORDS.issuperset(owner):
                yield name, owner


def _one_letter_apart(counts: Mapping[Name, int]) -> Iterator[tuple[Name, Name]]:
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extract

    spelt = {name: " ".join(name) for name in counts}
    found = defaultdict(list)
    for name, count in counts.items():
        if count >= SLIP_RATIO and len(spelt[name]) >= 4:
            for _, distance, other in extract(spelt[name], spelt, scorer=OSA.distance, score_cutoff=2, limit=None):
                stray_mark = len(other) == len(name) + 1 and (other[1:] == name or other[:-1] == name)
                rare = counts[other] * SLIP_RATIO <= count
                if rare and (_is_stray(other, name) if stray_mark else distance == 1 and _may_be_slip(other, name)):
                    found[other].append(name)
    return ((slip, names[0]) for slip, names in found.items() if len(names) == 1)


def _is_stray(marked: Name, name: Name) -> bool:
    """Whether the one letter that stands beside a proper name is a speck on the page, as in "I MARA"."""
    return marked[1:] == name and marked[0] in "0OI1'" and name[-1] not in COMMON_WORDS


def _may_be_slip(slip: Name, name: Name) -> bool:
    changed, original = set(slip) - set(name), set(name) - set(slip)
    plural = slip[-1] == name[-1] + "S" and name[-1] in COMMON_WORDS
    return not (
        plural or changed & COMMON_WORDS or (len(slip) == len(name) and any(map(NUMBERING.fullmatch, original)))
    )


def _short_and_full(counts: Mapping[Name, int]) -> Iterator[tuple[Name, Name]]:
    """ "ROSS" or "GELLER" with "ROSS GELLER", and "WALKER" with "LT. WALKER", where no other name fits."""
    holders = defaultdict(list)
    for name in counts:
        if 1 < len(name) <= 4 and "'S" not in "".join(name) and not HEARD_AS.fullmatch(" ".join(name)):
            bare = name[1:] if name[0] in TITLES else name
            for short in {bare, bare[:1], bare[-1:], (name[0], name[-1])} - {name}:
                if short in counts:
                    holders[short].append(name)
    for short, names in holders.items():
        fitting = [name for name in names if _is_personal(name)]
        # "SMITH" beside "MR. SMITH" and "MRS. SMITH" could be either. "YOUNG ROSS" is no rival for "ROSS".
        rivals = [name for name in names if name[0] in ("MRS", "LADY") and name[-1] == short[-1]]
        surnames = Counter(name[-1] if name[-1] != short[-1] else name[-2] for name in fitting + rivals)
        if fitting and len(surnames) == 1 and not COMMON_WORDS.issuperset(short):
            yield from ((short, name) for name in fitting)


def _is_personal(name: Name) -> bool:
    bare = name[1:] if name[0] in TITLES else name
    return COMMON_WORDS.isdisjoint(bare) and len(bare[-1]) > 1 and not any(map(str.isdigit, "".join(bare)))
