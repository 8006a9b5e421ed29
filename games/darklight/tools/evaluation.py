"""The chance to win from a position, the signs that it is learned from, and the traits that
simulations report on."""

from collections.abc import Iterator
from math import log
from pathlib import Path
from typing import Final

from tabletop_engine.core import LearnedValue, Planning

from ..aliases import Position, Table, View
from ..bot.blows import threat_of
from ..bot.weights import USUAL
from ..bot.worth import item_worth, use_worth
from ..cards import Content
from ..options import Options
from ..queries.sheets import values, wounds_left
from ..queries.table import quest_of
from ..state import State
from ..vocabulary.objectives import Task
from .observation import encode

_HEALED_BY_A_USE: Final = 3
"""For each Accursed."""
_WOUNDS_IN_A_ROUND: Final = 7
"""About what one Accursed deals."""
_LAST_FIGHT: Final = 30
"""About the Wounds that a Quest's last fight deals to each Accursed."""
_LATER_QUEST: Final = 0.8
"""About the chance to survive a Quest of a campaign that has not begun."""


def evaluate(at: Table) -> list[float]:
    """The party's chance to win. In a campaign, that of surviving the Quests that are left."""
    state, options = at.state, at.options
    if options.campaign and state.place != "quest":
        party = _LATER_QUEST * (1 + _health_share(at)) / 2
    else:
        party = VALUE.chances(at, options.seats)[0]
    if options.campaign:
        left = max(0, options.campaign_length - len(state.campaign.quests) - 1)
        party *= _LATER_QUEST ** min(left, 10)
    return [party] * options.players + [0.5] * options.dark_master


def traits(at: Position) -> Iterator[tuple[int, str]]:
    return ((each.seat, each.sheet) for each in at.state.party)


def quest_progress(at: Position) -> float:
    """From 0 at the stairs to 1 when the objective is met."""
    dungeon, quest = at.state.dungeon, quest_of(at)
    explored = len(dungeon.layout.tiles) / (1 + sum(quest.halves) + len(quest.set_cards))
    opened = 0.03 * any(not dungeon.layout.archways[number].door for number in dungeon.piles)
    tasks = [min(1.0, task.progress(at)) for task in quest.objective if isinstance(task, Task)]
    found = 1.0 if dungeon.revealed is not None else min(1.0, explored + opened)
    return 0.65 * found + 0.35 * sum(tasks) / max(1, len(tasks))


def _health_share(at: Position) -> float:
    living = [each for each in at.state.living if each.sheet]
    shares = (wounds_left(at, each) / values(at, each)["health"] for each in living)
    return sum(shares) / len(at.state.party)


def _harm_to_come(at: Position, fighters: int) -> float:
    """What the Monsters deal before they die, if those go first that are the most worth killing."""
    foes = [(threat_of(at, each), wounds_left(at, each)) for each in at.state.dungeon.monsters]
    harm = rounds = 0.0
    for threat, left in sorted(foes, key=lambda foe: -foe[0] / max(1, foe[1])):
        rounds += left / (_WOUNDS_IN_A_ROUND * fighters)
        harm += threat * rounds
    return harm


def signs(at: Position, seat: int) -> dict[str, float]:
    """What the party has, against what it has yet to face. Amounts are for each Accursed."""
    state, content, dungeon = at.state, at.content, at.state.dungeon
    living, size = [each for each in state.living if each.sheet], len(state.party)
    odds = {"alone": size == 1, "share of the party": 1 / size, "hard mode": at.options.hard_mode}
    if state.place != "quest" or not dungeon.round or not living:
        return {"setting up": 1, **odds}
    left, fallen = [wounds_left(at, each) for each in living], size - len(living)
    found, monsters = dungeon.revealed is not None, dungeon.monsters
    belts = sum(use_worth(content, a.sheet, each, USUAL) for a in living for each in a.belt)
    arms = sum(item_worth(content, a.sheet, each) for a in living for each in a.equipped)
    ailing = sum(2 * each.poison + each.fire + each.prone for each in living)
    reserve = (sum(left) - ailing) / size + _HEALED_BY_A_USE * dungeon.heart
    harm = _harm_to_come(at, len(living)) / size
    ahead = harm + (_LAST_FIGHT if not found else 0)
    at_hand = [threat_of(at, each) for each in monsters if each.target is not None]
    strength = {
        "race": log((reserve * len(living) / size + 3) / (ahead + 3)) if reserve > 0 else -4,
        "health": _health_share(at),
        "least health": 0 if fallen else min(*left, 8),
        "fallen": 1 - len(living) / size,
        "Heart": max(0, dungeon.heart - fallen),  # each needs a use to rise
        "Belts": min(belts / size, 60),
        "equipment": min(arms / size, 60),
        "Stamina": sum(each.stamina for each in living) / size,
        "Faith": sum(each.faith for each in living),
        "Boons": sum(min(3, max(-3, b.add)) for a in living for b in a.boons) / size,
        "ailments": ailing / size,
        "Insanity": sum(each.insanity for each in living) / size,
        "harm to come": log(1 + ahead),
        "Monsters at hand": sum(at_hand) / size,
    }
    last = found and bool(monsters)
    return {
        **odds,
        **strength,
        **{f"last fight {name}": last * each for name, each in strength.items()},
        "last fight": last,
        "fight won": found and not monsters,
        "progress": quest_progress(at),
        "slain": log(1 + len(dungeon.slain) / size),
    }


def _is_worth_a_search(view: View) -> bool:
    """Nothing hurries a party, so the heuristic sets the pace, and ends a Quest that drags on."""
    return view.state.in_combat and view.state.dungeon.round <= view.options.max_rounds // 5


VALUE: Final = LearnedValue(Path(__file__).parent / "value.json", encode, signs)
PLANNING: Final[Planning[State, Content, Options]] = Planning(
    turn=lambda state: (state.campaign.day, state.dungeon.round, len(state.dungeon.acted)),
    matters=("movement", "attack", "aim", "target", "heart", "defend"),
    when=_is_worth_a_search,
    close_call=4,
    width=3,
    iterations=64,
    margin=0.015,
    by_stakes=True,
    signs=signs,
)
