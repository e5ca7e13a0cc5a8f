"""Plots, the explorer, a script's printed report, and a corpus's table."""

PICTURE_SUFFIXES = (".png", ".svg", ".pdf")
PAGE_SUFFIXES = (".html", ".htm")
