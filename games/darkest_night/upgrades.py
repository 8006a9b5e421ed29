"""How saves that were made under earlier rules are carried over."""

from typing import Any, Final

from tabletop_engine.core import Action, Binding, Decision, Table, Upgrades, all_hold

from .actions import Give, Resolve, Store, Take, Use
from .cards import CARD_MOMENTS, NECROMANCER, RELIC, CardAbility, Content
from .options import Options
from .queries.reach import exhausted_powers
from .state import Combat, Roll, State

_Table = Table[State, Content, Options]
_KINDS_IN_FORMAT_1: Final = {
    "hero", "starting_power", "next_turn", "action", "window", "order", "combat", "before_roll",
    "after_roll", "split", "wound", "loss", "consent", "event", "choice", "search_result", "power",
    "exhaust", "activate", "destination", "target", "destroy", "shift", "peek", "heir", "keep_die",
    "blight", "pursue", "necromancer_move", "play_card",
}  # fmt: skip
_WINDOWS_IN_FORMAT_1: Final = {
    "action", "between_steps", "before_turn", "any_turn_start", "turn_start", "before_event",
    "caught", "event_drawn", "before_end", "before_roll", "after_roll", "attack_failed",
    "grace_loss", "secrecy_loss", "grace_gain", "exhaustion", "cost", "companion_wounded",
    "no_bonuses", "no_grace_gain", "blight", "necromancer_turn", "necromancer_roll",
}  # fmt: skip
_WITHOUT_TRADES_IN_FORMAT_1: Final = {
    "any_turn_start", "companion_wounded", "no_bonuses", "no_grace_gain", "necromancer_turn",
    "necromancer_roll", "order", "loss",
}  # fmt: skip
_FREE: Final = (Use, Give, Store, Take)
_HIDE, _PRAYER, _REFRESH = map(Resolve, ("hide", "prayer", "refresh"))


def _asked_in_format_1(decision: Decision, table: _Table) -> bool:
    kind, about, roll = decision.kind, decision.about, table.state.find(Roll)
    if kind not in _KINDS_IN_FORMAT_1 or _HIDE in decision.options:
        return False
    if _PRAYER in decision.options:
        return _a_prayer_was_ordered(table)
    if kind in ("window", "before_roll", "after_roll"):
        if about not in _WINDOWS_IN_FORMAT_1 or (roll is not None and roll.purpose == "power"):
            return False
        moment = about
    elif len(_own_options(decision)) > 1:
        return True
    elif kind in ("loss", "wound"):
        moment = f"{about.track}_loss"
    elif not (moment := {"choice": "cost", "order": "turn_start"}.get(kind)):
        return True
    moments: tuple[str, ...] = CARD_MOMENTS[moment]
    if moment == "after_roll" and roll is not None and roll.purpose == "search":
        moments += ("blight",)
    return any(_was_reason_to_ask(table, decision, moments, each) for each in decision.options)


def _a_prayer_was_ordered(table: _Table) -> bool:
    cards, exhausted = table.content.power_cards, exhausted_powers(table, table.state.hero)
    return any(cards[card].is_more_than_a_tactic_or_action for card in exhausted)


def _own_options(decision: Decision) -> list[Action]:
    return [option for option in decision.options if not isinstance(option, _FREE)]


def _was_reason_to_ask(
    table: _Table, decision: Decision, moments: tuple[str, ...], option: Action
) -> bool:
    """In format 1, an any-time ability had a question only at the moments in its `asks_at`."""
    if isinstance(option, Use):
        any_time = [
            each
            for each in _abilities_of(table, option.card)
            if each.when == "any_time" and (each.target or each.label == option.detail)
        ]
        return not any_time or any(set(moments) & set(each.asks_at) for each in any_time)
    if not isinstance(option, _FREE) or {decision.kind, moments[0]} & _WITHOUT_TRADES_IN_FORMAT_1:
        return False
    combat = table.state.find(Combat)
    duel = combat is not None and (combat.monster, combat.mode) == (NECROMANCER, "fight")
    if moments[0] in ("before_turn", "before_end") or (moments[0] == "after_roll" and duel):
        return True
    if not isinstance(option, Take) or option.item in table.state.exhausted:
        return False
    urgent, on = {"blight", "grace_loss"} & {*moments}, Binding(decision.seat, option.item)
    return any(
        (each.when in moments or urgent & {*each.asks_at})
        and not each.shared
        and all_hold(each.conditions, table, on)
        for each in _abilities_of(table, option.item)
    )


def _abilities_of(table: _Table, card: str) -> list[CardAbility]:
    return [ability for _, of, ability in table.content.all_abilities() if of == card]


def _the_only_way(table: _Table) -> Action | None:
    """For a question that is now put for the sake of its free moves."""
    assert table.decision is not None
    own = _own_options(table.decision)
    return own[0] if len(own) == 1 else None


def _the_old_order(table: _Table) -> Action | None:
    """A Hide refreshed first, but too late for a power that it sets off.

    A prayer came before its refresh, and a loss of Secrecy before anything else.
    """
    state, decision = table.state, table.decision
    assert decision is not None
    if _HIDE in decision.options:
        missed = table.content.triggers["hide"].cards.intersection(state.exhausted)
        return _HIDE if missed & state.active.keys() else _REFRESH
    firsts = [Resolve(name) for name in ("prayer", "attack", "spies", NECROMANCER, RELIC)]
    return _the_only_way(table) or next((e for e in firsts if e in decision.options), None)


def _fortune_adds_a_die_to_doom(save: dict[str, Any]) -> None:
    """The new die repeats the last, and so changes nothing that could be kept."""
    tape, turns = save["tape"], [e for e in save["state"]["scopes"] if e["type"] == "turn"]
    answers = [(each["seat"], each["label"]) for each in tape]
    for turn in turns:
        fortune, doom = ((turn["seat"], f"use prophecy_of_{each}") for each in ("fortune", "doom"))
        if fortune in answers and doom in answers[answers.index(fortune) :]:
            last_die = answers.index(doom) + 3
            tape[last_die:last_die] = tape[last_die : last_die + 1]


def _a_cowl_was_used_before_a_turn(save: dict[str, Any]) -> None:
    """That can no longer be done, so the checkpoint takes over what it did."""
    state, tape = save["state"], save["tape"]
    for answer in () if state["scopes"] else tape:
        seat, (use, _, blight) = answer["seat"], answer["label"].rpartition(" ")
        if use == "use vanishing_cowl":
            hero = state["heroes"][seat]
            mark = {"effect": "ignored", "seat": seat, "location": hero["location"]}
            hero["locked"] = sorted([*hero["locked"], "vanishing_cowl"])
            state["marks"].append({**mark, "blight": blight})
            state["uses"].append({"key": f"{seat} vanishing_cowl any_time", "until": "turn"})
            tape.remove(answer)
            save["decisions"] += 1
            return


UPGRADES: Final = Upgrades(
    asked_in_format_1=_asked_in_format_1,
    taken_for_granted={"order": _the_old_order, "wound": _the_only_way, "choice": _the_only_way},
    migrations=[_fortune_adds_a_die_to_doom, _a_cowl_was_used_before_a_turn],
)
