"""A view as numbers, for learners."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from operator import attrgetter
from typing import Any, Final, NamedTuple, TypeAlias, get_args

from tabletop_engine.core import D6, Features, Lasting, Secret, Usage, find_all

from ..actions import Loss, Request, Split
from ..aliases import View
from ..cards import CARD_MOMENTS, Content, Purpose, Value
from ..state import Active, Combat, Estate, EventsDue, Mark, NecromancerTurn, Roll, State, Turn
from ..vocabulary.effects.on_cards import Activate
from ..vocabulary.effects.on_heroes import Choose, Grant

_SCALE: Final = 10
"""For tracks and other small figures that have no most."""
_FACES: Final = D6.faces
_PURPOSES: Final = get_args(Purpose)
_VALUES: Final = get_args(Value)
_STATUS: Final = ("waiting", "loses_turn", "replacement", "newcomer")
_FLAGS: Final = (
    "left_monastery", "necromancer_blind", "attacker", "fight", "elude", "defense_skipped",
    "predicted", "rescued",
)  # fmt: skip
_FIGURES: Final = (
    "events_due", "extra_dice", "successes", "target", "dice", "first_die", "each_die",
    "highest_die",
)  # fmt: skip
_ASKED: Final = (
    "grace", "secrecy", "spent", "exposure", "die", "first_share", "second_share",
    "best_of_first_share", "best_of_second_share",
)  # fmt: skip
_BOARD: Final = attrgetter("darkness", "round", "necromancer", "undiscovered", "stored")
_HERO: Final = attrgetter(
    "sheet", "location", "grace", "secrecy", "powers", "items", "saved_dice", "locked", *_STATUS
)
_TOPS: Final = attrgetter("event_deck.top", "map_deck.top", "artifact_deck.top")
_OWN_TOP: Final = attrgetter("deck.top")
_FORETOLD: Final = attrgetter("foretold")
_COMBAT: Final = attrgetter("monster", "blights", "tactic", "forgone")
_NO_COMBAT: Final = Combat(0)

_Cards: TypeAlias = tuple[str, ...]
_Actives: TypeAlias = tuple[tuple[str, Active], ...]


def encode(view: View, features: Features) -> None:
    """Most of the table is as it was at the decision before, so it is written in groups."""
    state, group = view.state, features.group
    labels, active = _labels(view.content, len(state.heroes)), tuple(state.active.items())
    group(_encode_board, labels, *_BOARD(state), tuple(state.lying.items()))
    group(_encode_blights, labels, tuple(map(state.blights.get, labels.content.locations)))
    group(_encode_places, labels, active, state.appeared)
    for hero in features.each("seat", state.heroes):
        group(_encode_hero, labels, _HERO(hero), active)
    group(_encode_foretold, *map(_FORETOLD, state.heroes))
    group(_encode_powers, labels, state.exhausted, active)
    group(_encode_effects, labels, state.lasting, state.marks, state.uses)
    group(_encode_drawn, labels, state.drawn_events, state.drawn_maps)
    group(_encode_event_discards, labels, tuple(state.event_deck.discards))
    group(_encode_map_cards, labels, tuple(state.map_deck.discards), tuple(state.hand))
    group(_encode_tops, labels, *_TOPS(state), *map(_OWN_TOP, state.heroes))
    _encode_scopes(features, labels, state)
    group(_encode_question, labels, view.about)


class _Labels(NamedTuple):
    """The content, and the labels that are not simply one of its sections."""

    content: Content
    seats: tuple[int, ...]
    items: tuple[str, ...]
    activated: tuple[str, ...]
    givers: tuple[str, ...]
    """The cards that give a lasting effect."""
    limited: tuple[str, ...]
    tactics: tuple[str, ...]
    tops: tuple[str, ...]
    """Any card of any deck."""
    topics: tuple[str, ...]
    """The words that a question can be about."""


@lru_cache(maxsize=16)
def _labels(content: Content, seats: int) -> _Labels:
    powers = content.power_cards
    cards = [*powers.values(), *content.items.values(), *content.finds.values()]
    cards += [*content.blights.values(), *content.monsters.values(), *content.events.values()]

    def having(clause: type) -> list[str]:
        return [*dict.fromkeys(card.id for card in cards if any(find_all(clause, card)))]

    items, activated = (*content.items, *content.artifacts), having(Activate)
    moments = [*filter(None, CARD_MOMENTS), "again", "free"]
    subjects = [*content.locations, *content.blights, *content.heroes, *having(Choose), *items]
    limited = (card for _, card, ability in content.all_abilities() if ability.limit)
    return _Labels(
        content=content,
        seats=tuple(range(seats)),
        items=items,
        activated=tuple(name for name, card in powers.items() if card.family or name in activated),
        givers=tuple(having(Grant)),
        limited=tuple(dict.fromkeys(limited)),
        tactics=tuple(name for name, card in powers.items() if card.tactics),
        tops=tuple(dict.fromkeys((*content.events, *content.map_cards, *powers))),
        topics=tuple(
            dict.fromkeys(
                (*moments, *subjects, "events", "map", "artifacts", "use", "give", "take")
            )
        ),
    )


def _encode_board(
    features: Features,
    labels: _Labels,
    darkness: int,
    rounds: int,
    necromancer: str,
    undiscovered: _Cards,
    stored: _Cards,
    lying: tuple[tuple[str, _Cards], ...],
) -> None:
    locations, most = labels.content.locations, labels.content.numbers.most_darkness
    features.number("darkness", darkness, most)
    features.number("round", rounds, 2 * most)
    features.one_hot("necromancer", necromancer, locations)
    features.counts("undiscovered", undiscovered, locations)
    features.counts("stored", stored, labels.items, 5)
    features.counts("lying_in", [at for at, items in lying for _ in items], locations, 5)
    features.counts("lying", [item for _, items in lying for item in items], labels.items, 5)


def _encode_blights(features: Features, labels: _Labels, by_location: tuple[_Cards, ...]) -> None:
    content = labels.content
    for _, here in zip(features.each("location", content.locations), by_location, strict=True):
        features.counts("blights", here, content.blights, content.numbers.most_blights)


def _active_on(target: str, active: _Actives) -> Sequence[str]:
    return [card for card, on in active if on.target == target] if target and active else ()


def _encode_places(features: Features, labels: _Labels, active: _Actives, appeared: _Cards) -> None:
    for location in features.each("location", labels.content.locations):
        features.counts("active_there", _active_on(location, active), labels.activated)
    features.counts("appeared", appeared, labels.content.heroes)


def _encode_hero(
    features: Features, labels: _Labels, hero: tuple[Any, ...], active: _Actives
) -> None:
    sheet, location, grace, secrecy, powers, items, saved_dice, locked, *status = hero
    features.one_hot("hero", sheet, labels.content.heroes)
    features.one_hot("location", location, labels.content.locations)
    features.number("grace", grace, _SCALE)
    features.number("secrecy", secrecy, _SCALE)
    features.counts("powers", powers, labels.content.powers)
    features.counts("items", items, labels.items, 5)
    features.counts("active_on", _active_on(sheet, active), labels.activated)
    features.counts("saved_dice", saved_dice, _FACES, 4)
    features.counts("status", compress(_STATUS, status), _STATUS)
    features.counts("locked", locked, labels.items)


def _encode_foretold(features: Features, *dice: int) -> None:
    features.counts("foretold", dice, _FACES)


def _encode_tops(features: Features, labels: _Labels, *tops: tuple[Secret, ...]) -> None:
    features.counts("on_top", [top[0].card for top in tops if top], labels.tops)


def _encode_drawn(features: Features, labels: _Labels, events: _Cards, maps: _Cards) -> None:
    features.counts("drawn_events", events, labels.content.events)
    features.counts("drawn_maps", maps, labels.content.map_cards)


def _encode_powers(
    features: Features, labels: _Labels, exhausted: _Cards, active: _Actives
) -> None:
    features.counts("exhausted", exhausted, labels.content.power_cards)
    features.counts("active", dict(active), labels.activated)
    features.counts("cancelled", [on.blight for _, on in active], labels.content.blights)


def _encode_effects(
    features: Features,
    labels: _Labels,
    lasting: tuple[Lasting, ...],
    marks: tuple[Mark, ...],
    uses: tuple[Usage, ...],
) -> None:
    features.counts("lasting", [each.on.source for each in lasting], labels.givers)
    features.counts("lasting_on", [each.on.actor for each in lasting], labels.seats)
    lowered = [each.modifier.value for each in lasting if each.modifier.add < 0]
    features.counts("lowered", lowered, _VALUES)
    for effect in features.each("effect", ("weakened", "ignored")):
        marked = [each.blight for each in marks if each.effect == effect]
        features.counts("marked", marked, labels.content.blights, 2)
    features.counts("marked_in", [each.location for each in marks], labels.content.locations)
    features.counts("marked_by", [each.seat for each in marks], labels.seats)
    features.counts("used", [each.key.split()[1] for each in uses], labels.limited)


def _encode_event_discards(features: Features, labels: _Labels, discards: _Cards) -> None:
    features.counts("event_discards", discards, labels.content.events, 3)


def _encode_map_cards(features: Features, labels: _Labels, discards: _Cards, hand: _Cards) -> None:
    features.counts("map_discards", discards, labels.content.map_cards)
    features.counts("hand", hand, labels.content.map_cards)


def _encode_scopes(features: Features, labels: _Labels, state: State) -> None:
    """Where one combat or roll lies within another, the inner one."""
    turn = combat = roll = his_turn = estate = None
    flags: dict[str, float] = {}
    figures: dict[str, float] = {}
    for scope in state.scopes:
        match scope:
            case Turn():
                turn, flags["left_monastery"] = scope, scope.left_monastery
            case EventsDue():
                figures["events_due"] = scope.count
            case Combat():
                combat = scope
            case Roll():
                roll = scope
            case NecromancerTurn():
                his_turn, flags["necromancer_blind"] = scope, scope.blind
            case Estate():
                estate = scope
    if combat:
        flags |= {"attacker": combat.attacker, "defense_skipped": combat.defense_skipped}
        flags[combat.mode] = True
        figures |= {"extra_dice": combat.extra_dice, "successes": combat.successes}
    if roll:
        flags |= {"predicted": roll.predicted, "rescued": roll.rescued}
        figures |= {"target": roll.target, "dice": roll.count, "first_die": roll.first_die}
        figures |= {"each_die": roll.each_die, "highest_die": roll.highest_die}
    features.amounts("flags", flags, _FLAGS)
    features.amounts("figures", figures, _FIGURES, _SCALE)
    seat, his_roll = turn.seat if turn else None, his_turn.roll if his_turn else None
    features.group(_encode_turn, labels, seat, his_roll, estate.items if estate else ())
    features.group(_encode_combat, labels, *_COMBAT(combat or _NO_COMBAT))
    features.one_hot("rolling", roll and roll.purpose, _PURPOSES)
    features.counts("dice", roll.dice if roll else combat.dice if combat else (), _FACES, 4)


def _encode_turn(
    features: Features, labels: _Labels, seat: int | None, his_roll: int | None, estate: _Cards
) -> None:
    features.one_hot("turn", seat, labels.seats)
    features.one_hot("necromancer_roll", his_roll, _FACES)
    features.counts("estate", estate, labels.items, 5)


def _encode_combat(
    features: Features, labels: _Labels, monster: str, blights: _Cards, tactic: str, forgone: _Cards
) -> None:
    features.one_hot("monster", monster, labels.content.monsters)
    features.counts("attacked", blights, labels.content.blights, 2)
    features.one_hot("tactic", tactic, labels.tactics)
    features.counts("forgone", forgone, labels.content.power_cards)


def _encode_question(features: Features, labels: _Labels, about: object) -> None:
    words: Sequence[str] = ()
    figures: dict[str, float] = {}
    match about:
        case str():
            words = about.split()
        case tuple():
            words = about
        case Loss(track, amount, spent, exposure):
            figures = {track: amount, "spent": spent * _SCALE, "exposure": exposure * _SCALE}
        case Request(_, action):
            words = action.split()
        case Split(die, (first, second)):
            figures = {"die": die, "first_share": len(first), "second_share": len(second)}
            figures["best_of_first_share"] = max(first, default=0)
            figures["best_of_second_share"] = max(second, default=0)
    features.counts("about", words, labels.topics)
    features.amounts("about_figures", figures, _ASKED, _SCALE)
    features.one_hot("asked_by", about.seat if isinstance(about, Request) else None, labels.seats)
