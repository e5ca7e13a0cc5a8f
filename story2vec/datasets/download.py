"""One source onto the disk, checked."""

import codecs
import gzip
import shutil
import tarfile
import tempfile
import zlib
from pathlib import Path, PurePosixPath
from typing import IO

import pooch
import requests

from story2vec.datasets.registry import Source
from story2vec.errors import Story2VecError

MAX_UNPACKED_BYTES = 4_000_000_000
"""The largest corpus takes about a tenth of this."""
CHUNK_BYTES = 1 << 16
UNSAFE_IN_NAMES = str.maketrans("\\:", "--")


def download(source: Source, base_url: str, folder: Path) -> None:
    """Put a source's files at its target under the folder, or raise `Story2VecError`."""
    target = folder / source.target
    target.parent.mkdir(parents=True, exist_ok=True)
    url = f"{base_url}/{source.url_path}"
    with tempfile.TemporaryFile(dir=folder) as received:
        try:
            pooch.HTTPDownloader(chunk_size=CHUNK_BYTES)(url, received, None)
            received.seek(0)
            if source.is_archive:
                _unpack(received, source.path, target)
            else:
                _copy(received, source.first_word, target)
        except (OSError, ValueError, EOFError, tarfile.TarError, zlib.error) as error:
            shown = url.rpartition("@")[2]  # a mirror's URL may hold a password
            raise Story2VecError(f"could not fetch {shown}: {_reason(error)} Nothing was kept.") from error


def _copy(received: IO[bytes], first_word: str, target: Path) -> None:
    content = received.read()
    if not content.removeprefix(codecs.BOM_UTF8).lstrip(b'" \r\n').startswith(first_word.encode()):
        raise Story2VecError("the server sent something else, perhaps a login page. Check the connection.")
    target.write_bytes(content)


def _unpack(received: IO[bytes], pattern: str, target: Path) -> None:
    """Copy out the plain files that fit the pattern. Only their last names are used, so none can land elsewhere."""
    target.mkdir()
    wanted = PurePosixPath(pattern)
    with gzip.open(received) as stream, tarfile.open(fileobj=stream, mode="r|") as archive:
        unpacked = 0
        for member in archive:
            if (unpacked := unpacked + member.size) > MAX_UNPACKED_BYTES:
                raise Story2VecError(f"it unpacks to more than {MAX_UNPACKED_BYTES // 10**9} GB. Check the mirror.")
            path = PurePosixPath(member.name)
            in_place = len(path.parts) == 1 + len(wanted.parts)  # GitHub adds one folder on top
            if member.isfile() and in_place and path.match(pattern) and (content := archive.extractfile(member)):
                with (target / path.name.translate(UNSAFE_IN_NAMES)).open("wb") as file:
                    shutil.copyfileobj(content, file)
        stream.read(CHUNK_BYTES)  # gzip tests its checksum only at the very end
    if not any(target.iterdir()):
        raise Story2VecError(f"the archive holds no {pattern}. Check the mirror.")


def _reason(error: Exception) -> str:
    match error:
        case Story2VecError():
            return str(error)
        case requests.HTTPError(response=requests.Response(status_code=status)):
            return f"the server answered {status}. Try later, or give a mirror."
        case requests.ConnectionError() | requests.Timeout():
            return "the server did not answer. Check the connection, or give a mirror."
        case ValueError():
            return "that is not a web address. Start the mirror with https:// or http://."
        case OSError(strerror=str(problem)):
            return f"it could not be saved ({problem}). Make room, or point XDG_CACHE_HOME elsewhere."
    return "it arrived cut off or damaged. Try again."
