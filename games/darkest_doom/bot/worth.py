"""What a player's tracks, Relics and Stats are worth, in points of Daily Fame."""

from tabletop_engine.core import without

from ..aliases import Position
from ..cards import FATE_DIE, FREE, Price, Relic
from ..queries.dice import priestess_base
from ..queries.hands import quest_of
from ..state import Guardian
from .weights import Weights


def rounds_left(at: Position) -> int:
    """After this one."""
    return at.content.numbers.rounds - at.state.round


def danger(at: Position, w: Weights) -> float:
    """Of removing a Filament."""
    lead = sum(at.state.filaments.values()) - w.darkness_pace * at.state.round
    return w.filament + w.danger * max(0, lead)


def alliance_worth(at: Position, w: Weights) -> float:
    """Of one point."""
    return w.alliance + w.late_alliance * at.state.round / at.content.numbers.rounds


def stones_missing(at: Position, me: Guardian) -> int:
    return max(0, at.content.numbers.stones_for_mosh - me.relics.count("stone"))


def seeks_a_stone(me: Guardian) -> bool:
    """Whether the Quest in hand, or else the next, can be for one. No mark comes twice running."""
    return bool(me.quest.items) == (me.marked_relic == "stone")


def stones_to_come(at: Position, me: Guardian) -> int:
    """The most that Quests can still give: one in every second round."""
    quests = rounds_left(at) + bool(me.quest.items)
    return (quests + seeks_a_stone(me)) // 2


def is_near_mosh(at: Position, me: Guardian) -> bool:
    return stones_missing(at, me) <= seeks_a_stone(me)


def relic_worth(
    at: Position, w: Weights, me: Guardian, relic: str, beside: tuple[Relic, ...]
) -> float:
    """Of a Relic that is held `beside` these others."""
    if relic == "stone":
        held, numbers = beside.count("stone"), at.content.numbers
        to_find = numbers.stones_for_mosh - held - 1
        in_time = 0 <= to_find <= (rounds_left(at) + 1) // 2
        fits = numbers.stones_for_mosh <= numbers.relic_limit
        return w.stone + w.next_stone * held if in_time and fits else w.spare_relic
    if relic == "lantern":
        taken = any(each.spectre for each in at.state.guardians if each.seat != me.seat)
        return w.spare_relic if taken else w.lantern
    return w.urn / (1 + beside.count("urn"))


def held_relic_worth(at: Position, w: Weights, me: Guardian, relic: Relic) -> float:
    return relic_worth(at, w, me, relic, without(me.relics, relic))


def new_relic_worth(at: Position, w: Weights, me: Guardian, relic: str) -> float:
    """Less that of the Relic which would make room for it."""
    worth = relic_worth(at, w, me, relic, me.relics)
    if len(me.relics) < at.content.numbers.relic_limit:
        return worth
    return max(0.0, worth - min(held_relic_worth(at, w, me, each) for each in me.relics))


def stat_worth(at: Position, w: Weights, me: Guardian, stat: str) -> float:
    held: int = getattr(me, stat)
    if held >= at.content.player_board.stat_limit:
        return 0.0
    return float(
        getattr(w, stat) / max(1, held) * (rounds_left(at) + 1) / at.content.numbers.rounds
    )


def coins_worth(at: Position, w: Weights, me: Guardian, change: int) -> float:
    """Of gaining or losing Coins. Each saves a face of the Fate Die in a Stone's roll."""
    after = max(0, min(at.content.numbers.coin_limit, me.coins + change))
    worth, faces = w.coin * (after - me.coins), FATE_DIE.faces
    if after == me.coins or not 0 < stones_missing(at, me) <= stones_to_come(at, me):
        return worth
    quest = quest_of(at, me)
    if quest and me.marked_relic == "stone":
        needed: float = sum(not quest.finds_relic(face) for face in faces)
    else:
        needed = max(0, len(faces) / 2 - w.income * (1 + bool(quest) / 2))
    saved = min(after, needed) - min(me.coins, needed)
    return worth + saved / len(faces) * relic_worth(at, w, me, "stone", me.relics)


def mana_worth(at: Position, w: Weights) -> float:
    return w.dawn_mana if at.state.time == "dawn" else w.mana


def contamination_cost(at: Position, w: Weights, me: Guardian) -> float:
    return w.contamination + w.mosh_face * w.same_face * is_near_mosh(at, me)


def harm_cost(w: Weights, me: Guardian, harm: float) -> float:
    return w.death + w.harm * me.harm_supply if harm >= me.harm_supply else w.harm * harm


def price_worth(at: Position, w: Weights, me: Guardian, price: Price) -> float:
    """Apart from its Action Points, whose worth depends on where they would lead."""
    if price is FREE:
        return 0.0
    worth = price.mana * mana_worth(at, w) + price.urns * w.urn / 2
    if price.coins:
        short = max(0, price.coins - me.coins)
        worth += short * w.coin - coins_worth(at, w, me, -price.coins)
    if price.contamination:
        worth += price.contamination * contamination_cost(at, w, me)
    return worth


def hope(at: Position, w: Weights, me: Guardian) -> float:
    """From 1 to 0, as the Priestess's attacks outgrow a player's Health."""
    attacks, margin = priestess_base(at)[0], max(w.hope_margin, 1)
    return max(0.0, min(1.0, (me.health + me.spectre + margin / 2 - attacks) / margin))
