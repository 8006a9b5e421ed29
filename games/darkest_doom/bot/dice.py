"""The dice of a battle or a check. Passing scores 0.

Cards go towards a kill, a life or a pass only if all that are on offer could get there.
"""

from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

from tabletop_engine.core import PASS, Binding, Outcome, without

from .. import actions as a
from ..aliases import View
from ..cards import FACES, PRIESTESS, Equipment, Face
from ..queries.dice import battle_dice, difficulty, hits, parries, unmatched
from ..queries.guardians import BLACK_FEATHERS_MANA, can_use_black_feathers
from ..queries.hands import supplies_in_hand
from ..state import Battle, Check, Guardian, Side, Wound
from ..vocabulary.effects.branching import Provided
from . import worth
from .arms import NO_ARMS, Arms, armoury, arms_of, hitting_faces, prices_of, uses_of
from .fights import kill_worth
from .keeping import keep_worth, use_worth
from .outcomes import best_worth
from .weights import Weights

Options: TypeAlias = tuple[Any, ...]
Judge: TypeAlias = Callable[[Arms], float]
"""What it is worth to add these to the dice as they lie."""


def _due(view: View, on: Binding, do: tuple[Outcome, ...]) -> Iterator[Outcome]:
    for each in do:
        yield from _due(view, on, each.due(view, on)) if isinstance(each, Provided) else (each,)


def _adds(view: View, me: Guardian, card: str) -> Arms:
    do = view.content.abilities[card].do
    if any(isinstance(each, Provided) for each in do):
        return arms_of(_due(view, Binding(me.seat, card), do), view.state.time)
    return armoury(view.content, view.state.time).get(card, NO_ARMS)


def _decay(me: Guardian, card: str) -> int:
    return next((each.decay for each in me.equipment if each.card == card), 1)


def _uses(view: View, me: Guardian, card: str) -> int:
    return uses_of(view, me, card, _decay(me, card))


def _side_effects(view: View, w: Weights, me: Guardian, card: str) -> float:
    """All but the dice: what else a card does, less its price and its worth for another day."""
    content = view.content
    supply, prices = content.supplies.get(card), prices_of(content.abilities[card])
    if supply and not isinstance(supply, Equipment):
        prices.append(supply.cost)
    paid = sum(worth.price_worth(view, w, me, each) + w.idle_ap * each.ap for each in prices)
    is_spare = _uses(view, me, card) < _decay(me, card)
    kept = w.thrift * use_worth(view, w, me, card, is_spare=is_spare) if supply else 0
    return best_worth(view, w, me, card) - paid - max(kept, w.wear)


def _turning(view: View, face: Face, to: Face | None) -> Arms:
    hitting = hitting_faces(view.state.time)
    return Arms((to in hitting) - (face in hitting), (to == "shield") - (face == "shield"))


def _on_offer(view: View, me: Guardian, side: Side, options: Options) -> tuple[float, float]:
    """The most hits, and the most parries, that could still be added."""
    content, swords, shields, mana = view.content, 0.0, 0.0, me.mana
    cards = {each.card for each in options if isinstance(each, (a.Play, a.Use))}
    faces = []
    for card in [*supplies_in_hand(me), *(each.card for each in options if type(each) is a.Use)]:
        cost = content.supplies[card].cost.mana if card in me.hand else 0
        if card in cards and cost <= mana and any(arms := _adds(view, me, card)):
            uses, mana = _uses(view, me, card), mana - cost
            # With luck, a die gives twice what it does on average.
            swords += max(0, arms.swords) * uses * (2 if arms.dice else 1)
            shields += max(0, arms.shields) * uses
        elif card in me.hand:
            faces.append(content.faces[card])
    hitting = hitting_faces(view.state.time)
    misses = sum(face not in hitting for face in side.dice)
    swords += min(misses, sum(map(faces.count, hitting)))
    shields += min(len(side.dice) - side.dice.count("shield"), faces.count("shield"))
    return swords, shields


def _prevention(view: View, me: Guardian) -> float:
    """The Harm that could be stopped after the blows."""
    abilities = view.content.abilities
    worn = [each.card for each in me.equipment if abilities[each.card].when == "harm"]
    feathers = me.mana // BLACK_FEATHERS_MANA * can_use_black_feathers(view, me)
    return feathers + sum(_adds(view, me, card).shields * _uses(view, me, card) for card in worn)


def _battle_judge(view: View, w: Weights, me: Guardian, options: Options | None) -> Judge:
    """Without `options`, every hit and parry that is short counts."""
    state = view.state
    fight = state.current(Battle)
    mine, theirs = fight.side(me.name), fight.foe(me.name)
    foe = state.figure(theirs.figure)
    attacks, supply = float(hits(view, theirs)), float(theirs.harm_supply)
    if theirs.rolls and isinstance(foe, Guardian):
        attacks += 0 if theirs.rolled else foe.melee / 2
        supply = foe.harm_supply + parries(theirs)
    unrolled = 0 if mine.rolled else battle_dice(view, me, mine.extra_dice)
    short = supply - hits(view, mine) - unrolled / 2 + bool(unrolled)
    harm = attacks - parries(mine) - unrolled / len(FACES)
    fatal = harm - _prevention(view, me) - me.harm_supply + 1
    swords, shields = (short, fatal) if options is None else _on_offer(view, me, mine, options)
    prize, life = kill_worth(view, w, foe) if foe else 0, w.death * (fatal <= shields)
    if theirs.figure == PRIESTESS:
        prize = w.win * (fatal <= shields)
        life += prize * (short <= swords)
    prize *= short <= swords

    def progress(stake: float, needed: float, added: float) -> float:
        if needed <= 0:
            return -stake * (added < needed)
        return stake * min(added, needed) / max(1, needed)

    def judge(arms: Arms) -> float:
        spared = max(0, harm) - max(0, harm - arms.shields) if life else 0
        kill = progress(prize, short, arms.swords)
        return kill + progress(life, fatal, arms.shields) + w.harm * spared

    return judge


