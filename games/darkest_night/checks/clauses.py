"""A clause that could never take effect where it stands on a card is refused."""

from collections.abc import Iterable, Iterator
from typing import Final

from attrs import evolve

from tabletop_engine.core import Condition, Modifier, find_all

from ..cards import (
    RELIC,
    TRIGGER_MOMENTS,
    CardAbility,
    Content,
    Item,
    PowerCard,
    Tactic,
)
from ..vocabulary import conditions, costs
from ..vocabulary.effects.on_cards import Activate, Deactivate, DiscardEvent
from ..vocabulary.effects.on_dice import LookUp
from ..vocabulary.effects.on_heroes import Choose, Grant
from ..vocabulary.effects.on_world import (
    ReplaceBlights,
    ShiftBlights,
    SummonNecromancer,
    WeakenBlight,
)
from .nesting import moments_within
from .parts import Parts

_IN_NO_HEROS_TURN: Final = (
    "before_turn", "necromancer_turn", "necromancer_roll", "necromancer_turn_ends",
    "necromancer_rolls", "extra_darkness",
)  # fmt: skip
_BETWEEN_EVENTS_AND_COMBATS: Final = (
    *_IN_NO_HEROS_TURN, "any_turn_start", "turn_start", "before_event", "caught", "before_end",
    "turn_end", "between_steps",
)  # fmt: skip
_IN_AN_ACTION: Final = (
    "action", "event_drawn", "hide", "search", "pray", "left", "entered", "tactic_used",
    "elude_attempted", "fight_won", "combat_failed", "attack_failed", "companion_wounded",
    "may_pray", "rooted", "monastery_closed", "travel_steps", "search_difficulty", "search_cards",
    "event_cards", "might", "waive_exposure", "a tactic",
)  # fmt: skip
"""No roll is in progress at these, unless a card lets a hero move or search during one."""
_BEFORE_ANY_DICE: Final = (
    *_BETWEEN_EVENTS_AND_COMBATS, "tactic_used", "a tactic", "fight_dice", "attack_dice",
    "elude_dice",
)  # fmt: skip
_NEVER_MET_AT: Final[dict[type, tuple[str, tuple[str, ...]]]] = {
    conditions.OwnTurn: ("the hero's own turn", (*_IN_NO_HEROS_TURN, "companion_wounded")),
    conditions.Rolling: ("a roll", (*_BETWEEN_EVENTS_AND_COMBATS, *_IN_AN_ACTION)),
    conditions.FateAtLeast: ("an event", (*_BETWEEN_EVENTS_AND_COMBATS, "event_cards")),
    WeakenBlight: ("a turn that has begun", ("before_turn",)),
    conditions.Attacking: (
        "an attack", (*_BETWEEN_EVENTS_AND_COMBATS, "elude_attempted", "elude_dice"),
    ),
    conditions.AgainstNecromancer: (
        "a combat with him",
        (*_BETWEEN_EVENTS_AND_COMBATS, "attack_failed", "attack_dice", "might", "waive_exposure"),
    ),
    conditions.AnotherTactic: ("a combat", _BETWEEN_EVENTS_AND_COMBATS),
    conditions.RolledAOne: ("dice that have been rolled", _BEFORE_ANY_DICE),
    conditions.Successes: ("dice that have been rolled", (*_BEFORE_ANY_DICE, "might")),
}  # fmt: skip
"""What a clause needs, and the moments and values at which that is never in progress."""
_ALREADY_SO_AT: Final[dict[type, tuple[str, str]]] = {
    SummonNecromancer: ("caught", "he is here already"),
    **dict.fromkeys((ReplaceBlights, ShiftBlights), ("location_clear", "no blight is here")),
}
"""The moment at which an ability that starts with this outcome has nothing to do, and why."""
_ROLLED_FOR: Final = {
    "attack_dice": "fight", "highest_fight_die": "fight", "each_prayer_die": "pray",
    **{f"{to}_dice": to for to in ("fight", "elude", "search", "pray", "event", "prediction")},
}  # fmt: skip
_ABOUT_A_HERO: Final = (
    conditions.OutsideMonastery,
    conditions.WithNecromancer,
    conditions.NoneActive,
)
_WITHOUT_A_WINDOW: Final = {"", "action", "any_time", *TRIGGER_MOMENTS} - {"turn_start"}


def check_clauses(content: Content, cards: Iterable[Parts]) -> Iterator[str]:
    for parts in cards:
        problems = [*_out_of_place(content, parts), *_on_the_wrong_card(parts), *_never_read(parts)]
        problems += _discards_no_event(content, parts)
        yield from (f"{parts.where}: {problem}" for problem in dict.fromkeys(problems))
    for monster in content.monsters.values():
        if monster.strength is None and monster.fight_win:
            yield f"monsters.{monster.id}: fight_win needs a strength to fight against"
        if monster.awareness is None and monster.elude_win:
            yield f"monsters.{monster.id}: elude_win needs an awareness to elude"
    for event in content.events.values():
        if event.renews and event.do:
            yield f"events.{event.id}: a card that renews the deck is never resolved. Drop its do"
    if content.items[RELIC].copies:
        yield "items.relic: relics have no copies in the Stock. Set relic on a location"


