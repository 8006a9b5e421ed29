"""Exact chances for checks and battles. They leave out the Doom track, Echo and cards."""

from collections import Counter
from functools import lru_cache
from math import comb
from typing import TypeAlias

from tabletop_engine.core import Action, pool_odds

from ..actions import CompleteQuest, Lodge, Step
from ..aliases import Position, View
from ..cards import (
    CRIMSONFATE,
    FATE_DIE,
    MONOLITH,
    PRIESTESS,
    WINTER_MOUNTAIN,
    Content,
    Face,
    Level,
)
from ..queries import dice as queries
from ..queries.dice import (
    ambush_dice,
    battle_dice,
    creature_line,
    difficulty,
    priestess_base,
    unmatched,
)
from ..queries.guardians import has_ability
from ..queries.hands import quest_of, top_card
from ..state import Creature, Guardian, Side

_Lines: TypeAlias = tuple[tuple[int, int, float], ...]
"""The attacks and Harm supply that a foe may have, each with its chance."""


def chance_to_match(pattern: tuple[Face, ...], dice: int, spared: int = 0) -> float:
    """That `dice` dice show every symbol of `pattern`, or all but `spared` of them."""
    return _chance_to_match(tuple(sorted(map(pattern.count, set(pattern)))), dice, spared)


@lru_cache(maxsize=1024)
def _chance_to_match(repeats: tuple[int, ...], dice: int, spared: int) -> float:
    wanted = tuple(
        [face for face, n in zip(CRIMSONFATE.faces, repeats, strict=False) for _ in range(n)]
    )
    left = pool_odds(dice, CRIMSONFATE, wanted, lambda need, face: tuple(unmatched(need, [face])))
    return float(sum(chance for need, chance in left.items() if len(need) <= spared))


def chance_to_pass_ambush(at: Position, spare: tuple[Face, ...] = ()) -> float:
    """The chance to pass an Ambush check now, if cards with the `spare` faces are discarded."""
    level, deck = difficulty(at), at.state.decks["contamination"]
    top, dice = top_card(at, "contamination"), ambush_dice(at, level)
    cards = [top] if top else deck.pool if len(deck) else deck.discards
    patterns = [at.content.contamination[card].symbols[:level] for card in cards]
    needs = [tuple(unmatched(pattern, spare)) for pattern in patterns]
    return sum(chance_to_match(need, dice) for need in needs) / len(needs) if dice >= level else 0.0


def _ways(dice: int, least: int, good: int, other: int) -> int:
    """How many rolls show `least` or more good faces, on dice with `good` and `other` faces."""
    if least > dice:
        return 0
    too_few = sum(comb(dice, n) * good**n * other ** (dice - n) for n in range(least))
    return int((good + other) ** dice - too_few)


@lru_cache(maxsize=4096)
def exchange_odds(dice: int, hits: int, parries: int) -> tuple[float, float, float]:
    """The chances of at least `hits`, of at least `parries`, and of both."""
    kills, survives = _ways(dice, hits, 3, 3), _ways(dice, parries, 1, 5)
    too_few_hits = sum(
        comb(dice, hit) * 3**hit * _ways(dice - hit, parries, 1, 2)
        for hit in range(min(hits, dice + 1))
    )
    both = survives - too_few_hits
    return kills / 6**dice, survives / 6**dice, both / 6**dice


@lru_cache(maxsize=64)
def _distinct_cards(content: Content, level: str) -> tuple[tuple[str, float], ...]:
    """One card for each line at this level, and that line's share of the whole deck."""
    cards = content.creature_attacks
    shares = Counter(getattr(card, level) for card in cards.values())
    examples = {getattr(card, level): card.id for card in cards.values()}
    return tuple((examples[line], count / len(cards)) for line, count in shares.items())


def battle_odds(
    at: Position, guardian: Guardian, level: Level | None, swords: int = 0, shields: int = 0
) -> tuple[float, float, float]:
    """A player's chances to kill a Creature (with no `level`, the Priestess), to survive, and both.

    They count the Lake Spectre, Amplified Senses and any extra `swords` and `shields`, against a
    card from the whole Creature Attack deck.
    """
    dice = battle_dice(at, guardian)
    if guardian.spectre:
        spectre = Side(
            guardian.name, symbols=at.content.spectre_card.symbols_with(guardian.spectre)
        )
        swords, shields = swords + queries.hits(at, spectre), shields + queries.parries(spectre)
    if dice and has_ability(at, guardian, "amplified_senses"):
        dice, swords = dice - 1, swords + 2
    lines = _lines_now(at, level)
    return _odds_against(lines, dice, swords, shields + guardian.harm_supply)


def _lines_now(at: Position, level: Level | None) -> _Lines:
    state, content = at.state, at.content
    if level is None:
        return _priestess_lines(content, *priestess_base(at))
    if not (state.event and content.events[state.event].modifiers):
        return _printed_lines(content, level)
    found = []
    for name, share in _distinct_cards(content, level):
        line = creature_line(at, content.creature_attacks[name], level)
        found.append((line.attacks, line.harm_supply, share))
    return tuple(found)


@lru_cache(maxsize=128)
def _printed_lines(content: Content, level: str) -> _Lines:
    cards, shares = content.creature_attacks, _distinct_cards(content, level)
    lines = [(getattr(cards[name], level), share) for name, share in shares]
    least = level != PRIESTESS  # her line only adds to the Round track's
    return tuple((line.attacks, max(least, line.harm_supply), share) for line, share in lines)


@lru_cache(maxsize=128)
def _priestess_lines(content: Content, attacks: int, supply: int) -> _Lines:
    lines = _printed_lines(content, PRIESTESS)
    return tuple((attacks + more, supply + harder, share) for more, harder, share in lines)


@lru_cache(maxsize=4096)
def _odds_against(lines: _Lines, dice: int, swords: int, fatal: int) -> tuple[float, float, float]:
    """For a player who dies of `fatal` attacks that the dice do not parry."""
    kills = survives = both = 0.0
    for attacks, supply, share in lines:
        odds = exchange_odds(dice, max(0, supply - swords), max(0, attacks - fatal + 1))
        kills, survives = kills + share * odds[0], survives + share * odds[1]
        both += share * odds[2]
    return kills, survives, both


def chance_of(view: View, action: Action) -> float | None:
    """That an action wins the battle, passes the check or finds the Relic that it leads to."""
    state = view.state
    guardian = state.guardians[view.seat]
    if isinstance(action, CompleteQuest) and (quest := quest_of(view, guardian)):
        return float(FATE_DIE.chance(quest.finds_relic))
    if not isinstance(action, (Step, Lodge)):
        return None
    foe = state.figure_at(action.to)
    if isinstance(foe, Creature):
        return min(1.0, battle_odds(view, guardian, foe.level)[2])
    if action.to == WINTER_MOUNTAIN:
        return min(1.0, battle_odds(view, guardian, None)[2])
    breaks_sigil = (
        action.to == MONOLITH
        and guardian.relics.count("stone") >= view.content.numbers.stones_for_mosh
    )
    if foe is None and (breaks_sigil or action.to in state.pools):
        return chance_to_pass_ambush(view)
    return None
