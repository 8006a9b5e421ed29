"""Everything on the table."""

from typing import Final, Literal, TypeAlias

from attrs import Factory, define, frozen

from tabletop_engine.core import (
    EVERYONE,
    Deck,
    GameState,
    Scope,
    Zone,
    only,
)

from .cards import CITY, LOOT, NIGHT, REWARD_TYPES, TERRAINS, Content
from .options import Options

FINALE: Final = 5
COMPLETE: Final = 6

Purpose: TypeAlias = Literal["confront", "battle", "evade", "finale", "plot", "event"]
Correction: TypeAlias = Literal["effects", "exchange"]


@frozen
class Attempt:
    """Successes gathered against an encounter or a Finale, and the attribute they bind to."""

    card: str
    attribute: str
    successes: int


@define
class Hero:
    seat: int
    hand: Zone
    """The rumours."""
    race: str = ""
    hero_class: str = ""
    saga: str = ""
    chapter: int = 1
    """1 to 4, then `FINALE`, then `COMPLETE`."""
    location: str = CITY
    """Empty once eliminated."""
    hp: int = 0
    max_hp: int = 0
    max_hp_change: int = 0
    """How much of `max_hp` is due to card effects."""
    ap: int = 0
    typed_ap: tuple[str, ...] = ()
    gold: int = 0
    fate: int = 0
    assets: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    granted_skills: tuple[str, ...] = ()
    """Those of `skills` that came from card effects."""
    loot: tuple[str, ...] = ()
    veiled: tuple[str, ...] = ()
    attempts: tuple[Attempt, ...] = ()
    evaded: tuple[str, ...] = ()
    enemy_tokens: tuple[str, ...] = ()
    """The Strangers that carry this hero's token."""
    hidden: bool = False
    camped: bool = False
    defeated: bool = False
    eliminated: bool = False
    dawn_hp: int = 0
    """From chapters completed, and healing bought, while defeated."""
    acted_today: bool = False
    long_rested: bool = False
    regaled_today: bool = False
    called_fate: bool = False
    gained_ap: bool = False

    @property
    def cards(self) -> tuple[str, ...]:
        """The hero's cards in play."""
        return (self.race, self.hero_class, *self.skills, *self.assets)

    @property
    def total_ap(self) -> int:
        return self.ap + len(self.typed_ap)

    @property
    def is_out(self) -> bool:
        """Whether effects pass this hero by."""
        return self.defeated or self.eliminated

    def attempt(self, card: str) -> Attempt | None:
        for attempt in self.attempts:
            if attempt.card == card:
                return attempt
        return None

    def successes(self, card: str) -> int:
        attempt = self.attempt(card)
        return attempt.successes if attempt else 0


@define
class Ancient:
    card: str
    abilities: str = ""
    location: str = ""
    """Empty until the first Finale is completed, and once defeated."""
    damage: int = 0
    plots: tuple[str, ...] = ()
    """Attached by an Assault."""
    defeated: bool = False


@define
class Turn(Scope):
    seat: int
    """The active hero."""
    acted: bool = False
    over: bool = False
    """Set when the hero whose turn it was is eliminated."""
    fresh: tuple[str, ...] = ()
    """The encounters drawn in this turn."""
    provoked: str = ""
    """Whom the hero is about to engage: an angered Stranger, or the Ancient of an Assault."""
    team: tuple[int, ...] = ()
    """The other members, clockwise."""
    invited: tuple[int, ...] = ()
    """The seat of each invitation to join for this Test or battle round."""
    idle_offers: tuple[int, ...] = ()
    """The partner of each offer that has led nowhere since anything else happened."""
    received: tuple[tuple[int, str], ...] = ()
    """Each seat that an exchange has given something, and what."""


@define
class Engagement(Scope):
    foe: str
    surprise: Literal["", "hero", "foe"] = ""
    may_hide: bool = False
    """While Stage 1 is still to come."""
    provoked: bool = False
    """Whether the foe is a Stranger just angered or an Ancient, so that nobody has Surprise."""
    teamed: bool = False
    """Whether a Team was formed for it. That lasts to its end, whoever falls."""
    in_battle: bool = False
    round: int = 0
    health: int = 0
    damage: int = 0
    hits: int = 0
    """The heroes' successes in this Skirmish, not yet applied."""
    wounds: tuple[int, ...] = ()
    """The foe's successes against each member in this Skirmish, not yet applied."""
    checking: bool = False
    """From when a Skirmish's losses are applied until the Hero Defeated Check is over."""
    one_by_one: bool = False
    """Only in a save from before a Team rolled together, for the Skirmish that it had begun."""


