"""Fonts for the letters that Matplotlib's own font lacks, such as Chinese."""

from contextlib import suppress

from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.text import Text

BUILT_IN = "DejaVu Sans"


def add_fallback_fonts(page: Figure) -> list[str]:
    """Give the page's texts the installed fonts that their letters need, and return those that still lack one."""
    texts = page.findobj(Text)
    letters = {letter for text in texts for letter in text.get_text() if letter.isprintable()}
    missing = letters - _covered(font_manager.findfont(BUILT_IN), letters)
    families = [BUILT_IN]
    for path in sorted(font_manager.findSystemFonts(), key=_plainest_first) if missing else ():
        with suppress(OSError, RuntimeError, NotImplementedError):  # A font may be damaged, or hold only bitmaps.
            if missing and (found := _covered(path, missing)):
                font_manager.fontManager.addfont(path)
                families.append(font_manager.get_font(path).family_name)
                missing -= found
    for text in texts if families[1:] else ():
        text.set_fontfamily(families)
    return list(dict.fromkeys(text.get_text() for text in texts if not missing.isdisjoint(text.get_text())))


def _covered(path: str, letters: set[str]) -> set[str]:
    font = font_manager.get_font(path)
    if "last" in font.family_name.lower():  # The Last Resort font has a placeholder for every letter.
        return set()
    return {letter for letter in letters if font.get_char_index(ord(letter))}


def _plainest_first(path: str) -> tuple[bool, str]:
    return "sans" not in path.lower(), path
