"""The --share option of `play` and `tour`."""

from typing import TYPE_CHECKING, Annotated

import typer

from companion.cli.output import emit
from hw.network import Listening, parse_listening
from vision.inputs import InputError

if TYPE_CHECKING:
    from companion.play.station import Station

Share = Annotated[
    str | None,
    typer.Option(
        "--share", metavar="[HOST:]PORT", help="Serve the phone and TV pages. Port 0 takes a free one."
    ),
]


def address_of(typed: str | None) -> Listening | None:
    try:
        return None if typed is None else parse_listening(typed)
    except ValueError as error:
        raise InputError(f"--share {typed}: {error}") from None


def share(station: "Station", address: Listening | None, as_json: bool, must: bool) -> None:
    """Lets the station share, and starts if the flag or the settings say so.

    If the flag's port cannot be had and it `must` be, that ends the command. Otherwise play goes on without.
    """
    from companion import web

    def announce(table: str, seats: list[str]) -> None:
        lines = [f"The table: {table}", *(f"Seat {number}: {url}" for number, url in enumerate(seats, 1))]
        emit(as_json, {"table": table, "seats": seats}, "\n".join(lines))

    web.attach(station)
    station.sharing.address = address
    if address:
        station.sharing.on_game = announce
    if address and must:
        station.sharing.start()
    else:
        station.queue.attempt(station.sharing.start)
