"""Tiles, the cards that are found on them, and Quests."""

from collections import Counter
from typing import Annotated

from attrs import Factory, frozen

from tabletop_engine.core import (
    MAX_NUMBER,
    Card,
    Condition,
    Count,
    Described,
    Range,
    Ref,
    Signed,
    a_or_an,
    counted,
    describe,
    listed,
    paragraph,
)

from .terms import REGULAR_DOOR, Bonus, Do, RoomId, no_bonus
from .words import all_of, changes, named, names, provided, steps, when


@frozen(kw_only=True)
class Tile(Card):
    drawing: str
    """See `queries.shapes.shape_of`."""

    @property
    def text(self) -> str:
        marks = Counter(self.drawing)
        kinds = {
            ".": "floor",
            "^": "raised",
            "=": "stair",
            "x": "Exit",
            "b": "bridge",
            "g": "goal",
            "~": "chasm",
        }
        squares = listed(
            counted(marks[m], f"{kind} square") for m, kind in kinds.items() if marks[m]
        )
        places = counted(marks["+"] // 2, "place")
        return paragraph(f"a tile of {squares or 'no squares'}, with {places} for an Archway")


@frozen
class Feature(Described):
    """A mark on one square of a custom room, such as a barrel, a lever or a secret door."""

    id: str
    square: tuple[Signed, Signed]
    blocks: bool = False
    hidden: bool = False
    """Found by Searching the room. On an Archway's square, it hides that Archway."""
    do: Do = ()
    """Happens once, to an adjacent Accursed who operates it."""

    @property
    def text(self) -> str:
        (x, y), hidden = self.square, "hidden " * self.hidden
        stands = "blocks" if self.blocks else "is on"
        mark = f"{a_or_an(hidden + describe(self.id))} {stands} square {x}, {y}"
        return mark + when("; if you operate it", self.do)


@frozen(kw_only=True)
class DungeonCard(Card):
    tile: Annotated[str, Ref("tiles")] = ""
    exits: Count = 1
    skull: bool = False
    quest_room: bool = False
    objective: bool = False
    """It must be found, like a Quest Room, but is Explored like any other card."""
    chest: bool = False
    blank: bool = False
    """The tile is laid blank side up."""
    door: Annotated[str, Ref("doors")] = REGULAR_DOOR
    features: tuple[Feature, ...] = ()
    do: Do = ()

    @property
    def text(self) -> str:
        tile = f"the {named(self.tile)} tile" if self.tile else "the room as it is drawn"
        return paragraph(
            f"lay {tile}{' blank side up' * self.blank}, with {counted(self.exits, 'Exit')}",
            provided(self.door != REGULAR_DOOR, f"each Door is {a_or_an(named(self.door))}"),
            provided(self.skull, "it bears a skull"),
            provided(self.quest_room, "it is a Quest Room"),
            provided(self.objective, "it is an Objective"),
            provided(self.chest, "it holds a Chest"),
            *(each.text for each in self.features),
            when("once it is laid", self.do),
        )

    @property
    def must_be_found(self) -> bool:
        return self.quest_room or self.objective


@frozen(kw_only=True)
class Door(Card):
    opens_on: Annotated[int, Range(-MAX_NUMBER, 6)] = 1
    """The d6 result that opens it. A failure ends the move."""
    do: Do = ()

    @property
    def text(self) -> str:
        opens = (
            f"it opens on a roll of {self.opens_on}+" if self.opens_on > 1 else "it opens freely"
        )
        return paragraph(opens, when("when you open it", self.do))


@frozen(kw_only=True)
class Fixture(Card):
    """An Event, an Environment card or a site. One that `stays` lies on its tile until cleared."""

    do: Do = ()
    stays: bool = False
    each_round: Do = ()
    """Acts on each Accursed on its tile, in the Events stage."""
    search: Do = ()
    carried: bool = False
    """A Search picks it up."""
    light: bool = False

    @property
    def text(self) -> str:
        return (
            paragraph(
                provided(self.do, steps(self.do)),
                provided(self.stays, "it stays on its tile"),
                provided(self.light, "it lights its tile"),
                when("each Round, for each Accursed there", self.each_round),
                when("if you Search it", self.search),
                provided(self.carried, "a Search picks it up"),
            )
            or "Nothing happens."
        )


@frozen(kw_only=True)
class Quest(Card):
    room: RoomId = ""
    number: Annotated[int, Range(0, 6)] = 0
    """Its d6 result among the Quests of its room, or 0 if it is never drawn at random."""
    prologue: str
    epilogue: str
    entrance: Annotated[str, Ref("tiles")] = "stairway_down"
    halves: tuple[Count, Count] = (0, 0)
    """How many random Dungeon cards each half holds."""
    first_half: tuple[RoomId, ...] = ()
    second_half: tuple[RoomId, ...] = ()
    """Set cards, besides `room`."""
    drawing: str = ""
    """A fixed map in place of the deck: see `queries.shapes.drawn_rooms`."""
    rooms: tuple[RoomId, ...] = ()
    """The card for each numbered room of the drawing."""
    objective: tuple[Condition, ...]
    escape: bool = True
    round_limit: Count = 0
    bonus: Bonus = Factory(no_bonus)
    """A rule of the Quest, which changes every Accursed's values."""
    on_reveal: Do = ()
    each_round: Do = ()
    """Happens in each Events stage once the Quest Room is revealed."""
    reward: Do
    custom: bool = False

    @property
    def text(self) -> str:
        halves = [
            listed([counted(number, "random card"), *map(named, cards)])
            for number, cards in zip(self.halves, (self.first_half, self.second_half), strict=True)
        ]
        deck = f"the First Half has {halves[0]}, and the Second Half has {halves[1]}"
        return paragraph(
            provided(self.custom, "a custom dungeon"),
            provided(self.room, f"its Quest Room is the {named(self.room)}"),
            provided(self.number, f"it is drawn on a roll of {self.number}"),
            "its map is drawn" if self.drawing else f"start on the {named(self.entrance)}",
            provided(not self.drawing, deck),
            provided(self.rooms, f"its rooms are {names(self.rooms)}"),
            f"to win, {all_of(self.objective)}",
            provided(self.round_limit, f"it fails after {counted(self.round_limit, 'Round')}"),
            provided(not self.escape, "nobody can escape"),
            provided(self.bonus, f"each Accursed has {changes(self.bonus)}"),
            when("when the Quest Room is found", self.on_reveal),
            when("each Round after that", self.each_round),
            when("as a Reward", self.reward),
        )

    @property
    def in_the_box(self) -> int:
        return int(not self.custom)

    @property
    def set_cards(self) -> tuple[str, ...]:
        return (*self.first_half, *self.second_half, *self.rooms, *filter(None, [self.room]))
