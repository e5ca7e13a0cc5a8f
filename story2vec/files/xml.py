"""XML from strangers: nothing outside the file is ever loaded."""

import os

from lxml import etree

from story2vec.errors import FileError
from story2vec.files.text import read_text


class _NothingOutside(etree.Resolver):
    """`collect_ids=False` makes libxml2 fetch the file's DTD, whatever `load_dtd` says."""

    def resolve(self, url: str, public_id: str, context: object) -> object:
        return self.resolve_string("", context)


def read_xml(path: str | os.PathLike[str]) -> etree._Element:
    """The root element, without comments and processing instructions.

    Entities that the file defines itself are expanded, up to libxml2's limit. An outside entity is an error.
    """
    parser = etree.XMLParser(
        encoding="utf-8",  # editors change a file's encoding and leave its declaration as it was
        resolve_entities="internal",
        no_network=True,
        load_dtd=False,
        collect_ids=False,  # a repeated xml:id is no reason to refuse a play
        remove_comments=True,
        remove_pis=True,
    )
    parser.resolvers.add(_NothingOutside())
    try:
        return etree.fromstring(read_text(path).strip().encode(), parser)
    except etree.XMLSyntaxError as error:
        raise FileError(path, f"its XML is broken or cut off ({error.msg}). Export it again.") from error
