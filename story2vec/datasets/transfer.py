"""The bytes at a web address: with retries after a transient fault, and the cause named after any other."""

import math
import time
from http import HTTPStatus
from typing import IO

import requests
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from story2vec.errors import Story2VecError
from story2vec.progress import log

PAUSES = (1, 2, 4)
"""Seconds before each further try, unless the server asks for longer."""
MAX_PAUSE = 300
TIMEOUT_SECONDS = 30
CHUNK_BYTES = 1 << 16
TRANSIENT_STATUSES = {408, 429, 500, 502, 503, 504}


def receive(url: str, file: IO[bytes], *, needs_length: bool) -> None:
    """Write the whole body to the file and rewind it, or raise `Story2VecError` with the cause.

    With `needs_length`, refuse a body that ends only by the connection closing, since that hides a cut.
    """
    if not _is_web_address(url):
        raise Story2VecError("that is not a web address. Start the mirror with https:// or http://.")
    pauses = iter(PAUSES)
    while True:
        try:
            return _receive_once(url, file, needs_length)
        except (OSError, ValueError) as error:
            cause, advice = _diagnose(error)
            asked, pause = _retry_after(error), next(pauses, None)
            if asked > MAX_PAUSE:
                raise Story2VecError(f"{cause}, and asks to wait {math.ceil(asked / 60):,} minutes.") from error
            if pause is None or not (asked or _is_transient(error)):
                raise Story2VecError(f"{cause}. {advice}") from error
            log.warning("Trying again in %.0f s, because %s.", max(asked, pause), cause)
            time.sleep(max(asked, pause))


def _is_web_address(url: str) -> bool:
    try:
        requests.Request("GET", url).prepare()
    except ValueError:
        return False
    return url.lower().startswith(("https://", "http://"))


def _receive_once(url: str, file: IO[bytes], needs_length: bool) -> None:
    file.seek(0)
    file.truncate()
    with requests.get(url, stream=True, timeout=TIMEOUT_SECONDS) as response:
        response.raise_for_status()
        if needs_length and response.raw.length_remaining is None and not response.raw.chunked:
            raise UnknownLengthError
        for chunk in response.iter_content(CHUNK_BYTES):
            file.write(chunk)
    file.seek(0)


class UnknownLengthError(OSError):
    """A response with neither a length nor chunks."""


def _retry_after(error: Exception) -> float:
    """The seconds that the server asks us to wait, given as a number or a date, or else 0."""
    if not isinstance(error, requests.HTTPError) or error.response is None:
        return 0
    try:
        return Retry(retry_after_max=2**31).get_retry_after(error.response.raw) or 0
    except InvalidHeader:
        return 0


def _is_transient(error: Exception) -> bool:
    match error:
        case requests.HTTPError(response=requests.Response(status_code=status)):
            return status in TRANSIENT_STATUSES
        case requests.exceptions.ProxyError():
            return False
        case requests.exceptions.SSLError():
            return "EOF" in str(error)  # The connection dropped during the handshake.
    return isinstance(error, requests.ConnectionError | requests.Timeout | requests.exceptions.ChunkedEncodingError)


def _diagnose(error: Exception) -> tuple[str, str]:
    """The cause and the way out. The error's own text is never shown, since it may hold a password."""
    errors, text = requests.exceptions, str(error)
    proxy_advice = "Check HTTPS_PROXY and HTTP_PROXY."
    if "CERTIFICATE_VERIFY_FAILED" in text:
        advice = "If your network has its own authority, point REQUESTS_CA_BUNDLE at that authority's certificate."
        return "the server's certificate could not be verified", advice
    if "TLS CA certificate bundle" in text or "NO_CERTIFICATE_OR_CRL_FOUND" in text:
        return "the file of trusted certificates cannot be read", "Check REQUESTS_CA_BUNDLE and CURL_CA_BUNDLE."
    match error:
        case requests.HTTPError(response=requests.Response(status_code=HTTPStatus.PROXY_AUTHENTICATION_REQUIRED)):
            return "the proxy wants a user name and password", proxy_advice
        case requests.HTTPError(response=requests.Response(status_code=status)):
            return f"the server answered {status}", "Try later, or give a mirror."
        case errors.ProxyError() if "failed: 407" in text:
            return "the proxy wants a user name and password", proxy_advice
        case errors.ProxyError() if "Tunnel connection failed" in text:
            return "the proxy would not connect to the server", "Ask for the site to be allowed, or give a mirror."
        case errors.ProxyError():
            return "the proxy did not answer", proxy_advice
        case errors.SSLError():
            return "no secure connection could be made", "Check that the server speaks HTTPS, or give a mirror."
        case requests.ConnectionError() | requests.Timeout():
            return "the server did not answer", "Check the connection, or give a mirror."
        case requests.TooManyRedirects():
            return "the server redirects without end", "Check the connection, or give a mirror."
        case UnknownLengthError():
            return "the server does not give its length, so it may be cut off", "Give another mirror."
        case ValueError():  # Our own address has been checked.
            return "the proxy's address is not one that we can use", proxy_advice
        case OSError(strerror=str(problem)):
            return f"it could not be saved ({problem})", "Make room, or point XDG_CACHE_HOME elsewhere."
    return "it arrived cut off or damaged", "Try again."
