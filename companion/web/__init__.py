"""The pages for phones, a TV and a projector. Like the panel, they draw the presenter's scenes."""

from companion.play.station import Station
from companion.play.station.sharing import Server
from hw.network import Listening


def attach(station: Station) -> None:
    """Lets a station share. Nothing is loaded, and no port listens, until it does."""

    def open_server(address: Listening) -> Server:
        from companion.web.service import WebService

        return WebService(station, address)

    station.sharing.open_server = open_server
