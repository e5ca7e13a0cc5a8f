"""XML from strangers: nothing outside the file is ever loaded."""

import os

from lxml import etree

from story2vec.errors import FileError
from story2vec.files.text import read_bytes


class _NothingOutside(etree.Resolver):
    """`collect_ids=False` makes libxml2 fetch the file's DTD, whatever `load_dtd` says."""

    def resolve(self, url: str, public_id: str, context: object) -> object:
        return self.resolve_string("", context)


def read_xml(path: str | os.PathLike[str], content: bytes | None = None) -> etree._Element:
    """The root element of the file at `path`, or of `content` that was unpacked from it, without comments.

    Entities that the file defines itself are expanded, up to libxml2's limit. An outside entity is an error.
    """
    parser = etree.XMLParser(
        resolve_entities="internal",
        no_network=True,
        load_dtd=False,
        collect_ids=False,  # A repeated xml:id is no reason to refuse a play.
        remove_comments=True,
        remove_pis=True,
    )
    parser.resolvers.add(_NothingOutside())
    try:
        return etree.fromstring((read_bytes(path) if content is None else content).lstrip(), parser)
    except etree.XMLSyntaxError as error:
        if "encoding" in error.msg.lower():
            raise FileError(
                path, f"its XML is not in the encoding that it declares ({error.msg}). Correct its first line."
            ) from error
        raise FileError(path, f"its XML is broken or cut off ({error.msg}). Export it again.") from error


def local_name(element: etree._Element) -> str:
    """An element's tag without its namespace."""
    return str(element.tag).rpartition("}")[2]


def text_of(element: etree._Element) -> str:
    """All the text inside an element, on one line."""
    return " ".join("".join(map(str, element.itertext())).split())
