"""What every plot shares: one look, text that stays text, and safe saving."""

import io
import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from matplotlib.text import Text

from story2vec.errors import FileError
from story2vec.files.overwriting import CREATOR
from story2vec.files.writing import replacing
from story2vec.printable import printable, shortened
from story2vec.progress import log, some
from story2vec.report import PICTURE_SUFFIXES
from story2vec.report.fonts import add_fallback_fonts

Location = str | os.PathLike[str] | None

MAX_NAME_LENGTH = 24
MISSING_GLYPH = "Glyph .* missing from|Matplotlib currently does not support"
"""Matplotlib warns of each missing letter. One warning of ours takes the place of those."""

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7a5195", "#555555")
"""Mostly Okabe and Ito's palette, which colour-blind readers can tell apart."""
INK, MUTED, FAINT = "#222222", "#777777", "#e6e6e6"
UNGROUPED = "#c8c8c8"

STYLE: dict[Any, Any] = {
    "text.parse_math": False,
    "text.usetex": False,
    "axes.formatter.use_mathtext": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "story2vec",
    "font.size": 9,
    "text.color": INK,
    "axes.prop_cycle": cycler("color", COLOURS),
    "axes.edgecolor": MUTED,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 10,
    "axes.titleweight": "bold",
    "axes.axisbelow": True,
    "grid.color": FAINT,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "legend.frameon": False,
    "pdf.fonttype": 42,  # Journals refuse the default, Type 3.
}


class Page(Figure):
    """A figure that a notebook shows without pyplot having been set up."""

    def _repr_png_(self) -> bytes:
        with mpl.rc_context(STYLE), warnings.catch_warnings(), io.BytesIO() as picture:
            warnings.filterwarnings("ignore", MISSING_GLYPH)
            self.savefig(picture, format="png", dpi=100)
            return picture.getvalue()


@contextmanager
def figure(path: Location, size: tuple[float, float], dpi: int = 150, caveat: str = "") -> Iterator[Figure]:
    """Give a figure of `size` inches to draw on, and save it when the block succeeds.

    The suffix picks the format. With no path nothing is saved: return the figure, as to a notebook.
    A `caveat` is written across the top, since a picture travels without the warnings that were printed with it.
    """
    suffix = Path(path or "").suffix.lower()
    if path is not None and suffix not in PICTURE_SUFFIXES:
        raise FileError(path, f"a plot's name must end in one of {', '.join(PICTURE_SUFFIXES)}.")
    with mpl.rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", MISSING_GLYPH)
        page = Page(figsize=size, layout="constrained")
        FigureCanvasAgg(page)  # Without a canvas, each text that is measured keeps a bitmap of the whole page.
        if caveat:
            page.suptitle(caveat, fontsize=8, fontweight="normal", color=COLOURS[1], wrap=True)
        yield page
        for text in page.findobj(Text):
            text.set_text(printable(text.get_text()))
        unwritable = add_fallback_fonts(page)
        if path is not None:
            with replacing(path) as draft:
                page.savefig(draft, dpi=dpi, metadata={"Software" if suffix == ".png" else "Creator": CREATOR})
    if unwritable and suffix != ".svg":  # An SVG holds text, which its viewer draws.
        log.warning(
            "No installed font has the letters of %s, so they show as boxes. Install one, such as Noto Sans CJK for "
            "Chinese, Japanese and Korean, or write .svg.",
            some(unwritable),
        )


def short(name: str) -> str:
    """A name that is cut to fit in a plot."""
    return printable(shortened(name, MAX_NAME_LENGTH))
