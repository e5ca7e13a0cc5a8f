"""The words and marks of screenplay format. The lists are model-written."""

import re

from story2vec.readers.cast.names import word_set

NUMBER = r"[A-Z]{0,2}-?\d{1,4}(?:[.-]\d{1,3})?[ -]?[A-Za-z]{0,2}\d?"
SCENE_NUMBER = re.compile(
    rf"(?:(?i:SC(?:[EÈ]N[EA])?|SZENE|BILD|S[EÉ]Q(?:UENCE)?)\.? ?)?#?{NUMBER}(?:[.,:)]+\s*|\s+|(?=INT|EXT))(?:- )?(?=\S)"
)
MARGIN_NUMBERS = re.compile(rf"^{NUMBER}\.?   +(?=\S)|(?<=\S)   +{NUMBER}\.?$")
PAGE_NUMBER = re.compile(rf"[-(\[ ]{{0,3}}(?i:page |pg?\.? ?)?{NUMBER}[-.,)\] ]*+(?:{NUMBER}\.?)?")

PLACE = r"(?:INT|EXT)(?:ERIOR|ERNAL|ÉRIEUR|ERIEUR)?|I/E|E/I|INNEN|AUSSEN|AUßEN|WNĘTRZE|PLENER|ИНТ|НАТ|ЭКСТ"
MISREAD_PLACE = r"(?:[l1]NT|I NT|E XT|EX[I1]|EST)\."
OPENS_WITH_PLACE = re.compile(
    rf"[^\w(]{{0,3}}(?:(?:{PLACE})(?![\w'’])|(?i:INT|EXT)[.:/]|(?:Int|Ext)(?:erior)? ?[-–—.:,]|{MISREAD_PLACE})"
)
SCENE_OF_A_PLAY = re.compile(
    r"(?:(?:ACT|Act) \w{1,5}[.,:]? )?(?:SC[EÈ]NE|Sc[eè]ne|SZENE|Szene|SCENA|Scena) "
    r"(?:\d{1,3}|[IVX]{1,6})(?:$|[.:]| [-–—])"
)
ACT = re.compile(r"ACT (?:\d|[IVX]{1,4}|ONE|TWO|THREE|FOUR|FIVE)\.?", re.IGNORECASE)
BYLINE = re.compile(r"(?:written|(?:an? )?(?:original )?screenplay)(?: and directed)? by\b|by$", re.IGNORECASE)
BY_AUTHOR = re.compile(r"[Bb][Yy]:? [^\Wa-z]\S*(?: \S+){1,6}(?<![.,])$")
HOLDS_PLACE = re.compile(r"\b(?:INT|EXT)(?:[./:]| -|$|ERIOR(?:[.:]| [-–]| DAY| NIGHT))")
TIMES = word_set("DAY NIGHT MORNING AFTERNOON EVENING DAWN DUSK SUNSET SUNRISE CONTINUOUS LATER")
SLUG_WORDS = TIMES - {"DAWN", "DAY"} | {"INSIDE", "OUTSIDE", "BACK", "BLACK SCREEN", "OFF"}
ENDS_WITH_TIME = re.compile(
    rf"[-–—.,/] ?\(?(?:THE |THAT |SAME |NEXT |LATE |EARLY |MOMENTS )*(?:{'|'.join(sorted(TIMES))})\b[^A-Z]*(?:\(.*)?$"
)
FOREIGN_PLACE = r"INNEN|AUSSEN|INT[ÉE]RIEUR|EXT[ÉE]RIEUR|WN[ĘE]TRZE|PLENER|(?:WN|PL|INT|EXT)(?=[./ ])"
FOREIGN_TIMES = word_set("""
    TAG NACHT ABEND MORGEN MITTAG VORMITTAG NACHMITTAG DÄMMERUNG JOUR NUIT SOIR SOIRÉE MATIN AUBE CRÉPUSCULE MIDI
    DZIEŃ DZIEN NOC WIECZÓR WIECZOR RANO RANEK PORANEK ŚWIT ZMIERZCH POPOŁUDNIE I/T I/N A/T A/N
""")
"""German, French and Polish. I/T is short for Innen/Tag."""
FOREIGN_TIME = "|".join(sorted(FOREIGN_TIMES))
FOREIGN_HEADING = re.compile(
    rf"(?:^|[-–—.,/(] ?)(?:{FOREIGN_PLACE})\b.*\b(?:{FOREIGN_TIME})$|\b(?:{FOREIGN_PLACE})\W+(?:{FOREIGN_TIME})$"
    r"|\b[IA]/[TN]$"
)
FOREIGN_SLUG = re.compile(rf"[-–—.,/] ?(?:{FOREIGN_TIME})$")
LOCATIONS = word_set("""
    ROOM KITCHEN BEDROOM BATHROOM RESTROOM DEN STUDY PARLOR PARLOUR FOYER HALL HALLWAY CORRIDOR LANDING STAIRS STAIRWAY
    STAIRCASE STAIRWELL ATTIC BASEMENT CELLAR GARAGE PORCH BALCONY TERRACE ROOF ROOFTOP YARD BACKYARD COURTYARD GARDEN
    HOUSE HOME APARTMENT FLAT CABIN COTTAGE MANSION CASTLE PALACE FARM BARN TENT HOTEL MOTEL LOBBY SUITE ELEVATOR OFFICE
    OFFICES CUBICLE HEADQUARTERS LAB LABORATORY STUDIO WAREHOUSE FACTORY SHOP STORE MARKET MALL BANK BAR PUB CLUB
    NIGHTCLUB CAFE CAFETERIA DINER RESTAURANT BOOTH THEATER THEATRE SCHOOL CLASSROOM LIBRARY GYM CHURCH CHAPEL CEMETERY
    HOSPITAL WARD CLINIC PRISON JAIL CELL COURTROOM STATION AIRPORT STREET STREETS ROAD HIGHWAY FREEWAY ALLEY SIDEWALK
    DRIVEWAY LOT RAMP BRIDGE TUNNEL PARK FIELD FOREST WOODS BEACH LAKE RIVER DESERT CAVE DOCK DOCKS PIER DECK CAR TRUCK
    TAXI CAB BUS TRAIN COCKPIT EXTERIOR INTERIOR
""")
"""The nouns that end the name of a place in a bare slug, such as HOTEL LOBBY."""
SLUG_PARTS = re.compile(r" ?[-–—]+ |--|[,:/(]| (?:OF|AT|IN|OUTSIDE|NEAR) ")

