"""Documents that are zip archives, as those of Word, Excel, LibreOffice, Fade In and Celtx are."""

import io
import os
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from story2vec.errors import FileError
from story2vec.files.text import MAX_BYTES, read_bytes


@contextmanager
def open_archive(path: str | os.PathLike[str], kind: str) -> Iterator[zipfile.ZipFile]:
    """Open a document of a `kind` such as "a Word document". A failure to read it becomes a `FileError`."""
    try:
        with zipfile.ZipFile(io.BytesIO(read_bytes(path))) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                limit = MAX_BYTES // 10**6
                raise FileError(path, f"it unpacks to over the limit of {limit} MB. Remove its pictures, or split it.")
            yield archive
    except FileError:
        raise
    except Exception as error:  # Libraries let through whatever zipfile, zlib or their own checks raise.
        raise FileError(path, f"it is damaged, encrypted or not {kind}. Save it again, with no password.") from error
