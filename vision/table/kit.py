"""The kit file: which tags exist, how large they are and what they are stuck to."""

import cmath
import math
import re
import unicodedata
from collections import Counter
from difflib import get_close_matches
from functools import cached_property
from typing import Annotated, Self

import tomli_w
from pydantic import AfterValidator, AliasChoices, Field, model_validator

from vision.inputs import Typed
from vision.tags.codes import black_cells, dictionary_name

KIT_VERSION = 2
MAX_TAGS = 1000
ROLES = (
    *("counter", "car", "cruiser", "missile", "mine", "racer", "vector"),
    *("model", "figure", "twin", "skirt", "card", "target", "token", "board corner"),
    *("strip", "flip trap", "flame trap", "explosion trap", "shock trap", "bay", "house", "bumpers"),
)


def _role(typed: str) -> str:
    """Any word may be a new game's role, but a near miss would keep its piece out of play unnoticed."""
    role = " ".join(re.split(r"[\s_-]+", unicodedata.normalize("NFKC", typed).lower()))
    if role not in ROLES and (near := get_close_matches(role, ROLES, 1, 0.8)):
        raise ValueError(f"no game uses a {typed!r}; did you mean {near[0]}?")
    return role


def _colour(typed: str) -> str:
    if typed and not re.fullmatch(r"#?[0-9a-fA-F]{6}", typed):
        raise ValueError(f'{typed[:40]!r} is not six hex digits, such as "#f0554b"')
    return typed and f"#{typed.lower().removeprefix('#')}"


TagId = Annotated[int, Field(ge=0)]
Size = Annotated[float, Field(gt=0, le=2000)]
Height = Annotated[float, Field(ge=0, le=1000)]
Colour = Annotated[str, AfterValidator(_colour)]


class Anchor(Typed):
    """A tag that lies still on the table and fixes the table's frame."""

    id: TagId
    size_mm: Size
    at_mm: tuple[float, float] | None = None
    heading_deg: float = 90


class Piece(Typed):
    id: TagId
    size_mm: Size
    height_mm: Height = 0
    offset_mm: tuple[float, float] = (0, 0)
    """From the piece's centre to the tag's: forward, then to the piece's left."""
    name: str = ""
    role: Annotated[str, AfterValidator(_role)] = "counter"
    base_mm: Size = 40
    colour: Annotated[Colour, Field(validation_alias=AliasChoices("colour", "color"))] = ""

    @property
    def label(self) -> str:
        return self.name or f"Tag {self.id}"

    def offset_at(self, heading_deg: float) -> complex:
        """The tag's offset along the table's axes, as x + yj."""
        return complex(*self.offset_mm) * cmath.rect(1, math.radians(heading_deg))


class Ruler(Typed):
    name: str
    first_id: TagId
    segments: Annotated[int, Field(ge=1, le=MAX_TAGS)]
    pitch_mm: Size
    click_deg: Annotated[float, Field(gt=0, le=90)] = 22.5
    size_mm: Size
    height_mm: Height = 0
    tag_turn_deg: Annotated[float, Field(ge=-360, le=360)] = 0
    """How far each tag is turned anticlockwise from the way that its segment runs."""
    tags_printed_on: bool = False
    """A tag that is printed on its segment shows just which way that runs, however loose the hinges are."""

    @property
    def ids(self) -> range:
        return range(self.first_id, self.first_id + self.segments)


class Kit(Typed):
    version: int = KIT_VERSION
    dictionary: Annotated[str, AfterValidator(dictionary_name)]
    anchor: tuple[Anchor, ...] = ()
    piece: tuple[Piece, ...] = ()
    ruler: tuple[Ruler, ...] = ()

    @model_validator(mode="after")
    def _check_ids(self) -> Self:
        count = len(self.anchor) + len(self.piece) + sum(ruler.segments for ruler in self.ruler)
        if count > MAX_TAGS:
            raise ValueError(f"the kit has {count:,} tags; the most is {MAX_TAGS:,}")
        if not self.anchor:
            raise ValueError("the kit has no [[anchor]], so nothing fixes where the table is")
        ids = Counter([a.id for a in self.anchor] + [p.id for p in self.piece])
        ids.update(tag for ruler in self.ruler for tag in ruler.ids)
        tag, uses = ids.most_common(1)[0]
        if uses > 1:
            raise ValueError(f"id {tag} is used twice")
        for name, uses in Counter(ruler.name for ruler in self.ruler).items():
            if uses > 1:
                raise ValueError(f"ruler, name: two are called {name!r}")
        known = len(black_cells(self.dictionary))
        if max(ids) >= known:
            raise ValueError(f"id {max(ids)} is not in {self.dictionary}, whose ids end at {known - 1}")
        return self

    @cached_property
    def tags(self) -> dict[int, tuple[float, float]]:
        """The size and height of every tag, by id."""
        return (
            {a.id: (a.size_mm, 0.0) for a in self.anchor}
            | {p.id: (p.size_mm, p.height_mm) for p in self.piece}
            | {tag: (r.size_mm, r.height_mm) for r in self.ruler for tag in r.ids}
        )

    @cached_property
    def pieces(self) -> dict[int, Piece]:
        return {piece.id: piece for piece in self.piece}

    @cached_property
    def owners(self) -> dict[int, int]:
        """For each piece's tag, the id of the piece that it is on.

        A `twin` is another tag on the last piece before it that is no twin. Any other tag is its own piece.
        """
        owners: dict[int, int] = {}
        owner = None
        for piece in self.piece:
            if piece.role != "twin" or owner is None:
                owner = piece.id
            owners[piece.id] = owner
        return owners

    @cached_property
    def twins(self) -> dict[int, tuple[Piece, ...]]:
        """The other tags of each piece that has several, by that piece's id."""
        twins: dict[int, tuple[Piece, ...]] = {}
        for tag, owner in self.owners.items():
            if tag != owner:
                twins[owner] = (*twins.get(owner, ()), self.pieces[tag])
        return twins

    def with_role(self, role: str) -> list[Piece]:
        return [piece for piece in self.piece if piece.role == role]

    def counters(self, role: str) -> list[Piece]:
        """The pieces that have a role, or if there are none, the plain counters."""
        return self.with_role(role) or self.with_role("counter")

    def with_height(self, tag: int, height_mm: float) -> "Kit":
        data = self.model_dump()
        for piece in data["piece"]:
            if piece["id"] == tag:
                piece["height_mm"] = height_mm
        return Kit.model_validate(data)

    def to_toml(self) -> bytes:
        """One `[[table]]` a tag, which is easier to edit than TOML's inline form."""
        blocks = [tomli_w.dumps({"version": KIT_VERSION, "dictionary": self.dictionary})]
        for kind in ("anchor", "piece", "ruler"):
            for item in getattr(self, kind):
                keys = tomli_w.dumps(item.model_dump(exclude_none=True), indent=0)
                blocks.append(
                    f"[[{kind}]]\n" + keys.replace("[\n", "[").replace(",\n]", "]").replace(",\n", ", ")
                )
        return "\n".join(blocks).encode()
