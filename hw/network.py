"""This computer's place on the home network, and the address that the pages are served at."""

import os
import socket
from ipaddress import IPv4Address, ip_address
from typing import NamedTuple

EVERY_INTERFACE = "0.0.0.0"
VIRTUAL_INTERFACES = ("docker", "br-", "veth", "virbr", "vmnet", "tun", "utun", "vEthernet")


class Listening(NamedTuple):
    host: str
    port: int
    """0 stands for any that is free."""


def parse_listening(typed: str) -> Listening:
    """Reads `[HOST:]PORT`. Raises ValueError, saying what is wrong."""
    host, _, port = (part.strip() for part in typed.rpartition(":"))
    if not (port.isascii() and port.isdecimal() and len(port) < 6 and int(port) <= 65535):
        raise ValueError("expected [HOST:]PORT, with a port from 0 to 65535, such as 8642")
    host = {"": EVERY_INTERFACE, "localhost": "127.0.0.1"}.get(host.lower(), host.strip("[]"))
    try:
        return Listening(str(ip_address(host)), int(port))
    except ValueError:
        raise ValueError("its host must be one of this computer's IP addresses, or localhost") from None


def home_address() -> str | None:
    """The address that a phone on the same network can most likely reach. Nothing is sent to find it."""
    import psutil

    is_up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (name.startswith(VIRTUAL_INTERFACES), IPv4Address(each.address))
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in is_up and each.family == socket.AF_INET
    ]
    ranked = sorted(
        (is_virtual, address.is_link_local, not str(address).startswith("192.168."), str(address))
        for is_virtual, address in found
        if not (address.is_loopback or address.is_global)
    )
    return ranked[0][-1] if ranked else None


def shown_host(host: str) -> str:
    """How a URL names a server that listens at this host."""
    address = ip_address(host)
    if address.is_unspecified:
        return home_address() or "127.0.0.1"
    return f"[{host}]" if address.version == 6 else host


def trouble_listening(host: str, port: int) -> str:
    """Why a server could not have this address, if it could not. It takes no connection to find out."""
    with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as trial:
        trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
        try:
            trial.bind((host, port))
        except OSError as error:
            return (error.strerror or str(error)).lower()
    return ""
