"""The heuristic bot. It sees its own view, and plans a turn in `planning`."""

from collections.abc import Callable
from typing import Any, Final

from tabletop_engine.core import PASS, Action, View

from .. import actions as a
from ..cards import Face
from ..effects.on_dice import AddDice, RerollDice
from ..queries import (
    battle_dice,
    contamination_in_hand,
    distance,
    free_slots,
    hits,
    parries,
    quest_of,
    supplies_in_hand,
    temple_of,
    top_card,
    unmatched,
)
from ..state import Battle, Check, FateRoll, Guardian, Side, State, Wound
from .planning import best_action, best_zone, hunts_priestess
from .worth import card_worth, keep_worth, symbols_of, target_worth

Seen = View[State]
Options = tuple[Any, ...]


def _me(view: Seen) -> Guardian:
    return view.state.guardians[view.seat]


def _first(view: Seen, options: Options) -> Any:
    return options[0]


def _last(view: Seen, options: Options) -> Any:
    return options[-1]


def _mark_stat(view: Seen, options: Options) -> Any:
    me = _me(view)
    wanted = {"melee": 6, "health": 6, "wisdom": 5.5, "witchcraft": 3}
    return max(options, key=lambda option: wanted[option.stat] - getattr(me, option.stat))


def _relic_worth(view: Seen, relic: str) -> int:
    order = (
        ("urn", "stone", "lantern") if hunts_priestess(_me(view)) else ("urn", "lantern", "stone")
    )
    return order.index(relic)


def _deck(view: Seen, options: Options) -> Any:
    me = _me(view)
    held = [view.content.deck_of[card] for card in me.hand]

    def worth(option: a.Draw) -> float:
        top = top_card(view.state, option.deck)
        usual = 1.5 if option.deck != "equipment" or free_slots(me) else 0.5
        return (keep_worth(view, me, top) if top else usual) - 0.4 * held.count(option.deck)

    return max(options, key=worth)


def _purge(view: Seen, options: Options) -> Any:
    return next((o for o in options[:-1] if o.card != view.content.leader_card), options[0])


def _ambush_score(check: Check, dice: tuple[Face, ...]) -> int:
    if check.pattern:
        return -len(unmatched(check.pattern, dice))
    return min(check.harm, dice.count("shield") + check.side.symbols.count("shield"))


def _battle_score(view: Seen, fight: Battle, swords: float, shields: float) -> float:
    """How good the battle is with this many hits and parries, against what the foe shows."""
    me, state = _me(view), view.state
    foe = fight.foe(me.name)
    attacks, supply = float(hits(state, foe)), float(foe.harm_supply)
    if foe.rolls:
        rival = state.guardian(foe.figure)
        attacks += 0 if foe.rolled else rival.melee / 2
        supply = rival.harm_supply + parries(foe)
    harm, stakes = max(0.0, attacks - shields), 30 if foe.figure == "priestess" else 4
    progress = stakes if swords >= supply else 0.7 * stakes * swords / supply if swords else 0
    return progress - 0.6 * harm - (stakes + 2) * (harm >= me.harm_supply)


def _dice_score(view: Seen, dice: tuple[Face, ...], swords: float = 0, shields: float = 0) -> float:
    """Of the check or battle in progress, if the player's dice were these."""
    state = view.state
    if check := state.find(Check):
        return _ambush_score(check, dice) + (0 if check.pattern else shields)
    fight = state.current(Battle)
    own = fight.side(_me(view).name)
    side = Side(own.figure, dice=dice, symbols=own.symbols)
    unrolled = 0 if own.rolled else battle_dice(view, _me(view), own.extra_dice)
    swords += hits(state, side) + unrolled / 2
    return _battle_score(view, fight, swords, shields + parries(side) + unrolled / 6)


def _dice(view: Seen) -> tuple[Face, ...]:
    check = view.state.find(Check)
    return (check.side if check else view.state.current(Battle).side(_me(view).name)).dice


def _turned(dice: tuple[Face, ...], face: Face, to: Face | None) -> tuple[Face, ...]:
    place = dice.index(face)
    return (*dice[:place], *([to] if to else []), *dice[place + 1 :])


def _before_roll(view: Seen, options: Options) -> Any:
    """What can be played after the dice is kept until they are seen."""
    supplies = view.content.supplies
    early = [o for o in options[:-1] if supplies[o.card].ability.when == "before_roll"]
    return early[0] if early else PASS


def _after_roll(view: Seen, options: Options) -> Any:
    dice, content = _dice(view), view.content
    now = _dice_score(view, dice)

    def gain(option: Any) -> float:
        if option is PASS:
            return 0.0
        if isinstance(option, a.Crimsonfate):
            changed = _turned(dice, option.face, content.faces[option.card])
            return _dice_score(view, changed) - now - 0.7
        return _dice_score(view, dice, *symbols_of(content.supplies[option.card])) - now - 0.45

    return max(options, key=gain)


def _ambush(view: Seen, options: Options) -> Any:
    check, content = view.state.current(Check), view.content
    missing = unmatched(check.pattern, check.side.dice)
    spare = [content.faces[card] for card in supplies_in_hand(_me(view))]
    if not missing:
        return PASS
    if unmatched(missing, spare):
        uses = [option for option in options if isinstance(option, a.Use)]
        rolls = (AddDice, RerollDice)
        uses.sort(
            key=lambda use: (
                not any(isinstance(each, rolls) for each in content.supplies[use.card].ability.do)
            )
        )
        if uses or check.purpose != "mosh":
            return uses[0] if uses else PASS
    return _after_roll(view, tuple([o for o in options if not isinstance(o, a.Use)]))


