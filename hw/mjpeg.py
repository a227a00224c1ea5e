"""An MJPEG stream over HTTP.

OpenCV can read one too, but it does not say why a stream fails, and it decodes every picture, wanted or not.
"""

import re
import urllib.request
from collections.abc import Generator, Iterable, Iterator
from contextlib import suppress
from http.client import HTTPException, HTTPResponse
from io import BytesIO
from threading import Event
from urllib.error import HTTPError, URLError

import numpy as np
from PIL import Image

from hw import stream_faults
from hw.address import Address
from hw.camera import Frame

CHUNK_BYTES = 1 << 18
MOST_JPEG_BYTES = 32_000_000
MOST_PIXELS = 64_000_000
START = b"\xff\xd8"
END = b"\xff\xd9"
MARKER = re.compile(rb"\xff[\xc0-\xcf\xd8-\xfe]")
"""Every marker but the restarts. Those that are not START or END are followed by their segment's length."""


def jpegs_at(address: Address, stop: Event) -> Generator[bytes, None, None]:
    """Each picture as it arrives, still compressed, until the stream ends or `stop` is set."""
    with _connect(address) as response:
        _check_kind(address, response)
        yield from split_jpegs(_chunks(address, response, stop))


def _connect(address: Address) -> HTTPResponse:
    logins = urllib.request.HTTPPasswordMgrWithDefaultRealm()
    if address.has_login:
        logins.add_password(None, f"http://{address.place}/", address.user, address.password)
    opener = urllib.request.build_opener(
        urllib.request.ProxyHandler({}),  # A proxy could not reach a phone in the same room.
        urllib.request.HTTPBasicAuthHandler(logins),
        urllib.request.HTTPDigestAuthHandler(logins),
    )
    try:
        response: HTTPResponse = opener.open(address.url, timeout=stream_faults.WAIT_S)
    except HTTPError as error:
        raise stream_faults.refused(address, error.code) from None
    except OSError as error:
        cause = error.reason if isinstance(error, URLError) and isinstance(error.reason, OSError) else error
        raise stream_faults.unreachable(address, cause) from None
    except HTTPException:
        raise stream_faults.wrong_protocol(address) from None
    except ValueError:  # Each of urllib's login handlers raises it on a challenge that is not its own.
        raise stream_faults.refused(address, 401) from None
    return response


def _check_kind(address: Address, response: HTTPResponse) -> None:
    kind = response.headers.get_content_type() if "Content-Type" in response.headers else ""
    if "html" in kind:
        found = "a web page"
    elif kind.startswith("image/") and response.length is not None:
        found = "a single picture"
    elif kind.startswith("multipart/") or "jpeg" in kind or kind in ("", "application/octet-stream"):
        return
    else:
        found = kind[:30]
    raise stream_faults.fault(address, f"sent {found}, not an MJPEG stream; IP Webcam's is at /video")


def _chunks(address: Address, response: HTTPResponse, stop: Event) -> Iterator[bytes]:
    """An app that is stopped drops the connection wherever it is, so that is an end and no fault."""
    try:
        with suppress(ConnectionError, HTTPException):
            while not stop.is_set() and (chunk := response.read1(CHUNK_BYTES)):
                yield chunk
    except OSError:
        raise stream_faults.stalled(address) from None


def split_jpegs(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """The whole JPEGs among some bytes, found by their own markers.

    So it does not matter how a server spells its boundaries, or whether it gives lengths. Segments are
    stepped over, since one may hold a thumbnail with markers of its own.
    """
    data = bytearray()
    searched = 0
    for chunk in chunks:
        data += chunk
        while found := MARKER.search(data, searched):
            marker, after = bytes(found[0]), found.end()
            if marker == START:
                del data[: after - 2]
                searched = 2
            elif not data.startswith(START):
                searched = after
            elif marker == END:
                yield bytes(data[:after])
                del data[:after]
                searched = 0
            elif after + 2 <= len(data):
                searched = after + int.from_bytes(data[after : after + 2])
            else:
                break
        else:
            searched = max(searched, len(data) - 1)
        if len(data) > MOST_JPEG_BYTES:
            data.clear()
            searched = 0


def decode(jpeg: bytes) -> Frame | None:
    """None if it is damaged. A note of rotation is ignored, since the lens did not turn."""
    try:
        with Image.open(BytesIO(jpeg), formats=["JPEG"]) as picture:
            picture.draft("L", None)
            return np.asarray(picture.convert("L")) if picture.width * picture.height <= MOST_PIXELS else None
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        return None
