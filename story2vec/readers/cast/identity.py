"""The words that names are made of, and the spellings that stand for one name. The word lists are model-written."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from story2vec.readers.cast.evidence import Evidence
from story2vec.readers.cast.names import Name, word_set

TITLES = word_set("""
    MR DR DOCTOR PROF PROFESSOR SIR LORD FATHER REV REVEREND SISTER UNCLE AUNT CAPT CAPTAIN LT LIEUTENANT SGT SERGEANT
    COL COLONEL GEN GENERAL MAJ MAJOR CPL CORPORAL PVT PRIVATE ADMIRAL COMMANDER DET DETECTIVE INSPECTOR OFFICER AGENT
    SHERIFF DEPUTY CHIEF JUDGE SENATOR PRESIDENT MAYOR GOVERNOR COACH NURSE KING QUEEN PRINCE PRINCESS COUNT MISS MS
    CONSTABLE RABBI MARSHAL
""")
WIVES = word_set("MRS MISTRESS MADAM MADAME MME LADY DAME WIDOW DUCHESS COUNTESS FRAU SEÑORA SRA SIGNORA")
"""A surname after one of these titles is another person than the surname alone."""
QUALIFIERS = WIVES | word_set("""
    MISTER HERR YOUNG YOUNGER OLD OLDER ELDERLY LITTLE BIG BABY TEEN TEENAGE ADULT JR SR
    JUNIOR SENIOR FIRST SECOND THIRD FOURTH FIFTH ONE TWO THREE FOUR FIVE SIX II III IV OTHER ANOTHER NEW EVIL FAKE
    REAL FUTURE DREAM DEAD GHOST CLONE DOUBLE ROBOT MALE FEMALE HEAD LEAD ASSISTANT THE OF IN ON AT WITH AND TO FROM
    TALL SHORT FAT THIN BLACK WHITE RED BLUE GREEN BLONDE GRANDMA GRANDPA MAMA PAPA MA PA ALL BUT AS FOR TEENAGED AGED
    PRIME REFLECTION LI'L PETIT PETITE
""")
"""Words that make a name someone else's: "YOUNG MARA", "MRS. ODELL", "SECOND COP"."""
ROLES = word_set("""
    MAN MEN WOMAN WOMEN BOY GIRL KID CHILD GUY PERSON VOICE CROWD MOM DAD MOTHER WIFE HUSBAND SON DAUGHTER BROTHER
    FRIEND COP POLICE POLICEMAN GUARD SOLDIER PILOT DRIVER CLERK WAITER WAITRESS BARTENDER MANAGER OWNER WORKER TECH
    TECHNICIAN OPERATOR REPORTER ANNOUNCER ANCHOR HOST TEACHER STUDENT PRIEST LAWYER ATTORNEY SECRETARY RECEPTIONIST
    ATTENDANT CUSTOMER PASSENGER PATIENT LEADER BOSS MASTER MEMBER FAN THUG GUEST SERVANT MESSENGER GENTLEMAN CITIZEN
    PLAYER CLOWN DIRECTOR PRODUCER ENGINEER SCIENTIST SAILOR TROOPER DEALER VENDOR SALESMAN AIDE OFFICIAL MEDIC RADIO
    TV NEWS PHONE COMPUTER SECURITY CONTROL TEAM CREW GROUP ALIEN CREATURE NARRATOR DISPATCHER GUIDE SINGER DANCER
    NEIGHBOR PRISONER ACTOR ACTRESS BOYS GIRLS KIDS FAMILY TWINS STEWARD STEWARDESS CABBIE EMPLOYEE BOUNCER
    MECHANIC
""")
COMMON_WORDS = TITLES | QUALIFIERS | ROLES
HEARD_AS = re.compile(r"(?:THE )?VOICE OF (.+)|(.+?)(?:(?:'S?)? VOICE.*| (?:ON|OVER|INTO|THROUGH|VIA) .+)")
LOOK_ALIKES = str.maketrans("01L|!58", "OIIIISB")
LATIN_ACCENT = re.compile("(?<=[A-Z])[\u0300-\u036f]")
MISREAD = word_set("BE EB KR RK MN NM HN NH BS SB")
NUMBERING = re.compile(r"\d|^(?:\w|[IVX]+)$")
BETWEEN_WORDS = re.compile(r"(?<!\d) | (?!\d)")
"""A space between two numbers does not match, since 1 1 is not 11."""
SPECK = re.compile(r"[OI'`]|\d{2,4}")

SLIP_RATIO = 8
"""A name is a slip of another only if the other is this many times as frequent."""
LONG_SLIP_RATIO = 2.5
"""A long name, or a slip that is typical of scans, needs only this ratio, since it is seldom another name by chance."""
MAX_SLIP_SOURCES = 100
"""Only this many of the most frequent names are searched for slips. No film has more."""

