"""Each seat's chance to win from a position, and the signs that it is learned from."""

from collections.abc import Iterator
from math import exp
from pathlib import Path
from typing import Final, TypeAlias

from tabletop_engine.core import LearnedValue, Planning

from ..aliases import Position, Table
from ..bot import worth
from ..bot.arms import IN_BATTLE, armoury, chance_to_pass, reserves, uses_of
from ..bot.keeping import play_worth, worn_worth
from ..bot.route import priestess_odds, ways
from ..bot.weights import Weights
from ..cards import MONOLITH, PATH, Content
from ..options import MAX_GUARDIANS, Options
from ..queries.guardians import alliance_points, total_fame
from ..queries.hands import quest_of, supplies_in_hand
from ..state import Guardian, State, Turn
from .observation import encode

Signs: TypeAlias = dict[str, float]
_USUAL: Final = Weights()
_FADE: Final = 0.6
"""How much less Mosh counts for each round that a Guardian must wait for the Stones."""
_SOLO_ODDS: Final = 4.0
"""How much better the odds are against Bot Guardians, which do not race for Mosh."""


def evaluate(at: Table) -> list[float]:
    """The model knows four players. It has seldom seen one absorbed, who wins with the Darkness."""
    seats, doom = at.options.seats, _doom(at)
    seated, chances = at.state.guardians[:seats], VALUE.chances(at, seats)
    chances = [each * (g.role == "player") for each, g in zip(chances, seated, strict=True)]
    is_joined = any(each.role == "absorbed" for each in seated)
    if seats == 1:
        chances = [_SOLO_ODDS * each / (1 + (_SOLO_ODDS - 1) * each) for each in chances]
    elif (total := sum(chances)) and (seats < MAX_GUARDIANS or is_joined):
        chances = [each / total * (1 - doom) for each in chances]
    elif total > 1:
        chances = [each / total for each in chances]
    return [doom if g.role == "absorbed" else each for each, g in zip(chances, seated, strict=True)]


def traits(at: Position) -> Iterator[tuple[int, str]]:
    """Each player's Guardian and colour."""
    for each in at.state.guardians[: at.options.seats]:
        yield from ((each.seat, each.sheet), (each.seat, each.name))


def _doom(at: Position) -> float:
    """Roughly, the chance that the Darkness fills every building before the last round ends."""
    state, numbers = at.state, at.content.numbers
    spread = sum(state.filaments.values()) / (numbers.filament_limit * len(state.filaments))
    return 1 / (1 + exp(10 * (0.3 + 0.64 * state.round / numbers.rounds - spread)))


def _ap_to_come(at: Position, one: Guardian) -> int:
    """In this round."""
    state, each_turn = at.state, at.content.tracks.action_points
    turn = state.find(Turn)
    if turn and turn.seat == one.seat:
        now = 0 if turn.over else one.ap
    else:
        now = one.ap if one.seat in state.waiting or not turn else 0
    return now + each_turn * (state.time == "dawn")


def _quest_steps(at: Position, one: Guardian) -> int:
    quest = quest_of(at, one)
    return ways(at.content).distances(quest.zone)[one.zone] if quest and one.zone else 0


def _nearness_to_mosh(at: Position, one: Guardian) -> float:
    """1 with all the Stones, and 0 if Quests cannot give them in time."""
    if one.role != "player":
        return 0.0
    if not (missing := worth.stones_missing(at, one)):
        return 1.0
    has_quest = bool(one.quest.items)
    wait = 2 * missing - 1 - has_quest + (not worth.seeks_a_stone(one))
    wait += has_quest and _quest_steps(at, one) > _ap_to_come(at, one)
    return 0.0 if wait > worth.rounds_left(at) else float(_FADE ** (wait + has_quest / 3))


def _worn_swords(at: Position, one: Guardian) -> float:
    known, abilities = armoury(at.content, at.state.time), at.content.abilities
    armed = [e for e in one.equipment if e.card in known and abilities[e.card].when in IN_BATTLE]
    return min(12, sum([known[e.card].swords * uses_of(at, one, e.card, e.decay) for e in armed]))


