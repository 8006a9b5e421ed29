"""How saves that were made under earlier rules are carried over."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Final

from attrs import evolve, frozen

from tabletop_engine.core import PASS, Action, Decision, Effect, Successors, Upgrades

from .actions import Buy, Exchange, Fate, Heal, Overcome, Purchase, Resolve, Sell, Team, Use
from .aliases import Ctx, Table
from .cards import CardAbility, Content
from .queries.occasions import Occasion, once_out_of_hiding
from .queries.reach import facing, reaching
from .queries.table import successes_of
from .rules.rolls import AGAIN
from .state import Correction, Engagement, Roll, Turn
from .vocabulary.effects.on_dice import AddSuccess, RaiseDie, Reroll
from .vocabulary.effects.on_heroes import GainAp, Grant

_KINDS: Final = {
    "race", "class", "starting_deck", "starting_rumour", "action", "after_action", "ap", "window",
    "order", "enemy", "approach", "attribute", "after_roll", "team_fate", "escape", "destination",
    "loot_step", "rumour_step", "trophy", "new_asset", "share", "share_gold", "x", "discard",
    "limit", "unique", "market", "purchase", "keyword", "skill", "offer", "show_rumour", "exchange",
    "team", "choice", "card", "tie", "stay_hidden",
}  # fmt: skip
_IDLE_OFFERS: Final = 3
_CHANGED_AT_NIGHT: Final = ("dead_swamp", "frost_stair", "ruin")
"""The two locations cost 2 HP in gloom, and the Prince's Abilities card had no Night effect."""


def asked_in_format_1(decision: Decision, table: Table) -> bool:
    """Whether a save of format 1, which did not record its question, can wait at this one."""
    state, kinds = table.state, [type(option) for option in decision.options]
    match decision.kind:
        case "after_action":
            return sum(not (hero.camped or hero.eliminated) for hero in state.heroes) > 1
        case "stay_hidden":
            return decision.about in state.revealed and decision.about in table.content.nights
        case "team_fate":
            return decision.about != AGAIN and _falls_short(table)
        case "market":
            return decision.private or not {Heal, Purchase, Sell}.isdisjoint(kinds)
        case "purchase":
            moves = _moves(decision, table, "purchase")
            return kinds.count(Buy) > 1 or Exchange in map(type, moves)
        case "order":
            return kinds.count(Resolve) > 1 or _had_a_window(decision, table, _step(table))
        case "window" | "after_roll":
            return decision.about != AGAIN and _had_a_window(decision, table, str(decision.about))
    return decision.kind in _KINDS


def _step(table: Table) -> str:
    """The step of an engagement or a Test that is in progress, if any."""
    match table.state.scopes[-1:]:
        case [Roll(settled=False) as roll]:
            return "after_roll" if roll.dice else "before_roll"
        case [Engagement(in_battle=False)]:
            return "engagement"
        case [Engagement(checking=False) as battle] if battle.round:
            return "round_start"
    return ""


def _moves(decision: Decision, table: Table, moment: str) -> Sequence[Action]:
    """The options, or those that a Hidden hero would come out for."""
    hero = table.state.heroes[decision.seat]
    if not hero.hidden:
        return decision.options
    index, against = table.content.abilities.get(moment), facing(table, hero)
    abilities = reaching(table, hero, index, against) if index else ()
    return once_out_of_hiding(table, hero, moment, Occasion(hero, against, abilities, []))


def _falls_short(table: Table) -> bool:
    roll = table.state.find(Roll)
    return roll is not None and successes_of(table, roll) < roll.enough


def _had_a_window(decision: Decision, table: Table, moment: str) -> bool:
    """For an ability of this moment, Fate or a Team, and at a turning point for most Deeds."""
    state, turn = table.state, table.state.turn or Turn(decision.seat)
    stops_for_deeds = _is_turning_point(table, moment)
    if moment == "engagement" and state.heroes[decision.seat].hidden:
        stops_for_deeds = False
    for move in _moves(decision, table, moment):
        if isinstance(move, Use):
            ability = table.content.uses[move][1]
            if ability.when == "any_time":
                is_asked = stops_for_deeds and not _serves_a_later_action(ability)
            else:
                is_asked = _had_an_effect(table, ability)
        elif isinstance(move, Team):
            is_early = moment in ("engagement", "round_start", "before_roll")
            is_asked = is_early and move.seat not in turn.invited
        elif isinstance(move, Fate):
            is_asked = _falls_short(table)
        elif isinstance(move, Exchange):
            is_asked = stops_for_deeds and turn.idle_offers.count(move.seat) < _IDLE_OFFERS
        else:
            is_asked = stops_for_deeds and isinstance(move, Overcome)
        if is_asked:
            return True
    return False