@define
class Roll(Scope):
    """A hero's Test. Of those that a Team makes together, the last scope is being decided on."""

    seat: int
    attribute: str
    purpose: Purpose
    against: str
    enough: int
    """The successes beyond which more would change nothing. For bots: no rule reads it."""
    dice: tuple[int, ...] = ()
    added: int = 0
    """Successes from Fate and abilities."""
    fated: bool = False
    settled: bool = False
    """Whether its result stands."""


@define
class Process(Scope):
    """Something that must finish before the limits on cards and Loot are checked."""

    name: str


@define
class Victory(Scope):
    """The abilities that follow a reward are being resolved."""

    slain: str
    """The defeated card, if it was a Stranger with the victor's Enemy token."""


@define
class Award(Scope):
    """A reward card that has been drawn for a Team and not yet given to a member."""

    card: Zone


@define
class Bundle:
    """One side of an exchange. Its rumours have left the hand; the rest is only promised."""

    seat: int
    rumours: Zone
    gold: int = 0
    things: tuple[str, ...] = ()
    """Assets and Loot tokens."""


@define
class Offer(Scope):
    given: Bundle
    taken: Bundle


@define(kw_only=True)
class State(GameState):
    layout: tuple[str, ...]
    """The 25 locations, row by row."""
    heroes: list[Hero]
    decks: dict[str, Deck]
    """By terrain and by reward type, then "night", "loot" and each Ancient's Plots."""
    day: int = 1
    first_hero: int = 0
    next_seat: int = 0
    """Where the search for the next turn starts."""
    marker_taken: bool = False
    gloom: tuple[str, ...] = ()
    flipped: tuple[str, ...] = ()
    """The locations that a card effect has ever flipped."""
    encounters: dict[str, str] = Factory(dict)
    """Each encounter on the map, and its location."""
    plots: dict[str, str] = Factory(dict)
    obstacles: dict[str, int] = Factory(dict)
    weather: str = ""
    ancients: list[Ancient] = Factory(list)
    revealed: tuple[str, ...] = ()
    """Face-up cards and tokens that are being resolved."""
    uncorrected: tuple[Correction, ...] = ()
    """Only in an older save, for the effect that it was in. See `upgrades.py`."""

    @property
    def turn(self) -> Turn | None:
        scopes = self.scopes
        return scopes[0] if scopes and type(scopes[0]) is Turn else None

    @property
    def decider(self) -> int:
        """The active hero's seat, or with none the First Hero's."""
        scopes = self.scopes
        return scopes[0].seat if scopes and type(scopes[0]) is Turn else self.first_hero

    def encounters_at(self, location: str) -> list[str]:
        found = []
        for card, place in self.encounters.items():
            if place == location:
                found.append(card)
        return found

    def plots_at(self, location: str) -> list[str]:
        return [card for card, place in self.plots.items() if place == location]

    def clockwise(self, seat: int) -> list[Hero]:
        """The heroes who are not eliminated, from `seat` on."""
        found = []
        for hero in self.heroes[seat:] + self.heroes[:seat] if seat else self.heroes:
            if not hero.eliminated:
                found.append(hero)
        return found

    def ancient(self, card: str) -> Ancient | None:
        """The Ancient in use that has this id, this Abilities card or this Plot attached."""
        for ancient in self.ancients:
            if card and (card in (ancient.card, ancient.abilities) or card in ancient.plots):
                return ancient
        return None


def new_state(content: Content, options: Options) -> State:
    wilds, middle = content.wilds, len(content.wilds) // 2
    hp, fate = content.numbers.starting_hp, content.numbers.starting_fate
    return State(
        layout=(*wilds[:middle], CITY, *wilds[middle:]),
        heroes=[
            Hero(
                seat,
                Zone(only(seat) if options.competitive else EVERYONE),
                hp=hp,
                max_hp=hp,
                fate=fate,
            )
            for seat in range(options.players)
        ],
        decks={
            name: Deck(name, [*content.pools[name]])
            for name in (*TERRAINS, *REWARD_TYPES, NIGHT, LOOT)
        },
    )
