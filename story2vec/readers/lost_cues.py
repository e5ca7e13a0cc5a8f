"""How a reading is refused for the cues that it missed."""

MIN_LOST_CUES = 20


def lost_cues_message(lost: int, read: int, how: str, example: str) -> str:
    return (
        f"{lost:,} {how} and were not read, beside {read:,} speeches that were. One is “{example[:50].strip()}”. "
        "Start each speech on a new line, with its name written in one way."
    )
