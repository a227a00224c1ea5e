"""Where the screen writes files for people to take away, and looks for those that they bring."""

import os
import re
from pathlib import Path

from companion.play.userdata.folder import DataFolder
from companion.store.naming import first_free
from companion.store.typed_files import files_in

MOUNTS = (Path("/media"), Path("/run/media"))


def usb_sticks() -> list[Path]:
    """The mounted sticks. A desktop mounts them under the user's name, and the appliance directly."""
    places = (place for root in MOUNTS for pattern in ("*", "*/*") for place in sorted(root.glob(pattern)))
    return [place for place in places if os.path.ismount(place)]


def new_file(folder: DataFolder, name: str, suffix: str) -> Path:
    """A free path to write to, on a USB stick if there is one. Its name suits any file system."""
    place = next((stick for stick in usb_sticks() if os.access(stick, os.W_OK)), folder.exchange)
    stem = re.sub(r"\W+", "-", name).strip("-") or "file"
    return first_free(lambda n: place / f"{stem}-{n}{suffix}", os.path.lexists, place / f"{stem}{suffix}")


def files_brought(folder: DataFolder, suffix: str) -> list[Path]:
    """The files to import, from USB sticks and the exchange folder."""
    return [path for place in (*usb_sticks(), folder.exchange) for path in sorted(files_in(place, suffix))]
