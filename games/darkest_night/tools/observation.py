"""A view as numbers, for learners."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from typing import Final, NamedTuple, get_args

from tabletop_engine.core import D6, Features, find_all

from ..actions import Loss, Request, Split
from ..aliases import View
from ..cards import CARD_MOMENTS, Content, Purpose, Value
from ..state import Combat, Estate, EventsDue, NecromancerTurn, Roll, State, Turn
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


def encode(view: View, features: Features) -> None:
    state, content = view.state, view.content
    labels = _labels(content, len(state.heroes))
    on: dict[str, list[str]] = defaultdict(list)
    for card, active in state.active.items():
        on[active.target].append(card)
    _encode_board(state, content, labels, on, features)
    _encode_heroes(state, content, labels, on, features)
    _encode_effects(state, content, labels, features)
    _encode_decks(state, content, labels, features)
    _encode_scopes(state, content, labels, features)
    _encode_question(view.about, labels, features)


class _Labels(NamedTuple):
    """Those that are not simply a section's."""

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
    state: State, content: Content, labels: _Labels, on: dict[str, list[str]], features: Features
) -> None:
    locations, blights, numbers = content.locations, content.blights, content.numbers
    features.number("darkness", state.darkness, numbers.most_darkness)
    features.number("round", state.round, 2 * numbers.most_darkness)
    features.one_hot("necromancer", state.necromancer, locations)
    features.counts("undiscovered", state.undiscovered, locations)
    features.counts("stored", state.stored, labels.items, 5)
    lying = state.lying
    features.counts("lying_in", lying and [at for at in lying for _ in lying[at]], locations, 5)
    features.counts("lying", lying and sum(lying.values(), ()), labels.items, 5)
    for location in features.each("location", locations):
        features.counts("blights", state.blights[location], blights, numbers.most_blights)
        features.counts("active_there", on.get(location, ()), labels.activated)


def _encode_heroes(
    state: State, content: Content, labels: _Labels, on: dict[str, list[str]], features: Features
) -> None:
    features.counts("appeared", state.appeared, content.heroes)
    for hero in features.each("seat", state.heroes):
        features.one_hot("hero", hero.sheet, content.heroes)
        features.one_hot("location", hero.location, content.locations)
        features.number("grace", hero.grace, _SCALE)
        features.number("secrecy", hero.secrecy, _SCALE)
        features.counts("powers", hero.powers, content.powers)
        features.counts("items", hero.items, labels.items, 5)
        features.counts("active_on", on.get(hero.sheet, ()) if hero.sheet else (), labels.activated)
        features.counts("saved_dice", hero.saved_dice, _FACES, 4)
        status = hero.waiting, hero.loses_turn, hero.replacement, hero.newcomer
        features.counts("status", compress(_STATUS, status), _STATUS)
        features.counts("locked", hero.locked, labels.items)
    foretold = [hero.foretold for hero in state.heroes if hero.foretold]
    features.counts("foretold", foretold, _FACES)


def _encode_effects(state: State, content: Content, labels: _Labels, features: Features) -> None:
    features.counts("exhausted", state.exhausted, content.power_cards)
    features.counts("active", state.active, labels.activated)
    features.counts("cancelled", [each.blight for each in state.active.values()], content.blights)
    lasting, marks, uses = state.lasting, state.marks, state.uses
    features.counts("lasting", lasting and [each.on.source for each in lasting], labels.givers)
    features.counts("lasting_on", lasting and [each.on.actor for each in lasting], labels.seats)
    lowered = lasting and [each.modifier.value for each in lasting if each.modifier.add < 0]
    features.counts("lowered", lowered, _VALUES)
    for effect in features.each("effect", ("weakened", "ignored")):
        marked = marks and [each.blight for each in marks if each.effect == effect]
        features.counts("marked", marked, content.blights, 2)
    features.counts("marked_in", marks and [each.location for each in marks], content.locations)
    features.counts("marked_by", marks and [each.seat for each in marks], labels.seats)
    features.counts("used", uses and [each.key.split()[1] for each in uses], labels.limited)


def _encode_decks(state: State, content: Content, labels: _Labels, features: Features) -> None:
    features.counts("drawn_events", state.drawn_events, content.events)
    features.counts("drawn_maps", state.drawn_maps, content.map_cards)
    features.counts("event_discards", state.event_deck.discards, content.events, 3)
    features.counts("map_discards", state.map_deck.discards, content.map_cards)
    features.counts("hand", state.hand, content.map_cards)
    decks = state.event_deck, state.map_deck, state.artifact_deck, *[h.deck for h in state.heroes]
    features.counts("on_top", [deck.top[0].card for deck in decks if deck.top], labels.tops)


def _encode_scopes(state: State, content: Content, labels: _Labels, features: Features) -> None:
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
    features.one_hot("turn", turn and turn.seat, labels.seats)
    features.one_hot("necromancer_roll", his_turn and his_turn.roll, _FACES)
    features.counts("estate", estate.items if estate else (), labels.items, 5)
    features.one_hot("monster", combat and combat.monster, content.monsters)
    features.counts("attacked", combat.blights if combat else (), content.blights, 2)
    features.one_hot("tactic", combat and combat.tactic, labels.tactics)
    features.counts("forgone", combat.forgone if combat else (), content.power_cards)
    features.one_hot("rolling", roll and roll.purpose, _PURPOSES)
    features.counts("dice", roll.dice if roll else combat.dice if combat else (), _FACES, 4)


def _encode_question(about: object, labels: _Labels, features: Features) -> None:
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