def _defence_judge(w: Weights, me: Guardian, harm: int, most: float) -> Judge:
    """Against `harm`, of which `most` could be stopped."""
    fatal = harm - me.harm_supply + 1

    def judge(arms: Arms) -> float:
        saved = w.death * min(arms.shields, fatal) / fatal if 0 < fatal <= most else 0
        return saved + w.harm * min(arms.shields, harm) * (fatal <= most)

    return judge


def _judge(view: View, w: Weights, me: Guardian, options: Options | None) -> Judge:
    check = view.state.find(Check)
    if not check:
        return _battle_judge(view, w, me, options)
    harm = max(0, check.harm - parries(check.side))
    most = harm if options is None else _on_offer(view, me, check.side, options)[1]
    return _defence_judge(w, me, harm, most + _prevention(view, me))


def _spending(view: View, w: Weights, me: Guardian, gain: float, card: str) -> float:
    """Of a change of a die that gains this much. One that gains nothing needs no closer look."""
    return gain - (w.thrift * keep_worth(view, w, me, card) if gain > 0 else w.fresh_card)


def around_the_roll(view: View, w: Weights, me: Guardian, options: Options) -> list[float]:
    assert view.decision is not None
    is_early = view.decision.kind == "before_roll"
    judge, content = _judge(view, w, me, None if is_early else options), view.content
    useful = ("shield", *hitting_faces(view.state.time))

    def score(option: Any) -> float:
        if option is PASS:
            return 0.0
        card = option.card
        if type(option) is a.Crimsonfate:
            to = content.faces[card]
            if to not in useful:
                return -w.fresh_card
            return _spending(view, w, me, judge(_turning(view, option.face, to)), card)
        if is_early and content.abilities[card].when == "battle":
            return -w.fresh_card  # it can wait until the dice are seen
        return judge(_adds(view, me, card)) + _side_effects(view, w, me, card)

    return [score(option) for option in options]


def against_harm(view: View, w: Weights, me: Guardian, options: Options) -> list[float]:
    harm, fight = view.state.current(Wound).harm, view.state.find(Battle)
    judge = _defence_judge(w, me, harm, _prevention(view, me))
    # To survive the Priestess may be to win.
    is_vital = fight and fight.defender.figure == PRIESTESS and harm >= me.harm_supply
    stakes = w.win / (w.death or 1) if is_vital else 1

    def score(option: Any) -> float:
        if isinstance(option, a.Use):
            gain = stakes * judge(_adds(view, me, option.card))
            return gain + _side_effects(view, w, me, option.card)
        price = BLACK_FEATHERS_MANA * worth.mana_worth(view, w)
        return 0.0 if option is PASS else stakes * judge(Arms(shields=1)) - price

    return [score(option) for option in options]


def _spare_faces(view: View, me: Guardian) -> list[Face]:
    return [view.content.faces[card] for card in supplies_in_hand(me)]


def during_ambush(view: View, w: Weights, me: Guardian, options: Options) -> list[float]:
    check, faces = view.state.current(Check), view.content.faces
    dice = check.side.dice
    missing = unmatched(check.pattern, dice)
    beyond_cards = len(unmatched(missing, _spare_faces(view, me)))
    stakes = {"mosh": w.win, "purify": w.win, "pool": difficulty(view) + w.contamination}
    each_symbol = stakes.get(check.purpose, w.trap_check) / max(1, len(missing))
    idle = unmatched(dice, check.pattern)

    def score(option: Any) -> float:
        if option is PASS:
            return 0.0
        if isinstance(option, a.Crimsonfate):
            helps = option.face in idle and faces[option.card] in missing
            gain = each_symbol if helps and not beyond_cards else 0
            return _spending(view, w, me, gain, option.card)
        arms, uses = _adds(view, me, option.card), _uses(view, me, option.card)
        found = min(len(missing), arms.chosen + arms.dice * len(set(missing)) / len(FACES) / 2)
        in_reach = beyond_cards <= uses * (arms.chosen + arms.dice)
        # A die is turned by choice only once the dice that are rolled have had their say.
        gain = each_symbol * min(found, 1) * in_reach * (w.situational if arms.chosen else 1)
        gain = max(gain, each_symbol * in_reach * bool(arms.dice and beyond_cards))
        return gain + _side_effects(view, w, me, option.card)

    return [score(option) for option in options]


def _change_worth(view: View, w: Weights, me: Guardian) -> Callable[[Face, Face | None], float]:
    """Of turning a die from one face to another, or to none."""
    check = view.state.find(Check)
    if not check or not check.pattern:
        judge = _judge(view, w, me, None)
        return lambda face, to: judge(_turning(view, face, to))
    spare, dice = _spare_faces(view, me), check.side.dice

    def trouble(shown: tuple[Face, ...]) -> int:
        missing = unmatched(check.pattern, shown)
        return len(missing) + len(unmatched(missing, spare))

    now = trouble(dice)
    return lambda face, to: now - trouble((*without(dice, face), *([to] if to else [])))


def turn_die(view: View, w: Weights, me: Guardian, options: Options) -> list[float]:
    change = _change_worth(view, w, me)
    return [0.0 if each is PASS else change(each.face, each.to) - 0.01 for each in options]


def reroll(view: View, w: Weights, me: Guardian, options: Options) -> list[float]:
    change = _change_worth(view, w, me)
    return [
        0.0 if each is PASS else sum(change(each.face, to) for to in FACES) / len(FACES)
        for each in options
    ]
