"""The note by which a script says that its speakers are guesses. Every result repeats it."""

from story2vec.script import Script

CAVEAT_START = "Speakers are guessed"


def caveat_of(script: Script) -> str:
    """What a script's notes say of guessed speakers, or "" if none is a guess."""
    return " ".join(note for note in script.notes if note.startswith(CAVEAT_START))