def signs(at: Position, seat: int) -> Signs:
    """Of a seat in each of the three races, and of its standing against the others."""
    state = at.state
    me, late = state.guardians[seat], state.round / at.content.numbers.rounds
    if me.role != "player" or not me.zone or not state.play_order:
        return {"doom": _doom(at)}
    rivals = [each for each in state.guardians if each is not me and each.zone]
    nearness = [_nearness_to_mosh(at, each) for each in rivals] or [0.0]
    allied = alliance_points(at, me)
    lead = allied - max([alliance_points(at, each) for each in rivals], default=0)
    final = total_fame(at, me) - max([total_fame(at, each) for each in rivals], default=0)
    open_race = late**2 * (1 - max(nearness))
    return {
        **_means(at, me),
        **_mosh(at, me),
        **_priestess(at, me),
        "doom": _doom(at),
        "late": late,
        "best rival near Mosh": max(nearness),
        "rivals near Mosh": sum(nearness),
        "best rival's swords": (1 - late) * max([_worn_swords(at, e) for e in rivals], default=0),
        "Daily Fame": max(-6, min(me.fame, 9)),
        "Alliance points": allied * late,
        "lead in Alliances": max(-12, min(lead, 12)) * open_race,
        "lead on the last day": max(-10, min(final, 10)) * (not worth.rounds_left(at)),
        "place in the Play Order": state.play_order.index(seat),
    }


def _means(at: Position, me: Guardian) -> Signs:
    hand, steps = supplies_in_hand(me), _quest_steps(at, me)
    return {
        "Melee": me.melee,
        "Witchcraft": me.witchcraft,
        "Wisdom": me.wisdom,
        "Health": me.health,
        "frailty": 1 / max(1, me.harm_supply),
        "Coins": me.coins,
        "Mana": me.mana,
        "followers": me.acolytes - me.moths,
        "Supplies": len(hand),
        "Contamination": len(me.hand) - len(hand),
        "cards": min(20, sum([play_worth(at, _USUAL, me, card) for card in hand])),
        "Equipment": min(20, sum([worn_worth(at, _USUAL, me, e.card) for e in me.equipment])),
        "other Relics": len(me.relics) - me.relics.count("stone") + me.spectre,
        "Trap tokens": len(me.traps),
        "steps to the Quest": steps,
        "Quest out of reach": steps > _ap_to_come(at, me),
        "steps to the Path": ways(at.content).distances(PATH)[me.zone],
    }


def _mosh(at: Position, me: Guardian) -> Signs:
    near, has_all = _nearness_to_mosh(at, me), not worth.stones_missing(at, me)
    chance = chance_to_pass(at, me) if worth.is_near_mosh(at, me) else 0.0
    is_in_reach = ways(at.content).distances(MONOLITH)[me.zone] <= _ap_to_come(at, me)
    return {
        "Stones": me.relics.count("stone"),
        "near Mosh": near,
        "near Mosh with Coins": 0 if has_all else near * me.coins,
        "near Mosh with cards": near * len(supplies_in_hand(me)),
        "near Mosh with the faces": near * chance,
        "Mosh in this round": has_all * is_in_reach * chance,
    }


def _priestess(at: Position, me: Guardian) -> Signs:
    arms, hope = reserves(at, me), worth.hope(at, _USUAL, me)
    _, survives, wins = priestess_odds(at, me, arms)
    swords = min(14, arms[0] + me.spectre + me.melee / 2)
    return {
        "hits for the Priestess": swords * hope,
        "hits beyond her Hearts": max(0, swords - at.state.hearts) * survives,
        "parries for the Priestess": min(8, arms[1] + me.spectre + me.harm_supply) * hope,
        "chance against the Priestess": wins,
    }


VALUE: Final = LearnedValue(Path(__file__).parent / "value.json", encode, signs)
PLANNING: Final[Planning[State, Content, Options]] = Planning(
    turn=lambda state: (state.round, state.time, state.waiting),
    matters=("action", "destination", "deck", "discard"),
    close_call=4.5,
    width=4,
    iterations=32,
    margin=0.015,
    by_stakes=True,
    signs=signs,
)
