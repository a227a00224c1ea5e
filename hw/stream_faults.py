"""What to tell people when a camera on the network fails. The cause comes first, as lines are cut short."""

import errno
import socket

from hw.address import Address
from hw.camera import CameraError

WAIT_S = 5.0
"""How long a camera may take to answer, and then to send each picture."""


def fault(address: Address, cause: str) -> CameraError:
    return CameraError(f"the camera at {address.place} {cause}")


def stalled(address: Address) -> CameraError:
    return fault(address, "has stalled, and sends no pictures; keep its app open and its screen on")


def unreachable(address: Address, error: OSError) -> CameraError:
    if isinstance(error, ConnectionRefusedError):
        return fault(address, "refused the connection; start the stream in its app, and check the port")
    if isinstance(error, ConnectionError):
        return fault(address, "hung up without an answer; check the address in its app")
    if isinstance(error, socket.gaierror):
        return fault(address, "has a name that cannot be found; use the numbers that its app shows")
    if error.errno == errno.ENETUNREACH:
        return fault(address, "is on no network that the umpire has; join both to the same Wi-Fi")
    if isinstance(error, TimeoutError) or error.errno == errno.EHOSTUNREACH:
        return fault(address, "does not answer; check that it is awake, and on the same Wi-Fi")
    return fault(address, f"cannot be reached ({error.strerror or type(error).__name__})")


def refused(address: Address, status: int) -> CameraError:
    """HTTP and RTSP number their refusals alike."""
    if status in (401, 403) and address.has_login:
        return fault(address, "refused the name or password; check them in its app")
    if status in (401, 403):
        return fault(address, f"wants a password; type {address.scheme}://NAME:PASSWORD@ before its numbers")
    if status == 404:
        hint = "IP Webcam's is at /video" if address.scheme == "http" else "check the address in its app"
        return fault(address, f"has no stream at that path (error 404); {hint}")
    return fault(address, f"answered with error {status}; close any other viewer, and restart its app")


def wrong_protocol(address: Address) -> CameraError:
    other = "rtsp" if address.scheme == "http" else "http"
    return fault(address, f"does not speak {address.scheme.upper()}; check the port, or try {other}://")