CONTINUATION = re.compile(
    rf"(?:{NUMBER}\.?\s+|\S\s+)?\(? ?(?:CONTINUED|[Cc]ontinued(?=[:)])|CONT['’.]?D?(?=:)|OMIT(?:TED)?|DELETED)\b"
    r"[^A-Za-z]*(?:[A-Z]{1,2}\d*\.?)?"
)
MORE_MARK = re.compile(r"\( ?more ?\)|-+ ?MORE ?-+", re.IGNORECASE)
CUT_WORDS = word_set("CUT CUTS DISSOLVE DISSOLVES FADE FADES FADEOUT WIPE IRIS BLACKOUT TRANSITION TO END")
CUT = re.compile(
    r"(?:\w+ ){0,2}(?:(?:CUTS?|DISSOLVES?|FADES?|WIPES?|IRIS)(?: BACK| AWAY)? (?:TO|IN|OUT|UP|FROM|THROUGH)\b.{0,20}"
    r"|(?:CUT|DISSOLVE|FADE|FADEOUT|BLACKOUT|WIPE|TRANSITION)\W*|TO:|TO BLACK\W*)|THE END\W*"
)
MIXED_CUT = re.compile(r"(?:Cut|Dissolve|Fade)(?: back)?(?: (?:to|in|out|up)(?: black)?)?[.:]*", re.IGNORECASE)

SHOT_WORDS = word_set("""
    ANGLE ANGLES SHOT SHOTS POV CLOSEUP CLOSE-UP CLOSER CU ECU MCU INSERT INTERCUT INTERCUTTING MONTAGE FLASHBACK
    FLASHBACKS SEQUENCE SUPERIMPOSE SUPERIMPOSED TITLE TITLES SUBTITLE SUBTITLES CAPTION CREDITS LATER CONTINUOUS WIDER
    WIDE REVERSE VIEW PANNING TRACKING ESTABLISHING RESUME SCENE FRAME MOMENTS MEANWHILE SUDDENLY SILENCE PAUSE SFX FX
    VFX DRAFT REVISED REVISION REVISIONS SCREENPLAY CONTINUED OMITTED BLACKNESS REVEAL FAVORING FEATURING CUT DISSOLVE
    FADE SERIES EXTREME NOTE CHAPTER INT EXT
""")
"""Words of the camera and the cutting room, which no name holds."""
SENTENCE_WORDS = word_set("AM ARE IS WAS WERE NOT YOU YOUR WE ME DON'T CAN'T I'M IT'S WHAT THIS THEY")
DOUBTFUL_FIRST = word_set("""
    ON IN AT TO INTO INSIDE OUTSIDE BACK FROM WITH THROUGH ACROSS BEHIND UNDER OVER UP DOWN OUT AND BUT AS THEN WE HE
    SHE THEY IT IT'S IS OF FOR BY END ACT HIS HER THEIR THIS THAT THERE WHAT YOU I'M NO OH NEAR PULL PUSH CLOSE PAN ZOOM
    MED FLASH HIM THEM AGAIN PART OFF
""")
DOUBTFUL_LAST = TIMES - {"DAWN"} | word_set("""
    ROOM KITCHEN HALLWAY CORRIDOR BATHROOM BEDROOM STAIRS STAIRWELL STREET ROAD DOOR DOORWAY WINDOW ROOF FLOOR LOBBY
    OFFICE ELEVATOR UNDERWATER CAR HAND HANDS EYES FACE FEET SCREEN CAMERA BLACK BEAT SUPER SCRIPT THE AND OF TO IN
    HELICOPTER TRUCK PLANE BOAT TRAIN HOUSE
""")
"""A name that starts or ends with one of these is more often a shot or a place, and needs more evidence."""
NAME_LIKE = re.compile(r"[#\"'“]?[^\W_][\w .,'’`#&/\"“”+°-]*")
SMALL_LETTERS_OF_NAMES = re.compile(
    r"\b(?:Ma?c|De|Di|Du|La|Le|Van|Von|Mrs?|Ms|Dr|Jr|Sr|de|van|von|and|v\.?o|o\.?s|cont'?d)(?![a-z])"
    r"|\b(?:(?<=de )la|(?<=n )de[rn]|d[aiu]|del|bin|al(?=-))(?=[ -][A-Z]{2})"
    r"|(?<=\d)(?:st|nd|rd|th)|'s\b|(?<=[A-Z])l|l(?=[A-Z])"
)
"""What a name in capitals may hold, as in McBRIDE, 2nd COP, or a scanner's MlKE."""
