"""The kit that `umpire kit` prints. Printed tags last for years: add ids, and never reassign one."""

from collections.abc import Iterable, Iterator

from vision.table.kit import Anchor, Kit, Piece, Ruler

DICTIONARY = "DICT_4X4_250"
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


def with_arena(kit: Kit) -> Kit:
    """Adds BlogBots' strip and tokens to a copy of the printed kit that lacks them."""
    pieces = [*_numbered("strip", (68, 69), 24, 32)]
    for role, (ids, colour) in ARENA_TOKENS.items():
        pieces += [piece.model_copy(update={"colour": colour}) for piece in _numbered(role, ids, 16, 38)]
    printed = kit.dictionary == DICTIONARY and any(piece.role == "token" for piece in kit.piece)
    if not printed or any(piece.id in kit.tags for piece in pieces):
        return kit
    return Kit(dictionary=kit.dictionary, anchor=kit.anchor, piece=(*kit.piece, *pieces), ruler=kit.ruler)


def completed(kit: Kit) -> Kit:
    """A kit file from an earlier release stands for today's printed kit."""
    return with_arena(with_skirts(kit))


def standard_kit() -> Kit:
    """Ids 17 and 145 are nearly all black and 70 and 124 mirror each other, so none of them is used."""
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
            *_numbered("skirt", [*range(108, 124), *range(200, 216)], 14, 40),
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
