"""What content must pass before it is played with."""

from collections.abc import Iterable, Iterator
from typing import get_args

from tabletop_engine.core import (
    find_all,
    hidden_twins,
    missing_cards,
    modifiers_out_of_range,
    shared_ids,
    too_few,
    unknown_periods,
    unknown_values,
)

from ..cards import (
    DICE,
    KEY,
    MONASTERY,
    NECROMANCER,
    RELIC,
    TRIGGER_MOMENTS,
    CardAbility,
    Content,
    PowerCard,
    Value,
)
from ..rules.outcomes import CardOutcome
from ..vocabulary.effects.on_cards import DiscardEvent, DrawEvents
from ..vocabulary.effects.on_heroes import Choose, Grant
from .clauses import check_clauses
from .nesting import moments_within
from .parts import Parts, parts_of_cards


def cards_that_fire(content: Content) -> list[str]:
    return [*content.power_cards, *content.items, *content.finds, *content.blights, *content.events]


def check_content(content: Content) -> Iterator[str]:
    needed = {"locations": [MONASTERY, "ruins"], "monsters": [NECROMANCER], "items": [KEY, RELIC]}
    missing = list(missing_cards(content, **needed))
    yield from missing or (*_check_board(content), *_check_counts(content), *_check_cards(content))


def _check_board(content: Content) -> Iterator[str]:
    if not (content.board.is_connected() and content.necromancer_board.is_connected()):
        yield "locations: the board must be connected, with the Monastery and without it"
    for start, end in content.board.one_way():
        yield f"locations.{start}.neighbours: the line to {end} must be listed at both ends"
    for place in content.locations.values():
        if place.id != MONASTERY and (len(place.arrows) != 6 or MONASTERY in place.arrows):
            yield f"locations.{place.id}.arrows: give six, none of them to the Monastery"
        for card in content.map_cards.values():
            row = card.rows.get(place.id)
            if row is None or (place.search_difficulty is not None and row.search in ("", RELIC)):
                yield f"map_cards.{card.id}.rows.{place.id}: give a blight and a search result"


def _check_counts(content: Content) -> Iterator[str]:
    numbers = content.numbers
    spaces = numbers.most_blights * len(content.locations) + 1
    if sum(blight.copies for blight in content.blights.values()) < spaces:
        yield f"blights: the board needs at least {spaces} counters"
    yield from too_few(content, map_cards=3 * numbers.necromancer_hand, heroes=5)
    yield from _check_event_deck(content)
    for hero, deck in content.power_decks.items():
        if sum(content.powers[card].starter for card in deck) < numbers.starting_powers:
            yield f"heroes.{hero}: a hero needs at least {numbers.starting_powers} starter powers"
    if numbers.starting_darkness > numbers.most_darkness:
        yield "numbers: starting_darkness cannot be above most_darkness"


_MAX_RENEWALS = 10_000


def _check_event_deck(content: Content) -> Iterator[str]:
    """Drawing events must come to an end."""
    if content.drawable_events < 5:
        yield "events: there must be at least 5 besides Renewal"
        return
    if len(content.event_deck) - content.drawable_events > _MAX_RENEWALS:
        yield f"events: at most {_MAX_RENEWALS} copies may renew the deck"
    cards = tuple(card for card in content.events.values() if card.copies and not card.renews)
    further = sum(card.copies * _events_drawn_by(each) for card in cards for each in card.do)
    may_kill = any(each.wounds for each in find_all(CardOutcome, cards))
    if further >= content.drawable_events and not may_kill:
        yield "events: they draw one more event each on average, so a turn might never end"


def _events_drawn_by(outcome: object) -> int:
    if isinstance(outcome, DiscardEvent):
        return outcome.redraw
    return outcome.count if isinstance(outcome, DrawEvents) else 0


def _check_cards(content: Content) -> Iterator[str]:
    sections = ("locations", "heroes", "powers", "artifacts", "items", "finds", "blights")
    yield from shared_ids(content, *sections)
    yield from unknown_values(content, get_args(Value))
    yield from modifiers_out_of_range(content, dict.fromkeys(_NUMBERS_OF_DICE, DICE))
    yield from unknown_periods(content, _PERIODS)
    yield from _check_moments(content)
    cards = parts_of_cards(content)
    yield from _check_outcomes(content, cards)
    yield from check_clauses(content, cards)
    yield from _check_reach(content, cards)
    yield from _check_targets(cards)
    for parts in cards:
        for choice in parts.of(Choose):
            if all(option.costs for option in choice.options):
                yield f"{parts.where}: a choice needs an option with no cost"
    for _, card, ability in content.all_abilities():
        if _repeats_for_ever(ability):
            where = _place_of(content, card)
            yield f"{where}: a free ability could be used for ever. Give it a cost or a limit"