def _is_turning_point(table: Table, moment: str) -> bool:
    if moment not in ("before_roll", "after_roll"):
        return moment in ("engagement", "round_start")
    roll = table.state.current(Roll)
    if moment == "before_roll":
        is_trapped = roll.against in table.content.abilities["trap"].on_cards.cards
        return roll.purpose == "event" or (roll.purpose == "confront" and is_trapped)
    is_wounded = roll.purpose == "battle" and any(table.state.current(Engagement).wounds)
    return is_wounded or _falls_short(table)


def _serves_a_later_action(ability: CardAbility) -> bool:
    return all(
        isinstance(outcome, GainAp)
        or (isinstance(outcome, Grant) and outcome.value in ("market_anywhere", "rest_healing"))
        for outcome in ability.do
    )


def _had_an_effect(table: Table, ability: CardAbility) -> bool:
    """A Test could be changed only while it fell short, and before Fate."""
    if not ability.do or not all(isinstance(e, Reroll | RaiseDie | AddSuccess) for e in ability.do):
        return True
    return _falls_short(table) and not table.state.current(Roll).fated


def _the_only_answer(table: Table) -> Action | None:
    """Of a question that is now asked for the sake of the free moves among its options."""
    options = table.decision.options if table.decision else ()
    own = [each for each in options if each is PASS or isinstance(each, Buy | Resolve)]
    return own[0] if len(own) == 1 else None


def _note_the_team_in_its_engagement(save: dict[str, Any]) -> None:
    """A Team now outlasts its members. They used to finish their Fight Tests one by one."""
    state = save["state"]
    for scope in state["scopes"]:
        if scope["type"] == "engagement":
            scope["teamed"], scope["one_by_one"] = bool(state["scopes"][0]["team"]), True
            scope["provoked"] = any(each["card"] == scope["foe"] for each in state["ancients"])


@lru_cache(maxsize=4)
def _as_it_was(content: Content, cards: tuple[str, ...]) -> Content:
    locations, abilities = dict(content.locations), dict(content.ancient_abilities)
    for card in cards:
        if card in locations:
            locations[card] = evolve(locations[card], gloom=evolve(locations[card].gloom, loss=2))
        elif card in abilities:
            by_day = tuple(each for each in abilities[card].abilities if each.when != "night")
            abilities[card] = evolve(abilities[card], abilities=by_day)
    return evolve(content, locations=locations, ancient_abilities=abilities)


@frozen
class Uncorrected(Effect):
    """An older save's effect, whose tape leads to its table only by the rules of its day."""

    effect: Effect
    corrections: tuple[Correction, ...]
    cards: tuple[str, ...]

    def resolve(self, ctx: Ctx) -> Successors:
        content = ctx.content
        ctx.state.uncorrected = self.corrections
        ctx.content = _as_it_was(content, self.cards) if self.cards else content
        successors = self.effect.resolve(ctx)
        ctx.content, ctx.state.uncorrected = content, ()
        return successors


def _finish_uncorrected(save: dict[str, Any]) -> None:
    """Strongest and weakest, prowling, who knows a rumour and three cards were corrected."""
    stack, phases = save["stack"], save["state"]["phases"]
    is_night, labels = "night" in phases, [answer["label"] for answer in save["tape"]]
    if stack and (is_night or ("daylight" in phases and labels)):
        packs = " ".join(pack["text"] for pack in save["packs"])
        built_in = [card for card in _CHANGED_AT_NIGHT if not re.search(rf"\b{card}\b", packs)]
        stack[-1] = {
            "type": Uncorrected.tag,
            "effect": stack[-1],
            "corrections": ["effects", "exchange"] if "give rumour" in labels else ["effects"],
            "cards": built_in if is_night else [],
        }


def _from_before_the_corrections(save: dict[str, Any]) -> None:
    _note_the_team_in_its_engagement(save)
    _finish_uncorrected(save)


UPGRADES: Final = Upgrades(
    asked_in_format_1=asked_in_format_1,
    taken_for_granted={"order": _the_only_answer, "purchase": _the_only_answer},
    migrations=(_from_before_the_corrections,),
)
