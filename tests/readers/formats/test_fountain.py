from story2vec.readers.formats.fountain import parse_fountain
from story2vec.script import Direction, Scene, Speech

TEXT = """\
Title:
    _**THE LOCK**_
Author: A. Writer

# Act one

= Mara arrives.

.LOCK HOUSE #1#

!BANG
The door [[too loud?]]opens.

/* ODELL

Cut this. */

MARA
(softly)
It is *very* late.
\x20\x20
~Too late.

> CUT TO:

int. barge - day

@Odell ^
Five \\* three.
"""


def test_markup():
    script = parse_fountain(TEXT, "lock")
    assert (script.title, script.author) == ("THE LOCK", "A. Writer")
    assert script.scenes == (
        Scene(
            "LOCK HOUSE",
            (Speech("MARA", "It is very late. Too late.", 18),),
            9,
            (Direction("BANG The door opens.", 0),),
        ),
        Scene("int. barge - day", (Speech("Odell", "Five * three.", 28),), 26),
    )


def test_an_alphabet_without_capitals():
    assert parse_fountain("INT. 家\n\n真理\n（小声で）\n開けて。\n", "x").cast() == {"真理": 1}


def test_stars_that_do_not_pair_are_text():
    script = parse_fountain("MARA *\nYou f***ing s***, 5 * 3 is ***not** so* ve*r*y **much**.*", "lock")
    assert [speech[:2] for speech in script.speeches()] == [("MARA", "You f***ing s***, 5 * 3 is not so very much.")]
