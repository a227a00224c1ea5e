"""The address of a camera on the network, as a person types it."""

import re
from dataclasses import dataclass, field
from urllib.parse import quote, unquote

from hw.camera import CameraError

USUAL_PORTS = {"http": 80, "rtsp": 554}
EXAMPLE = "http://192.168.1.23:8080/video"
SCHEME = re.compile(r"([a-z][a-z0-9+]+)(?::?//|:/)", re.IGNORECASE)
PLACE = re.compile(
    r"(?P<host>[\w-]{1,63}(?:\.[\w-]{1,63})*|\[[0-9a-fA-F:.]+\])(?::(?P<port>[^/?#]*))?(?P<path>[/?#].*)?",
    re.ASCII,
)
STARTS_WITH_HOST = re.compile(r"(?:localhost|[\w-]+(?:\.[\w-]+)+)(?::\d+)?(?:[/?#]|$)")
LIKE_AN_ADDRESS = re.compile(
    r"[a-z][a-z0-9+]+:/|(?:http|rtsp)//|[^/:]+:.*@|\d+(?:\.\d+){3}(?:[:/]|$)|[\w.-]{2,}:\d+(?:/|$)",
    re.IGNORECASE,
)


def looks_like_address(text: str) -> bool:
    """True of a mistyped one too, so that it is not shown whole as a file that is missing."""
    return bool(LIKE_AN_ADDRESS.match(text.strip()))


@dataclass(frozen=True)
class Address:
    """As text it has no password. Some cameras take one in the path, so that shows only if it is plain."""

    scheme: str
    host: str
    port: int
    path: str = field(repr=False)
    user: str = field(default="", repr=False)
    password: str = field(default="", repr=False)

    def __str__(self) -> str:
        plain = re.fullmatch(r"([\w/.-]*)(\?.*)?", self.path)
        return f"{self.scheme}://{self.place}{plain[1] if plain else '/...'}"

    @property
    def place(self) -> str:
        return f"{self.host}:{self.port}"

    @property
    def url(self) -> str:
        """What to ask for, with no name or password before the host."""
        return f"{self.scheme}://{self.place}{self.path}"

    @property
    def has_login(self) -> bool:
        return bool(self.user or self.password)

    @property
    def url_with_login(self) -> str:
        login = f"{quote(self.user, safe='')}:{quote(self.password, safe='')}@" if self.has_login else ""
        return f"{self.scheme}://{login}{self.place}{self.path}"


def parse_address(typed: str) -> Address:
    """`http://` may be left out, and a password needs no escapes. No complaint repeats what was typed."""
    rest = typed.strip()
    scheme = "http"
    if found := SCHEME.match(rest):
        scheme = found[1].lower()
        rest = rest[found.end() :]
    if scheme not in USUAL_PORTS:
        raise CameraError("a camera's address must start with http:// or rtsp://")
    login, _, place = ("", "", rest) if STARTS_WITH_HOST.match(rest) else rest.rpartition("@")
    if re.search(r"\s", place):
        raise CameraError("a camera's address cannot have a space in it")
    if not (login.isprintable() and place.isprintable() and (parts := PLACE.fullmatch(place))):
        raise CameraError(f"that is not a camera's address; one looks like {EXAMPLE}")
    user, _, password = login.partition(":")
    path = quote((parts["path"] or "").partition("#")[0], safe="/?&=%:;,@+$!*'()[]")
    port = _port(parts["port"]) if parts["port"] else USUAL_PORTS[scheme]
    return Address(scheme, _host(parts["host"]), port, path, unquote(user), unquote(password))


def _host(typed: str) -> str:
    """Left to itself, the system takes 192.168.1 for 192.168.0.1, and 010 for 8."""
    numbers = typed.split(".")
    if not all(number.isdecimal() for number in numbers):
        return typed.lower()
    if len(numbers) != 4 or max(map(int, numbers)) > 255:
        raise CameraError("a camera's IP address is four numbers up to 255, such as 192.168.1.23")
    return ".".join(str(int(number)) for number in numbers)


def _port(typed: str) -> int:
    if not (re.fullmatch(r"[0-9]{1,5}", typed) and 0 < int(typed) <= 65535):
        raise CameraError("the port in a camera's address, after the colon, is a number from 1 to 65535")
    return int(typed)
