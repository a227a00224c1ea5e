"""The kit that `umpire kit` prints. Printed tags last for years: add ids, and never reassign one."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from vision.table.kit import Anchor, Kit, Piece, Ruler

DICTIONARY = "DICT_4X4_1000"
"""Its codes differ in at least three cells up to id 398, and in only two after that. Stay below it."""
SHORTER_DICTIONARY = "DICT_4X4_250"
"""The first 250 of the same codes. Kit files of format 1 name it."""
# Another dictionary than the kit's, so that a board left on the table is never taken for pieces.
BOARD = "charuco:9x6:28:21:DICT_5X5_100"
AREA_MM = (1100.0, 580.0)
SKIRT_MM = 20.0
COLOURS = {
    "Red": "#f0554b",
    "Blue": "#4f9cf7",
    "Green": "#41c07a",
    "Yellow": "#f2cd3d",
    "Purple": "#b287f5",
    "Orange": "#f7933b",
    "Teal": "#3bcfd0",
    "Pink": "#f584bd",
}
SYMBOLS = dict(zip(COLOURS, "●★♣☾♥■✚⚑", strict=True))
"""What tells the seats apart without colour. No two are alike when turned, and none is like an arrow."""
SKIRT_IDS = (*range(108, 124), *range(200, 216))
RING_OFFSETS_MM = ((0.0, 30.0), (0.0, -30.0), (29.5, 13.0), (29.5, -13.0), (-29.5, 13.0), (-29.5, -13.0))
"""Forward and left, to the six tags round a tall model. Each lies in a corner of an 80 mm hex."""
RING_IDS = range(250, 298)
CENTRE_IDS = range(298, 314)
"""The one tag of a flat hex counter, for each model and then for each figure."""
BOARD_CORNER_IDS = range(332, 336)
THREADED_RULER = Ruler(
    name="threaded",
    first_id=314,
    segments=18,
    pitch_mm=25,
    size_mm=13,
    height_mm=1,
    tag_turn_deg=45,
    tags_printed_on=True,
)
ARENA_TOKENS = {
    "flip trap": (range(4, 7), "#b287f5"),
    "flame trap": (range(7, 10), "#f7933b"),
    "explosion trap": (range(10, 13), "#f0554b"),
    "shock trap": (range(13, 16), "#f2cd3d"),
    "bay": (range(60, 66), "#4f9cf7"),
    "house": (range(66, 67), "#c9d1db"),
    "bumpers": (range(67, 68), "#41c07a"),
}


def _coloured(
    role: str, first_id: int, size_mm: float, height_mm: float, noun: str = "", base_mm: float = 40
) -> Iterator[Piece]:
    for tag, (name, colour) in enumerate(COLOURS.items(), first_id):
        name = f"{name} {noun}".strip()
        yield Piece(
            id=tag, size_mm=size_mm, height_mm=height_mm, role=role, name=name, colour=colour, base_mm=base_mm
        )


def _numbered(role: str, ids: Iterable[int], size_mm: float, base_mm: float) -> Iterator[Piece]:
    for number, tag in enumerate(ids, 1):
        name = f"{role.capitalize()} {number}"
        yield Piece(id=tag, size_mm=size_mm, height_mm=1, role=role, name=name, base_mm=base_mm)


def with_skirts(kit: Kit) -> Kit:
    """Pairs up plain `skirt` tags, left then right: eight pairs for models, and the rest for figures."""
    skirts = {piece.id: number for number, piece in enumerate(p for p in kit.piece if p.role == "skirt")}

    def paired(piece: Piece) -> Piece:
        pair, right = divmod(skirts[piece.id], 2)
        (name, colour), role = (
            list(COLOURS.items())[pair % len(COLOURS)],
            "model" if pair < len(COLOURS) else "figure",
        )
        offset_mm = piece.offset_mm if any(piece.offset_mm) else (0.0, -SKIRT_MM if right else SKIRT_MM)
        changes = {
            "role": "twin" if right else role,
            "name": f"{name} {role}",
            "colour": colour,
            "offset_mm": offset_mm,
        }
        return Piece.model_validate(piece.model_dump() | changes)

    pieces = tuple(paired(piece) if piece.id in skirts else piece for piece in kit.piece)
    return Kit(dictionary=kit.dictionary, anchor=kit.anchor, piece=pieces, ruler=kit.ruler) if skirts else kit


def _is_a_printed_kit(kit: Kit) -> bool:
    has_tokens = any(piece.role == "token" for piece in kit.piece)
    return has_tokens and kit.dictionary in (DICTIONARY, SHORTER_DICTIONARY)


def with_arena(kit: Kit) -> Kit:
    """Adds BlogBots' strip and tokens to a copy of the printed kit that lacks them."""
    pieces = [*_numbered("strip", (68, 69), 24, 32)]
    for role, (ids, colour) in ARENA_TOKENS.items():
        pieces += [piece.model_copy(update={"colour": colour}) for piece in _numbered(role, ids, 16, 38)]
    if not _is_a_printed_kit(kit) or any(piece.id in kit.tags for piece in pieces):
        return kit
    return Kit(dictionary=kit.dictionary, anchor=kit.anchor, piece=(*kit.piece, *pieces), ruler=kit.ruler)


