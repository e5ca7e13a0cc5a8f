"""A model-written story of two pairs of friends who hate each other."""

from tests.scripts import script_of

FRIENDS = [("MARTA", "IVO"), ("GREGOR", "SELMA")]
ENEMIES = [("MARTA", "GREGOR"), ("IVO", "SELMA")]


def fond(one, other):
    return [(one, "Thank you, my dear friend. We have a good plan."), (other, "I love it, and I am glad, darling.")] * 3


def hostile(one, other):
    return [(one, "I hate you, you stupid coward."), (other, "And you are a liar and a thief. Damn you.")] * 2


FEUD = script_of(*(fond(*pair) for pair in FRIENDS * 2), *(hostile(*pair) for pair in ENEMIES), id="feud")
