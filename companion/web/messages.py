"""What a phone may send. Each message names itself, so that one that comes twice counts once."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

MOST_POINTS, MOST_TYPED = 300, 4000
Name = Annotated[str, Field(max_length=200)]
Millimetres = Annotated[float, Field(ge=-100_000, le=100_000)]


class _Message(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, allow_inf_nan=False)

    id: Name
    version: int
    """Of the scene or the page that it answers."""


class _InGame(_Message):
    game: int


class Chose(_InGame):
    kind: Literal["choose"]
    choice: Name


class Touched(_InGame):
    kind: Literal["touch"]
    held: int | None
    path: Annotated[list[tuple[Millimetres, Millimetres]], Field(min_length=1, max_length=MOST_POINTS)]
    lifted: bool
    tap: bool


class Crossed(_InGame):
    """A change to a sheet."""

    kind: Literal["set"]
    tag: int
    field: Name
    value: int


class Used(_Message):
    """A control on a page outside the game, such as the shop."""

    kind: Literal["page"]
    control: Name
    value: Annotated[str, Field(max_length=MOST_TYPED)] = ""


Message = Annotated[Chose | Touched | Crossed | Used, Field(discriminator="kind")]
MESSAGE: TypeAdapter[Message] = TypeAdapter(Message)
