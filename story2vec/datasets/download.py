"""One source onto the disk, checked."""

import codecs
import csv
import gzip
import hashlib
import io
import shutil
import tarfile
import tempfile
import zlib
from pathlib import Path, PurePosixPath
from typing import IO

from story2vec.datasets.registry import Source
from story2vec.datasets.transfer import CHUNK_BYTES, receive
from story2vec.errors import Story2VecError

MAX_UNPACKED_BYTES = 4_000_000_000
"""The largest corpus takes about a tenth of this."""
DELIMITERS = {".csv": ",", ".tsv": "\t"}
UNSAFE_IN_NAMES = str.maketrans("\\:", "--")


def download(source: Source, base_url: str, folder: Path) -> None:
    """Put a source's files at its target under the folder, or raise `Story2VecError`."""
    target = folder / source.target
    target.parent.mkdir(parents=True, exist_ok=True)
    url = f"{base_url}/{source.url_path}"
    with tempfile.TemporaryFile(dir=folder) as received:
        try:
            receive(url, received, needs_length=not (source.is_archive or source.sha256))
            digest = _unpack(received, source.path, target) if source.is_archive else _copy(received, source, target)
            if source.sha256 and digest != source.sha256:
                raise Story2VecError("its checksum shows it to be cut off or altered. Try again, or a mirror.")
        except (Story2VecError, OSError, EOFError, csv.Error, tarfile.TarError, zlib.error) as error:
            shown = url.rpartition("@")[2]  # A mirror's URL may hold a password.
            raise Story2VecError(f"could not fetch {shown}: {_reason(error)} Nothing was kept.") from error


def _copy(received: IO[bytes], source: Source, target: Path) -> str:
    """Write a single file, and give its checksum."""
    content = received.read()
    if not content.removeprefix(codecs.BOM_UTF8).lstrip(b'" \r\n').startswith(source.first_word.encode()):
        raise Story2VecError("the server sent something else, perhaps a login page. Check the connection.")
    if len(content) < source.min_bytes or not _last_row_is_whole(content, target.suffix):
        raise EOFError
    target.write_bytes(content)
    return hashlib.sha256(content).hexdigest()


def _last_row_is_whole(content: bytes, suffix: str) -> bool:
    if suffix not in DELIMITERS or content.endswith(b"\n"):
        return True
    rows = list(csv.reader(io.StringIO(content.decode(errors="replace"), newline=""), delimiter=DELIMITERS[suffix]))
    return len(rows) > 1 and len(rows[-1]) >= len(rows[0])


def _unpack(received: IO[bytes], pattern: str, target: Path) -> str:
    """Copy out the plain files that fit the pattern, and give their checksum.

    Only their last names are used, so none can land elsewhere.
    """
    target.mkdir()
    wanted = PurePosixPath(pattern)
    with gzip.open(received) as stream, tarfile.open(fileobj=stream, mode="r|") as archive:
        unpacked = 0
        for member in archive:
            if (unpacked := unpacked + member.size) > MAX_UNPACKED_BYTES:
                raise Story2VecError(f"it unpacks to more than {MAX_UNPACKED_BYTES // 10**9} GB. Check the mirror.")
            path = PurePosixPath(member.name)
            in_place = len(path.parts) == 1 + len(wanted.parts)  # GitHub adds one folder on top.
            if member.isfile() and in_place and path.match(pattern) and (content := archive.extractfile(member)):
                with (target / path.name.translate(UNSAFE_IN_NAMES)).open("wb") as file:
                    shutil.copyfileobj(content, file)
        stream.read(CHUNK_BYTES)  # gzip tests its checksum only at the very end.
    if not any(target.iterdir()):
        raise Story2VecError(f"the archive holds no {pattern}. Check the mirror.")
    digests = sorted(hashlib.sha256(file.read_bytes()).digest() for file in target.iterdir())
    return hashlib.sha256(b"".join(digests)).hexdigest()


def _reason(error: Exception) -> str:
    match error:
        case Story2VecError():
            return str(error)
        case OSError(strerror=str(problem)):
            return f"it could not be saved ({problem}). Make room, or point XDG_CACHE_HOME elsewhere."
    return "it arrived cut off or damaged. Try again."