def _other_bases(piece: Piece) -> Iterator[Piece]:
    """The tags of a skirted piece's ring base and flat counter. Whichever is on the table is that piece."""
    if piece.id not in SKIRT_IDS[::2]:
        return
    place = SKIRT_IDS.index(piece.id) // 2
    ring = RING_IDS[place * len(RING_OFFSETS_MM) :]
    for tag, offset_mm in [*zip(ring, RING_OFFSETS_MM, strict=False), (CENTRE_IDS[place], (0.0, 0.0))]:
        name, colour = piece.name, piece.colour
        yield Piece(
            id=tag, size_mm=14, height_mm=1, offset_mm=offset_mm, role="twin", name=name, colour=colour
        )


def with_longer_dictionary(kit: Kit) -> Kit:
    """Adds all that is printed with ids past 249: more bases, the threaded ruler and a board's corners."""
    has_the_name = any(ruler.name == THREADED_RULER.name for ruler in kit.ruler)
    if not _is_a_printed_kit(kit) or max(kit.tags) >= RING_IDS[0] or has_the_name:
        return kit
    pieces: list[Piece] = []
    for owner, tags in groupby(kit.piece, lambda piece: kit.owners[piece.id]):
        pieces += [*tags, *_other_bases(kit.pieces[owner])]
    pieces += _numbered("board corner", BOARD_CORNER_IDS, 20, 28)
    rulers = (*kit.ruler, THREADED_RULER)
    return Kit(dictionary=DICTIONARY, anchor=kit.anchor, piece=tuple(pieces), ruler=rulers)


def completed(kit: Kit) -> Kit:
    """A kit file from an earlier release stands for today's printed kit."""
    return with_longer_dictionary(with_arena(with_skirts(kit)))


def standard_kit() -> Kit:
    """Ids 17 and 145 are nearly all black and 70 and 124 mirror each other, so none of them is used.

    The card rulers and the blue LEGO ruler are no longer printed, but those that people have still read.
    """
    width, depth = AREA_MM
    corners = [(0.0, 0.0), (width, 0.0), (width, depth), (0.0, depth)]
    kit = Kit(
        dictionary=DICTIONARY,
        anchor=tuple(Anchor(id=tag, size_mm=60, at_mm=at) for tag, at in enumerate(corners)),
        piece=(
            *_coloured("counter", 20, 20, 1),
            *_coloured("car", 28, 16, 1, "car"),
            *_coloured("cruiser", 36, 16, 1, "cruiser"),
            *_numbered("missile", range(44, 60), 14, 26),
            *_numbered("mine", range(72, 92), 14, 26),
            *_coloured("racer", 92, 14, 1, "racer", 20),
            *_coloured("vector", 100, 14, 1, "vector", 28),
            *_numbered("skirt", SKIRT_IDS, 14, 40),
            *_numbered("card", range(216, 228), 30, 89),
            *_coloured("target", 228, 16, 1, "target"),
            *_numbered("token", range(236, 250), 16, 30),
        ),
        ruler=(
            Ruler(name="red", first_id=126, segments=18, pitch_mm=40, size_mm=16, height_mm=10),
            Ruler(name="blue", first_id=146, segments=18, pitch_mm=40, size_mm=16, height_mm=10),
            Ruler(name="red card", first_id=164, segments=18, pitch_mm=25, size_mm=14, height_mm=1),
            Ruler(name="blue card", first_id=182, segments=18, pitch_mm=25, size_mm=14, height_mm=1),
        ),
    )
    return completed(kit)