def _turn_die(view: Seen, options: Options) -> Any:
    dice = _dice(view)
    best = max(options[:-1], key=lambda turn: _dice_score(view, _turned(dice, turn.face, turn.to)))
    better = _dice_score(view, _turned(dice, best.face, best.to)) > _dice_score(view, dice)
    return best if better else PASS


def _reroll(view: Seen, options: Options) -> Any:
    dice = _dice(view)
    now = _dice_score(view, dice)
    idle = [o for o in options[:-1] if _dice_score(view, _turned(dice, o.face, None)) >= now]
    return idle[0] if idle else PASS


def _harm(view: Seen, options: Options) -> Any:
    lethal = view.state.current(Wound).harm >= _me(view).harm_supply
    return options[0] if lethal or _me(view).harm_supply < 4 else PASS


def _coins(view: Seen, options: Options) -> Any:
    roll, quest = view.state.current(FateRoll), quest_of(view, _me(view))
    result = roll.results[view.seat]
    if not roll.quest or quest is None or quest.finds_relic(result):
        return PASS
    enough = [option for option in options[:-1] if quest.finds_relic(result + option.change)]
    cheapest = min(enough, key=lambda option: abs(option.change), default=None)
    most = 1 + 2 * _relic_worth(view, _me(view).marked_relic or "urn")
    return cheapest if cheapest and abs(cheapest.change) <= most else PASS


def _target(view: Seen, options: Options) -> Any:
    assert view.decision is not None
    card = view.decision.about
    return max(options, key=lambda option: target_worth(view, _me(view), card, option.name))


def _trap(view: Seen, options: Options) -> Any:
    assert view.decision is not None
    victim = view.decision.about
    return max(
        options[:-1], key=lambda o: card_worth(view, _me(view), o.card, victim), default=PASS
    )


def _trap_zone(view: Seen, options: Options) -> Any:
    """Where a rival has declared a Quest, or else beside a Creature."""
    state, me = view.state, _me(view)
    quests = [each.quest_token for each in state.guardians if each is not me]
    lairs = [each.zone for each in state.creatures] or [me.zone]

    def nearness(option: a.Choose) -> float:
        steps = min([distance(view, zone, option.name) for zone in lairs])
        return 5 * (option.name in quests) - abs(steps - 1)

    return max(options, key=nearness)


def _push(view: Seen, options: Options) -> Any:
    me = _me(view)
    home = me.zone or temple_of(view, me)
    return max(options, key=lambda option: distance(view, home, option.name))


def _retreat(view: Seen, options: Options) -> Any:
    assert view.decision is not None
    return best_zone(view, options) if view.decision.about == _me(view).name else options[0]


def _quarry(view: Seen, options: Options) -> Any:
    """As the Leader, the nearest and cleanest building. Otherwise, anyone but oneself."""
    state, me = view.state, _me(view)
    leader = next((each for each in state.creatures if each.seat == view.seat), None)
    if leader is None:
        return max(options, key=lambda o: (o.name != me.name, state.filaments.get(o.name, 0)))
    steps, filaments = view.content.lodge_board.distances(leader.zone), state.filaments
    return min(options, key=lambda o: max(4, steps.get(o.name, 20)) + filaments.get(o.name, 0) / 2)


def _absorb(view: Seen, options: Options) -> Any:
    return options[0] if sum(view.state.filaments.values()) >= 2.2 * view.state.round else PASS


def _swap_contamination(view: Seen, options: Options) -> Any:
    return PASS if view.content.leader_card in contamination_in_hand(_me(view)) else options[0]


_CHOICES: Final[dict[str, Callable[[Seen, Options], Any]]] = {
    "guardian": _last,
    "colour": _last,
    "mark_stat": _mark_stat,
    "mark_relic": lambda view, options: max(options, key=lambda o: _relic_worth(view, o.relic)),
    "give_up_relic": lambda view, options: min(options, key=lambda o: _relic_worth(view, o.relic)),
    "deck": _deck,
    "discard": lambda view, options: min(
        options, key=lambda o: keep_worth(view, _me(view), o.card)
    ),
    "purge": _purge,
    "swap_contamination": _swap_contamination,
    "action": best_action,
    "destination": best_zone,
    "retreat": _retreat,
    "target": _target,
    "trap": _trap,
    "trap_zone": _trap_zone,
    "before_roll": _before_roll,
    "after_roll": _after_roll,
    "magic_defence": _after_roll,
    "ambush": _ambush,
    "turn_die": _turn_die,
    "reroll": _reroll,
    "harm": _harm,
    "coins": _coins,
    "push": _push,
    "quarry": _quarry,
    "absorb": _absorb,
}


class HeuristicBot:
    """Runs Quests, turns good days into Alliances, and goes for Mosh or the Priestess if it can."""

    def choose(self, view: Seen) -> Action:
        decision = view.decision
        assert decision is not None
        rule = _CHOICES.get(decision.kind, _first) if len(decision.options) > 1 else _first
        choice: Action = rule(view, decision.options)
        return choice
