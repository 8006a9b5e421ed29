"""Everything on the table."""

from typing import Final, Literal

from attrs import Factory, define, frozen

from tabletop_engine.core import (
    Deck,
    GameState,
    Scope,
    Zone,
    add_to_highest,
    only,
    successes,
)

from .cards import MONASTERY, RELIC, Content, Purpose
from .options import Options

TEAM: Final = 0
"""The seat that speaks for the heroes together."""


@define
class Hero:
    """A hero's seat. Between a death and the replacement, `sheet` and `location` are empty."""

    seat: int
    deck: Deck
    sheet: str = ""
    location: str = ""
    grace: int = 0
    secrecy: int = 0
    powers: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    """Basic items, artifacts and any relic."""
    locked: tuple[str, ...] = ()
    own_cards: tuple[str, ...] = ()
    """All the powers that this hero was set up with, learned or not."""
    saved_dice: tuple[int, ...] = ()
    foretold: int = 0
    """The Necromancer's next movement roll, if this hero has fixed it."""
    waiting: bool = True
    """Yet to take a turn this round."""
    loses_turn: bool = False
    replacement: bool = False
    newcomer: bool = False
    """Appeared this round, and so does nothing yet."""


@frozen
class Active:
    """An activated power's owner, and its target: a hero, a location, or nothing."""

    seat: int
    target: str
    blight: str = ""
    """With a location, one counter there. With no target, the whole type."""


@frozen
class Mark:
    """One blight counter that a hero has weakened, or ignores this turn."""

    effect: Literal["weakened", "ignored"]
    seat: int
    location: str
    blight: str


@define
class Turn(Scope):
    seat: int
    left_monastery: bool = False
    """Whether the hero has been anywhere else this turn."""


@define
class Roll(Scope):
    seat: int
    purpose: Purpose
    target: int
    count: int
    """Before bonuses and penalties."""
    dice: tuple[int, ...] = ()
    """The natural faces; none until they are rolled."""
    first_die: int = 0
    each_die: int = 0
    highest_die: int = 0
    predicted: bool = False
    rescued: bool = False

    @property
    def values(self) -> tuple[int, ...]:
        """What the dice count as."""
        values = self.dice
        if self.each_die:
            values = tuple(face + self.each_die for face in values)
        if self.first_die:
            values = (*[face + self.first_die for face in values[:1]], *values[1:])
        return add_to_highest(values, self.highest_die) if self.highest_die else values

    def successes(self, target: int) -> int:
        return successes(self.values, target) or int(self.rescued)


@define
class Combat(Scope):
    seat: int
    monster: str = ""
    blights: tuple[str, ...] = ()
    """In an attack on blights, in place of a monster."""
    attacker: bool = False
    extra_dice: int = 0
    forgone: tuple[str, ...] = ()
    mode: Literal["", "fight", "elude"] = ""
    tactic: str = ""
    dice: tuple[int, ...] = ()
    successes: int = 0
    defense_skipped: bool = False


@define
class EventsDue(Scope):
    """How many events the hero has yet to draw."""

    count: int


@define
class Estate(Scope):
    """A dead hero's items, while they are shared out."""

    items: tuple[str, ...]


@define
class OutOfTurn(Scope):
    """What a hero does outside that hero's own turn. Only a pack that can kill then needs it."""

    seat: int


@define
class NecromancerTurn(Scope):
    roll: int = 0
    blind: bool = False


@define(kw_only=True)
class State(GameState):
    heroes: list[Hero]
    darkness: int = 0
    necromancer: str = "ruins"
    """His location."""
    round: int = 0
    blights: dict[str, tuple[str, ...]]
    stock: dict[str, int]
    undiscovered: tuple[str, ...]
    """The locations that still hide a relic."""
    stored: tuple[str, ...] = ()
    lying: dict[str, tuple[str, ...]] = Factory(dict)
    exhausted: tuple[str, ...] = ()
    """Powers and artifacts, whoever holds them."""
    active: dict[str, Active] = Factory(dict)
    marks: tuple[Mark, ...] = ()
    appeared: tuple[str, ...] = ()
    event_deck: Deck
    map_deck: Deck
    artifact_deck: Deck
    hand: Zone
    """The Necromancer player's map cards."""
    drawn_events: tuple[str, ...] = ()
    drawn_maps: tuple[str, ...] = ()
    drawn_powers: tuple[str, ...] = ()

    @property
    def hero(self) -> Hero:
        """The hero whose turn it is. Between turns there is none: `LookupError`."""
        if self.scopes and type(turn := self.scopes[0]) is Turn:
            return self.heroes[turn.seat]
        raise LookupError("it is no hero's turn")

    def named(self, sheet: str) -> Hero:
        for hero in self.heroes:
            if hero.sheet == sheet:
                return hero
        raise LookupError(f"the {sheet} is not in play")

    def heroes_at(self, location: str) -> list[Hero]:
        """Those who can act there: not a newcomer."""
        return [hero for hero in self.heroes if hero.location == location and not hero.newcomer]

    @property
    def relics_in_monastery(self) -> int:
        carried = [
            hero for hero in self.heroes if hero.location == MONASTERY and RELIC in hero.items
        ]
        return len(carried) + self.stored.count(RELIC)


def new_state(content: Content, options: Options) -> State:
    """Rulebook 3.1."""
    return State(
        heroes=[Hero(seat, Deck(f"powers_{seat}")) for seat in range(options.hero_seats)],
        blights=dict.fromkeys(content.locations, ()),
        stock=dict(content.counters),
        undiscovered=tuple(place.id for place in content.locations.values() if place.relic),
        event_deck=Deck.of("events", content.event_deck),
        map_deck=Deck.of("map", content.map_cards),
        artifact_deck=Deck.of("artifacts", content.artifacts),
        hand=Zone(only(options.hero_seats)),
    )
