"""The lines that divide a printed play. The word lists are model-written."""

import re
from enum import Enum, auto


class Part(Enum):
    ACT = auto()
    SCENE = auto()
    SETTING = auto()
    """`SCENE: A kitchen`, which has no number."""
    CAST = auto()
    MATTER = auto()
    """A preface, the notes or whatever follows the end."""


def _either(words: str) -> str:
    return f"(?:{'|'.join(words.split())})"


ACT = _either("""
    act acte acto atto akt actus aufzug handlung bedrijf näytös akten jornada giornata dějství jednání felvonás
    действие акт дія πρ[αά]ξ(?:η|ις)
""")
SCENE = _either("""
    sc[eèé]ne sc[aoæ]e?na scena scen scenen szene escena cena auftritt bild tableau cuadro quadro too?neel tafereel
    interlude interm[eè]de kohtaus kuvaelma výstup odsłona jelenet szín явление сцена картина ява σκην[ηή]
""")
ORDINAL = _either(r"""
    one two three four five six seven eight nine ten eleven twelve first second\w* third \w{3,9}th last un une deux
    premi[eè]re? \w{3,9}i[eè]me derni[eè]re? (?:ers|zwei|drit|vier|fünf|sechs|sieben|sieb|ach|neun|letz)te[rs]?
    \w{0,7}(?:zehn|elf|ölf|zigs)te[rs]? prim\w{1,4} se[cg][uo]nd\w{1,2} ter[czt]\w{1,5} [cq]u[ai][rn]t\w{1,2}
    se[sx]t\w{1,2} s[eé][pt]?tim\w o[cti]tav\w no[nv]\w{1,3} \w{0,5}d[eé]cim\w [uú]ltim\w [uú]nic\w unique
    ensimm?äinen toinen kolmas neljäs \w{2,8}[dm][eä]s \w{4,10}s?toista eerste tweede derde vierde vijfde
    (?:\w{3,5}.en.)?\w{3,12}[dt]e
    första andra andet anden tredje tredie pierwsz\w drug\w{1,2} trzeci\w? czwart\w piąt\w první druh\w třetí
    első második \w{3,7}dik перв\w\w втор\w\w трет\w\w \w{2,9}(?:[тм]о|[тм]а)[ея] последн\w\w
""")
NUMERAL = r"(?:\d{1,3}|(?-i:[IVXL]{1,7}|[ivx]{1,5}))"
NUMBERED = rf"(?:(?:the )?(?:{ORDINAL}|{NUMERAL}\.?) {{0}}|{{0}}[.:]? ?(?:the )?(?:{NUMERAL}|{ORDINAL}))"
ENDING = r"(?: ?[.:,;(\[—–-]|$| (?=(?-i:[A-Z])))"
PATTERNS = {
    Part.ACT: NUMBERED.replace("{0}", ACT) + ENDING,
    Part.SCENE: NUMBERED.replace("{0}", SCENE) + ENDING + r"|(?:the )?(?:prolog|[eé]pilog)(?:ue|o)?\.?$|induction\.?$",
    Part.SETTING: rf"{SCENE}(?:,? ?(?:[.:—–]|--|- )|$| changes)|(?-i:SCENE,? )",
    Part.CAST: r"""(?x:(?:the\ |list\ of\ (?:the\ )?)?(?:dramatis\ person\w+|cast|characters|persons|people\ (?=in|of)|
        person(?:en|nages|nes|aggi|ajes|agens|as|er|erna|erne)|pessoas|acteurs|interlocutori|henkilöt|osoby|személyek|
        names\ of\ the\ \w+|actors'?\ names|действующие\ лица)
        (?:\ ?(?:of|in|represented|concerned|que|del?|des|der)\b[\w ]{0,30})?[\W\d]*$)""",
    Part.MATTER: r"""(?x:(?:[\w'’]+['’]s?\ |the\ )?(?:(?:table\ of\ )?contents|pr[eé]face|introduct(?:ion|ory\ note)|
        foreword|(?:foot|end)?notes|footnote|glossary|appendix|errata|bibliography|vocabulary|index|afterword|vorwort|
        vorrede|anmerkungen|inhalt|prefazione|indice|notas|variantes|finis|end\ of\ (?:the\ )?play|
        (?-i:END|THE\ END|The\ End|FIN|FINE|ENDE))
        (?:\ (?:to|on)\ [\w ]{1,40})?[\W\d]*$
        |\W{0,3}(?:transcriber['’]?s?['’]?\ \w|(?:not[ae]s?|anmerkung\w*)\ \w+\ tran?s[ck]ri))""",
}
DIVISION, OTHER_HEADING = (
    re.compile("|".join(f"(?P<{part.name}>{PATTERNS[part]})" for part in parts), re.IGNORECASE)
    for parts in ((Part.ACT, Part.SCENE, Part.SETTING), (Part.CAST, Part.MATTER))
)
DIVISION_WORD = re.compile(f"(?:^| )(?:{ACT}|{SCENE}|prolog|[eé]pilog|induction)")
"""Searching for this in small letters is several times as quick as trying `DIVISION`."""
DECORATION = re.compile(r"[_*=#~+]")
MAX_HEADING_WORDS = 4
"""In small letters and with no numeral, a longer line is a sentence."""


def plain_heading(line: str) -> str:
    """The line without marks of emphasis."""
    return " ".join(DECORATION.sub("", line).split())


def divides_a_play(words: str) -> bool:
    """Whether the words head an act, a numbered scene or a cast list."""
    found = _heading_at_start(words)
    return found is not None and found.lastgroup in ("ACT", "SCENE", "CAST")


def part_of(line: str) -> Part | None:
    """The kind of part that the line is a heading of, if any."""
    words = plain_heading(line[:200])
    found = None if words[:1].islower() else _heading_at_start(words)
    if not found or not found.lastgroup:
        return None
    part = Part[found.lastgroup]
    is_plain_heading = re.match(f"{ACT}|{SCENE}", words.lower()) or found[0].isupper()
    is_sentence = not is_plain_heading and len(words.partition("(")[0].split()) > MAX_HEADING_WORDS
    return None if is_sentence and part in (Part.ACT, Part.SCENE) else part


def _heading_at_start(words: str) -> re.Match[str] | None:
    return (DIVISION_WORD.search(words[:40].lower()) and DIVISION.match(words)) or OTHER_HEADING.match(words)
