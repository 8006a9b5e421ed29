"""Every action that can be legal with some content."""

from collections.abc import Iterator
from itertools import permutations

from tabletop_engine.core import Action, Pick, without_any

from .. import actions as a
from ..cards import COLOURS, FACES, GOAL_ZONES, RELICS, SPECTRE, STATS, SUPPLIES, Content
from ..options import Options
from ..state import CREATURE_NAMES


def all_actions(content: Content, options: Options) -> Iterator[Action]:
    supplies, equipment = content.supplies, (*content.decks["equipment"], SPECTRE)
    yield from (a.EndTurn(), a.AtRandom(), a.Travel(), a.Forage(), a.Preach(), a.Confess())
    yield from (a.SetTrap(), a.DeclareQuest(), a.CompleteQuest(), a.Ally(), a.Lure())
    yield from (a.BlackFeathers(), a.BloodStep(), a.MagicTrick(), a.AmplifiedSenses())
    yield from (a.Exchange(), a.Reveal())
    yield from map(a.ChooseGuardian, content.guardians)
    yield from map(a.ChooseColour, COLOURS)
    yield from map(a.MarkStat, STATS)
    yield from map(a.MarkRelic, RELICS)
    yield from map(a.GiveUp, RELICS)
    yield from map(a.Draw, SUPPLIES)
    yield from map(a.Summon, range(1, content.numbers.relic_limit + 1))
    coins = content.numbers.coin_limit
    yield from (a.SpendCoins(change) for change in range(-coins, coins + 1) if change)
    yield from map(a.Reroll, FACES)
    yield from (a.TurnDie(face, to) for face, to in permutations(FACES, 2))
    yield from map(a.Step, content.zones)
    yield from map(a.Lodge, content.lodges)
    yield from map(a.TakeBack, without_any(content.trap_zones, *GOAL_ZONES))
    yield from map(
        Pick, (*without_any(content.zones, *GOAL_ZONES), *COLOURS, *CREATURE_NAMES, *equipment)
    )
    yield from map(a.Use, content.decks["equipment"])
    yield from map(a.Remove, equipment)
    yield from map(a.Play, supplies)
    yield from map(a.Discard, (*supplies, *content.contamination))
    yield from (a.Claim(card, line) for card in content.achievements for line in (1, 2))
    for card, printed in content.faces.items():
        yield from (a.Crimsonfate(card, face) for face in FACES if face != printed)
    yield from (a.Onward(), *map(Pick, GOAL_ZONES), *map(a.TakeBack, GOAL_ZONES))
    yield from (Pick("first"), Pick("second"), *map(a.Use, content.standing_abilities))