Counts = Mapping[Name, int]
Pairs = Iterator[tuple[Name, Name]]


def respellings(counts: Counts) -> Pairs:
    """Names that differ only in spaces, accents, a leading "THE", or signs that a scanner confuses, such as 0 and O."""
    seen: dict[str, Name] = {}
    for name in counts:
        letters = BETWEEN_WORDS.sub("", " ".join(name).removeprefix("THE "))
        letters = letters if letters.isascii() else LATIN_ACCENT.sub("", unicodedata.normalize("NFD", letters))
        if letters in COMMON_WORDS:
            letters = letters.lower()  # WAITER is not WALTER
        elif len(letters) > 3 and not letters[-1].isdigit():
            letters = letters.removesuffix("L").translate(LOOK_ALIKES) + "L" * letters.endswith("L")  # not AGENT I
        letters = letters.replace("0", "O") if letters.replace("0", "").isalpha() else letters
        if seen.setdefault(letters, name) != name:
            yield name, seen[letters]


def voices(counts: Counts) -> Pairs:
    """MARA'S VOICE and MARA ON THE PHONE are MARA, but MAN'S VOICE may be any man."""
    for name in counts:
        if len(name) > 1 and (heard := HEARD_AS.fullmatch(" ".join(name))):
            owner = tuple((heard[1] or heard[2]).split())
            if owner in counts and not COMMON_WORDS.issuperset(owner):
                yield name, owner


def misspellings(counts: Counts, evidence: Evidence) -> Pairs:
    """A rare name one letter from a frequent one, unless it answers that one or the text knows it as a name."""
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extract

    spelt = {name: " ".join(name) for name in counts}
    names, texts = list(spelt), list(spelt.values())
    frequent = [name for name, count in counts.items() if count >= SLIP_RATIO]
    sources = defaultdict(list)
    neighbours: Counter[Name] = Counter()
    for name in sorted(frequent, key=counts.__getitem__)[-MAX_SLIP_SOURCES:]:
        for _, distance, at in extract(spelt[name], texts, scorer=OSA.distance, score_cutoff=1, limit=None):
            other = names[at]
            neighbours[other] += 1
            if not distance:
                continue
            length, clipped = len(spelt[name]), spelt[other] == spelt[name][1:]
            telling = clipped or _is_misread(spelt[other], spelt[name])
            ratio = LONG_SLIP_RATIO if length > 6 or telling else SLIP_RATIO
            if counts[other] * ratio <= counts[name] and length + telling >= 4 and _may_be_slip(other, name):
                sources[other].append(name)
    for name in counts:
        for speck, rest in ((name[0], name[1:]), (name[-1], name[:-1])) if len(name) > 1 else ():
            if counts.get(rest, 0) >= LONG_SLIP_RATIO * counts[name] and SPECK.fullmatch(speck):
                sources[name] += [] if rest[-1] in COMMON_WORDS or rest in sources[name] else [rest]
    # A letter from three frequent names is one more of a series, such as CHARA, CHARB and CHARC.
    for slip, name in ((slip, near[0]) for slip, near in sources.items() if len(near) == 1 and neighbours[slip] < 3):
        # A lost first letter or an added speck leaves no doubt, unless the text has that name too.
        damaged = spelt[slip] == spelt[name][1:] or name in (slip[1:], slip[:-1])
        lopsided = counts[name] >= 10 * SLIP_RATIO * counts[slip]
        separate = evidence.exchanges(slip, name) > counts[slip] // 2 + lopsided
        separate |= not lopsided and spelt[slip].rstrip("AEIOY") == spelt[name].rstrip("AEIOY")  # MARIO and MARIA
        if separate and not damaged:
            continue
        # JOB for JOE is in the text as a word, which does not make it a name.
        misread_as_word = _is_misread(spelt[slip], spelt[name]) and evidence.says(spelt[slip].lower())
        mentioned = evidence.says(spelt[slip].title()) or (not damaged and evidence.says(spelt[slip]))
        if misread_as_word or not mentioned:
            yield slip, name


def _is_misread(slip: str, name: str) -> bool:
    """Whether the names differ in two capitals that scanners confuse."""
    return len(slip) == len(name) and all(a == b or a + b in MISREAD for a, b in zip(slip, name, strict=True))


def _may_be_slip(slip: Name, name: Name) -> bool:
    changed, original = set(slip) - set(name), set(name) - set(slip)
    plural = slip[-1] == name[-1] + "S" and name[-1] in COMMON_WORDS
    renumbered = len(slip) == len(name) and any(map(NUMBERING.search, original))
    return not (plural or renumbered or changed & COMMON_WORDS)
