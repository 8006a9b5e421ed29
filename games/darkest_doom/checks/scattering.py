"""Any valid table from the middle of a game."""

from collections.abc import Sequence

from tabletop_engine.core import Chooser

from ..aliases import Table
from ..cards import LEVELS, PATH, RELICS, STATS, STOCK, SUPPLIES
from ..queries.creatures import free_minis
from ..queries.guardians import allied_citadels
from ..queries.hands import cards_out
from ..queries.zones import without_figures
from ..state import CREATURE_NAMES, MAX_POOLS, Alliance, Creature, Equipped, Guardian


def scatter(table: Table, choose: Chooser) -> None:
    """Turn the quiet table into one from the middle of a game."""
    state, content = table.state, table.content
    zones = [zone for zone in content.open_board if zone != PATH]
    state.round = choose(range(1, content.numbers.rounds + 1))
    state.doom = choose(range(len(content.tracks.doom) + 1))
    state.pools = _some(choose, zones, MAX_POOLS)
    for number, building in enumerate(content.buildings):
        state.filaments[building] = choose(range(content.numbers.filament_limit + bool(number)))
    for guardian in state.guardians:
        guardian.zone = choose([guardian.zone, *without_figures(table, zones)])
        guardian.fame = choose([*range(9), -1, -3])
        if guardian.role == "player":
            _scatter_player(table, guardian, choose)
    for name in CREATURE_NAMES[: choose(range(len(CREATURE_NAMES) + 1))]:
        if levels := [level for level in LEVELS if free_minis(table, level)]:
            zone = choose(without_figures(table, zones))
            state.creatures.append(Creature(name, zone, choose(levels)))
    for citadel in content.citadels:
        allies = [
            g
            for g in state.guardians
            if len(allied_citadels(table, g)) < content.numbers.alliance_limit
        ]
        if allies and (points := choose(range(content.numbers.alliance_points + 1))):
            state.alliances[citadel] = Alliance(choose(allies).seat, points)


def _scatter_player(table: Table, guardian: Guardian, choose: Chooser) -> None:
    content = table.content

    def left(*decks: str) -> list[str]:
        out = cards_out(table)
        return [card for deck in decks for card in content.decks[deck] if card not in out]

    for stat in STATS:
        setattr(
            guardian,
            stat,
            choose(range(getattr(guardian, stat), content.player_board.stat_limit + 1)),
        )
    guardian.harm_supply = choose(range(guardian.health, 0, -1))
    guardian.coins, guardian.moths = choose(range(content.numbers.coin_limit + 1)), choose(range(3))
    guardian.relics = tuple(
        sorted(choose(RELICS) for _ in range(choose(range(content.numbers.relic_limit + 1))))
    )
    guardian.traps = _some(choose, content.trap_zones, content.numbers.trap_tokens)
    guardian.equipment = tuple(
        Equipped(card, 1) for card in _some(choose, left("equipment"), guardian.slots)
    )
    for card in _some(choose, left(*SUPPLIES), guardian.wisdom):
        guardian.hand.add(STOCK, card)
    for card in _some(choose, left("quests"), 1):
        guardian.quest.add("quests", card)
        guardian.marked_stat, guardian.marked_relic = choose(STATS), choose(RELICS)


def _some(choose: Chooser, items: Sequence[str], most: int) -> tuple[str, ...]:
    return tuple(dict.fromkeys(choose(items) for _ in range(choose(range(most + 1))) if items))