def _place_of(content: Content, card: str) -> str:
    """Such as "items.key", for a card that can have abilities."""
    sections = ("powers", "artifacts", "items", "blights")
    return next(f"{each}.{card}" for each in sections if card in getattr(content, each))


_NUMBERS_OF_DICE = ("necromancer_rolls", *(v for v in get_args(Value) if v.endswith("_dice")))
_PERIODS = ("roll", "combat", "turn", "round", "game")
_ONLY_WHILE_ACTIVE = ("location_clear", "necromancer_turn_ends")


def _check_moments(content: Content) -> Iterator[str]:
    """An ability at a moment where the rules never look for its kind would do nothing."""
    labels: dict[str, list[tuple[str, str]]] = {}
    for reach, card, ability in content.all_abilities():
        when, set_off = ability.when, ability.when in TRIGGER_MOMENTS
        where = _place_of(content, card)
        if ability.is_chosen:
            labels.setdefault(where, []).append((when, ability.target or ability.label))
            if reach == "blights":
                yield f"{where}: a blight's abilities cannot be chosen"
            elif not when or (set_off and when != "turn_start"):
                yield f"{where}: nothing can be chosen at {when!r}"
        elif not set_off:
            yield f"{where}: an ability at {when!r} must be optional"
        elif ability.target or ability.costs or ability.shared:
            yield (
                f"{where}: only an ability that is chosen can be shared, or have a target or costs"
            )
        elif when in _ONLY_WHILE_ACTIVE and reach != "active":
            yield f"{where}: only an active ability works at {when!r}"
        elif when == "learned" and (reach != "own" or card not in content.powers):
            yield f"{where}: only a power's own ability works at {when!r}"
    for where, offered in labels.items():
        yield from hidden_twins(where, offered)


_REACHES = {
    **dict.fromkeys(("might", "blight_cards", "cancels_blight", "rooted"), ("active",)),
    **dict.fromkeys(("extra_darkness", "shields_others", "no_tactics", "no_bonuses"), ("blights",)),
    "ignores_blights": ("active", "granted"),
    "intercession": ("shared",),
}
_REACH_WORDS = {
    "active": "among a power's active_modifiers",
    "shared": "among shared_modifiers",
    "blights": "on a blight",
    "granted": "when granted",
}


def _check_reach(content: Content, cards: Iterable[Parts]) -> Iterator[str]:
    """The rules look for these values in one place only."""
    granted = [("granted", on.where, each.modifier) for on in cards for each in on.of(Grant)]
    printed = [(of, _place_of(content, card), each) for of, card, each in content.all_modifiers()]
    for reach, where, modifier in (*printed, *granted):
        allowed = _REACHES.get(modifier.value, (reach,))
        if reach not in allowed or (modifier.value == "rooted" and not where.startswith("powers.")):
            places = " or ".join(_REACH_WORDS[each] for each in allowed)
            yield f"{where}: {modifier.value} works only {places}"


_ON_OWN_TURN = (
    "action", "between_steps", "turn_start", "before_event", "caught", "before_end", "turn_end",
    "hide", "search", "pray", "left", "entered", "fight_won", "combat_failed",
)  # fmt: skip


def _check_outcomes(content: Content, cards: Iterable[Parts]) -> Iterator[str]:
    """Some outcomes make sense only on some cards, or at some moments."""
    for parts in cards:
        where, card, _ = parts
        moments = {
            id(outcome): ability.when
            for ability in parts.of(CardAbility)
            if ability.when
            for outcome in find_all(CardOutcome, ability)
        }
        for outcome in parts.of(CardOutcome):
            tag, when = outcome.tag, moments.get(id(outcome), "")
            if outcome.needs_a_power and not isinstance(card, PowerCard):
                yield f"{where}: {tag} works only on a power or an artifact"
            allowed = _ON_OWN_TURN if when and outcome.needs_own_turn else outcome.needs_moment
            # One that works at any time in its window also works in a move that is made there.
            within = moments_within(content, *allowed) if "any_time" in allowed else allowed
            if allowed and when not in within:
                yield f"{where}: {tag} needs an ability at {' or '.join(allowed)}"


def _check_targets(cards: Iterable[Parts]) -> Iterator[str]:
    """An outcome that acts on "the target" must lie in an ability with the right kind."""
    for parts in cards:
        given = {
            id(outcome): ability.target
            for ability in parts.of(CardAbility)
            if ability.target
            for outcome in find_all(CardOutcome, ability)
        }
        for outcome in parts.of(CardOutcome):
            needed = outcome.needs_target
            if needed and given.get(id(outcome)) not in needed:
                kinds = " or ".join(needed)
                yield f"{parts.where}: {outcome.tag} needs an ability with the target {kinds}"


def _repeats_for_ever(ability: CardAbility) -> bool:
    anywhere = ability.when in ("any_time", "between_steps", "any_turn_start", "turn_start")
    return anywhere and ability.is_chosen and not ability.costs and ability.limit is None
