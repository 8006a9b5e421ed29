"""How the heuristic bot plays the dice of a battle or a check."""

from typing import Any

from tabletop_engine.core import PASS

from .. import actions as a
from ..aliases import View
from ..cards import PRIESTESS, Face
from ..queries.dice import battle_dice, hits, parries, unmatched
from ..queries.hands import supplies_in_hand
from ..state import Battle, Check, Side
from ..vocabulary.effects.on_dice import AddDice, RerollDice
from .worth import Choices, own, symbols_of


def _ambush_score(check: Check, dice: tuple[Face, ...]) -> int:
    if check.pattern:
        return -len(unmatched(check.pattern, dice))
    return min(check.harm, dice.count("shield") + check.side.symbols.count("shield"))


def _battle_score(view: View, fight: Battle, swords: float, shields: float) -> float:
    """How good the battle is with this many hits and parries, against what the foe shows."""
    me, state = own(view), view.state
    foe = fight.foe(me.name)
    attacks, supply = float(hits(view, foe)), float(foe.harm_supply)
    if foe.rolls:
        rival = state.guardian(foe.figure)
        attacks += 0 if foe.rolled else rival.melee / 2
        supply = rival.harm_supply + parries(foe)
    harm, stakes = max(0.0, attacks - shields), 30 if foe.figure == PRIESTESS else 4
    progress = stakes if swords >= supply else 0.7 * stakes * swords / supply if swords else 0
    return progress - 0.6 * harm - (stakes + 2) * (harm >= me.harm_supply)


def _dice_score(view: View, dice: tuple[Face, ...], swords: float = 0, shields: float = 0) -> float:
    """Of the check or battle in progress, if the player's dice were these."""
    state = view.state
    if check := state.find(Check):
        return _ambush_score(check, dice) + (0 if check.pattern else shields)
    fight = state.current(Battle)
    mine = fight.side(own(view).name)
    side = Side(mine.figure, dice=dice, symbols=mine.symbols)
    unrolled = 0 if mine.rolled else battle_dice(view, own(view), mine.extra_dice)
    swords += hits(view, side) + unrolled / 2
    return _battle_score(view, fight, swords, shields + parries(side) + unrolled / 6)


def _dice(view: View) -> tuple[Face, ...]:
    check = view.state.find(Check)
    return (check.side if check else view.state.current(Battle).side(own(view).name)).dice


def _turned(dice: tuple[Face, ...], face: Face, to: Face | None) -> tuple[Face, ...]:
    place = dice.index(face)
    return (*dice[:place], *([to] if to else []), *dice[place + 1 :])


def before_roll(view: View, options: Choices) -> Any:
    """What can be played after the dice is kept until they are seen."""
    abilities = view.content.abilities
    early = [o for o in options[:-1] if abilities[o.card].when == "before_roll"]
    return early[0] if early else PASS


def after_roll(view: View, options: Choices) -> Any:
    dice, content = _dice(view), view.content
    now = _dice_score(view, dice)

    def gain(option: Any) -> float:
        if option is PASS:
            return 0.0
        if isinstance(option, a.Crimsonfate):
            changed = _turned(dice, option.face, content.faces[option.card])
            return _dice_score(view, changed) - now - 0.7
        return _dice_score(view, dice, *symbols_of(content.abilities[option.card])) - now - 0.45

    return max(options, key=gain)


def during_ambush(view: View, options: Choices) -> Any:
    check, content = view.state.current(Check), view.content
    missing = unmatched(check.pattern, check.side.dice)
    spare = [content.faces[card] for card in supplies_in_hand(own(view))]
    if not missing:
        return PASS
    if unmatched(missing, spare):
        uses = [option for option in options if isinstance(option, a.Use)]
        rolls = (AddDice, RerollDice)
        uses.sort(
            key=lambda use: (
                not any(isinstance(each, rolls) for each in content.abilities[use.card].do)
            )
        )
        if uses or check.purpose != "mosh":
            return uses[0] if uses else PASS
    return after_roll(view, tuple(o for o in options if not isinstance(o, a.Use)))


def turn_die(view: View, options: Choices) -> Any:
    dice = _dice(view)
    best = max(options[:-1], key=lambda turn: _dice_score(view, _turned(dice, turn.face, turn.to)))
    better = _dice_score(view, _turned(dice, best.face, best.to)) > _dice_score(view, dice)
    return best if better else PASS


def reroll(view: View, options: Choices) -> Any:
    dice = _dice(view)
    now = _dice_score(view, dice)
    idle = [o for o in options[:-1] if _dice_score(view, _turned(dice, o.face, None)) >= now]
    return idle[0] if idle else PASS
