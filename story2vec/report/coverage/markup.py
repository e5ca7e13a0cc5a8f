"""HTML and SVG as trees, in which a string can only ever be text."""

from collections.abc import Iterable
from typing import TypeAlias

from lxml.builder import E
from lxml.etree import _Element as Element

from story2vec.printable import printable

Content: TypeAlias = Element | str | Iterable["Content"] | None


def tag(name: str, /, *children: Content, **attributes: object) -> Element:
    """An element such as `tag("td.number", "3")`, with classes after dots. `_` in an attribute's name is `-`."""
    name, *classes = name.split(".")
    values = {key.replace("_", "-"): _as_text(value) for key, value in attributes.items()}
    return E(name, *_flat(children), values | ({"class": " ".join(classes)} if classes else {}))


def _as_text(value: object) -> str:
    return f"{value:.4g}" if isinstance(value, float) else str(value)


def _flat(content: Content) -> list[Element | str]:
    if isinstance(content, str):
        return [printable(content)]
    if isinstance(content, Element):
        return [content]
    return [] if content is None else [item for part in content for item in _flat(part)]