def _out_of_place(content: Content, parts: Parts) -> Iterator[str]:
    for ability in parts.of(CardAbility):
        yield from _never_met(content, (*ability.conditions, *ability.do), ability.when)
        yield from _idle(ability)
    for counted in parts.of(conditions.Successes):
        if counted.most is not None and counted.most < counted.least:
            yield "successes can never hold: its most is below its least"
    for tactic in parts.of(Tactic):
        yield from _never_met(content, tactic.conditions, "a tactic")
        for effect in tactic.after:
            if any(find_all(conditions.Rolling, effect.conditions)) and not _acts_on_a_roll(
                content
            ):
                yield "rolling needs a roll, and that is over when a tactic's side effects come"
            if any(find_all(conditions.AnotherTactic, effect.conditions)):
                yield "another_tactic never holds in a tactic's own side effects"
    for modifier in parts.of(Modifier):
        yield from _never_met(content, modifier.conditions, modifier.value)
        for condition in modifier.conditions:
            if problem := _at_odds(modifier.value, condition):
                yield problem


def _acts_on_a_roll(content: Content) -> bool:
    return "action" in moments_within(content, "before_roll", "after_roll")


def _never_met(content: Content, clauses: Iterable[object], where: str) -> Iterator[str]:
    for clause in clauses:
        need, never = _NEVER_MET_AT.get(type(clause), ("", ()))
        may_nest = isinstance(clause, conditions.Rolling) and where in _IN_AN_ACTION
        if where in never and not (may_nest and _acts_on_a_roll(content)):
            yield f"{getattr(clause, 'tag', '')} needs {need}, and there is none at {where!r}"


def _idle(ability: CardAbility) -> Iterator[str]:
    when = ability.when
    for first in ability.do[:1]:
        moment, reason = _ALREADY_SO_AT.get(type(first), (None, ""))
        if when == moment:
            yield f"{first.tag} does nothing at {when!r}: {reason}"
    for last in ability.do[-1:]:
        if when == "necromancer_turn_ends" and isinstance(last, Grant) and last.until == "turn":
            yield f"a grant for this turn does nothing at {when!r}. Give it until next_turn"
    for each in find_all(conditions.Successes, ability.conditions):
        if (when == "combat_failed" and each.least > 0) or (when == "fight_won" and each.most == 0):
            yield f"successes can never hold at {when!r} with these figures"


def _discards_no_event(content: Content, parts: Parts) -> Iterator[str]:
    """While an event is resolved it is too late to discard it, but not to draw another."""
    abilities = [each for each in parts.of(CardAbility) if each.when]
    homes = {id(each): home for home in abilities for each in find_all(DiscardEvent, home)}
    for discard in parts.of(DiscardEvent):
        home = homes.get(id(discard), CardAbility())
        if not discard.redraw and home.when not in moments_within(content, "event_drawn"):
            yield "discard_event needs an ability at event_drawn or any_time"
        is_never_offered = (home.is_chosen or home.limit) and home.do == (discard,)
        if is_never_offered and home.when in _BETWEEN_EVENTS_AND_COMBATS:
            yield f"discard_event needs an event, and there is none at {home.when!r}"


def _at_odds(value: str, condition: Condition) -> str:
    if value == "extra_darkness" and isinstance(condition, _ABOUT_A_HERO):
        return f"{condition.tag} is about a hero, and extra_darkness is no hero's"
    to = condition.to if isinstance(condition, conditions.Rolling) else None
    is_for_another_roll = to not in (None, _ROLLED_FOR.get(value, to))
    return f"{value} is never read when rolling to {to}" if is_for_another_roll else ""


def _on_the_wrong_card(parts: Parts) -> Iterator[str]:
    card = parts.card
    if parts.of(costs.Exhaust) and not isinstance(card, PowerCard):
        yield "only a power or an artifact can be exhausted as a cost"
    if parts.of(costs.Discard) and (not isinstance(card, Item) or card.id == RELIC):
        yield "only a basic item can be discarded as a cost"
    if isinstance(card, PowerCard) and not card.family:
        lasts = card.active_modifiers or card.active_abilities or parts.of(Deactivate)
        if lasts and not any(find_all(Activate, (card.abilities, card.tactics))):
            yield "nothing activates it. Give it the outcome activate, or a family"


def _never_read(parts: Parts) -> Iterator[str]:
    for ability in parts.of(CardAbility):
        if ability.asks_at and ability.when != "any_time":
            yield "only an any_time ability has asks_at"
        for moment in sorted(_WITHOUT_A_WINDOW.intersection(ability.asks_at)):
            yield f"asks_at: no window opens at {moment!r}"
    for tactic in parts.of(Tactic):
        rest = [evolve(each, conditions=(), do=(), label="") for each in tactic.after]
        if any(each != CardAbility() for each in rest):
            yield "a tactic's side effect has only conditions and do"
    for choice in parts.of(Choose):
        if any(evolve(each, label="", costs=(), do=()) != CardAbility() for each in choice.options):
            yield "an option of a choice has only a label, costs and do"
        if len({each.label for each in choice.options}) < len(choice.options):
            yield "each option of a choice needs a label of its own"
    for table in parts.of(LookUp):
        if len({row.least for row in table.rows}) < len(table.rows):
            yield "two rows of a look_up have the same least"
