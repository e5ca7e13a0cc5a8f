"""XML from strangers: nothing outside the file is ever loaded."""

import os

from lxml import etree

from story2vec.errors import FileError
from story2vec.files.text import read_text


def read_xml(path: str | os.PathLike[str]) -> etree._Element:
    """The root element, without comments and processing instructions.

    Entities that the file defines itself are expanded, up to libxml2's limit. An outside entity is an error.
    """
    parser = etree.XMLParser(
        encoding="utf-8",  # editors change a file's encoding and leave its declaration as it was
        resolve_entities="internal",
        no_network=True,
        load_dtd=False,
        collect_ids=False,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        return etree.fromstring(read_text(path).strip().encode(), parser)
    except etree.XMLSyntaxError as error:
        raise FileError(path, f"its XML is broken or cut off ({error.msg}). Export it again.") from error
