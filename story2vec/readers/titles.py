"""A title for a script that states none."""

import re


def title_from_id(id: str) -> str:
    """ "The-Power-of-One" and "power_of_one_the" as people would write them."""
    words = re.split(r"[\s_]+" if " " in id or "_" in id else r"-+", id.strip())
    if len(words) > 1 and words[-1].lower() == "the":
        words = [words[-1], *(word.rstrip(",") for word in words[:-1])]
    return " ".join(word.capitalize() if id.islower() else word for word in words if word) or id
