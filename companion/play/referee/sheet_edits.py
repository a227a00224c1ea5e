"""The changes that a sheet offers, so that a front end can make those and no others."""

from companion.core.designs import Figure, dials_of
from companion.core.views import Sheet


def offers_edit(sheet: Sheet, field: str, value: Figure) -> bool:
    actions = [*sheet.actions, *(track.alarm for track in sheet.tracks if track.alarm)]
    return (
        any(track.field == field and value in range(track.boxes + 1) for track in sheet.tracks)
        or any((action.field, action.value) == (field, value) for action in actions)
        or any(dial.key == field and value in dial.values for dial in dials_of(sheet.panels))
    )
