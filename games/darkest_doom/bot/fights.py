"""What it is worth to attack a figure, or to harm one."""

from functools import lru_cache

from ..aliases import Position
from ..cards import Content, Level
from ..queries.dice import KILL_FAME
from ..queries.guardians import has_ability
from ..state import Creature, Figure, Guardian, Turn
from ..tools.odds import battle_odds, exchange_odds
from .arms import reserves
from .weights import Weights
from .worth import danger, stones_missing


def kill_worth(at: Position, w: Weights, victim: Figure) -> float:
    if isinstance(victim, Creature):
        return KILL_FAME[victim.level] + danger(at, w)
    return at.content.numbers.guardian_kill_fame + w.spite * w.death + threat_of(at, w, victim)


def threat_of(at: Position, w: Weights, figure: Figure | None) -> float:
    """What it is worth to send a figure away from where it stands."""
    is_ready = isinstance(figure, Guardian) and not stones_missing(at, figure)
    return w.hindrance if is_ready else 0.0


def attack_worth(
    at: Position, w: Weights, me: Guardian, foe: Figure, arms: tuple[float, float] | None = None
) -> float:
    """`arms` are the player's `reserves`, if they are known."""
    swords, shields = arms or reserves(at, me)
    swords, shields = int(swords * w.spare_arms), int(shields * w.spare_arms + 0.5)
    if isinstance(foe, Guardian) and foe.role == "player":
        kills = _chance_to_kill(at, me, foe, swords, 0)
        dies = _chance_to_kill(at, foe, me, len(foe.equipment), shields)
    else:
        kills, survives, _ = battle_odds(at, me, foe.level, swords, shields)
        dies = 1 - survives
    return kills * kill_worth(at, w, foe) - dies * w.death - w.fight


def _chance_to_kill(at: Position, one: Guardian, other: Guardian, more: int, fewer: int) -> float:
    """In a battle of two players, if `one` adds `more` hits and `other` parries `fewer`."""
    dice, parries = one.melee, round(other.melee / 4) + other.spectre + fewer
    if has_ability(at, one, "amplified_senses"):
        dice, more = dice - 1, more + 2
    return exchange_odds(dice, max(0, other.harm_supply + parries - more - one.spectre), 0)[0]


@lru_cache(maxsize=1024)
def _share_killed(content: Content, level: Level, harm: int) -> float:
    cards = content.creature_attacks.values()
    return sum(card.line(level).harm_supply <= harm for card in cards) / len(cards)


def harm_worth(at: Position, w: Weights, harm: int, victim: Figure, *, is_spell: bool) -> float:
    """Outside a battle. A player has a magic defence against a Spell."""
    if isinstance(victim, Guardian) and victim.role == "player":
        dice, to_live = victim.witchcraft * is_spell, harm - victim.harm_supply + 1
        kills = 1 - exchange_odds(dice, 0, max(0, to_live))[1]
        return kills * kill_worth(at, w, victim) + (1 - kills) * w.spite * w.harm * harm
    turn = at.state.find(Turn)
    if is_spell and turn and turn.volley and turn.volley.figure == victim.name:
        return (turn.volley.harm + harm >= turn.volley.harm_supply) * kill_worth(at, w, victim)
    return _share_killed(at.content, victim.level, harm) * kill_worth(at, w, victim)
