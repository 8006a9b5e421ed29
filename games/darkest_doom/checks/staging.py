"""Putting one card where it may soon take effect, on a scattered table."""

from collections.abc import Sequence
from typing import get_args

from tabletop_engine.core import NOBODY, Chooser, copy_id, find_all, without_any

from ..aliases import Table
from ..cards import GOAL_ZONES, PATH, STOCK, CardAbility, Deed, Equipment, Quest, Supply
from ..queries.creatures import free_minis
from ..queries.guardians import allied_citadels, free_slots
from ..queries.hands import cards_out, supplies_in_hand
from ..queries.zones import without_figures
from ..state import (
    CREATURE_NAMES,
    MAX_POOLS,
    Alliance,
    Creature,
    Equipped,
    Figure,
    Guardian,
    HeldAchievement,
)
from ..vocabulary.conditions import Against, During, InZone
from ..vocabulary.effects.on_figures import Daze, Harm


def stage(table: Table, card: str, choose: Chooser) -> str | None:
    """Returns the phase to start at, or `None` if these options have no place for the card."""
    state, content = table.state, table.content
    player = state.players[0]
    if supply := content.supplies.get(copy_id(card, 1)):
        return _stage_supply(table, supply, choose)
    if card in content.guardians:
        player = next((each for each in state.players if each.sheet == card), player)
        player.sheet = card
        _bring_beside(table, _a_creature(table, choose), player.zone, choose)
    elif card in content.spectre:
        player.relics, player.equipment = ("lantern",), ()
        _move(table, player, content.zones_of("lake") or [player.zone], choose)
    elif card in content.pool_tokens:
        state.pools = tuple(content.open_board.neighbours(player.zone)[:MAX_POOLS])
    elif card in content.zones and card not in content.deck_of and card not in content.targets:
        _bring_beside(table, player, PATH if card in GOAL_ZONES else card, choose)
    elif card in content.quests:
        _stage_quest(table, player, content.quests[card], choose)
    elif card in content.achievements:
        _stage_achievement(table, player, card)
    else:
        return _stage_draw(table, card, choose)
    return f"{choose(('dawn', 'nightfall'))}_turns"


def _stage_draw(table: Table, card: str, choose: Chooser) -> str | None:
    """A card or token that takes effect when the rules draw it."""
    state, content = table.state, table.content
    deck = content.deck_of.get(card)
    if deck not in state.decks and card not in content.targets:
        return None
    if card in content.echo_events:
        if not (rounds := range(state.echo_round + 1, content.numbers.rounds + 1)):
            return None
        state.round = choose(rounds)
    (state.decks[deck] if deck else state.bag).put_on_top(card, NOBODY)
    if deck in ("events", "map_events"):
        return "darkness"
    if deck in ("bot_cards", "wanted"):
        state.play_order = state.play_order[::-1]  # the Bots go first
        return "dawn_turns"
    _bring_beside(table, _a_creature(table, choose), state.players[0].zone, choose)
    return "creatures" if card in content.targets else "dawn_turns"


def _stage_quest(table: Table, player: Guardian, quest: Quest, choose: Chooser) -> None:
    _take_back(table, quest.id)
    player.quest.items.clear()
    player.quest.add("quests", quest.id)
    _move(table, player, [quest.zone], choose)


def _stage_achievement(table: Table, player: Guardian, card: str) -> None:
    lines = table.content.achievements[card].lines
    deeds = [
        each.needs for each in lines if each.needs in get_args(Deed) for _ in range(each.count)
    ]
    player.achievements = (HeldAchievement(card, tuple(deeds)),)
    table.state.round = max(
        min(2, table.content.numbers.rounds), table.state.round
    )  # none is drawn before Nightfall


def _stage_supply(table: Table, supply: Supply, choose: Chooser) -> str:
    """The first player has the card and can pay for it. A Trap is the last player's."""
    state, ability, card = table.state, supply.ability, copy_id(supply.id, 1)
    holder = state.players[-1 if ability.when == "trap" else 0]
    _take_back(table, card)
    holder.coins = table.content.numbers.coin_limit
    holder.relics = tuple(
        "urn" for _ in range(min(supply.cost.urns, table.content.numbers.relic_limit))
    )
    if isinstance(supply, Equipment):
        holder.equipment = (Equipped(card, supply.decay),)
    else:
        _deal(table, holder, card)
    time = next((each.time for each in find_all(During, ability)), choose(("dawn", "nightfall")))
    if ability.when == "trap":
        if isinstance(_lay_trap(table, holder, ability, choose), Creature):
            return "creatures"
    else:
        _move(table, holder, _zones_for(table, ability) or [holder.zone], choose)
        _give_occasion(table, holder, ability, choose)
    return f"{time}_turns"


def _lay_trap(table: Table, owner: Guardian, ability: CardAbility, choose: Chooser) -> Figure:
    """Put the owner's token beside a victim who has something to lose, and return the victim."""
    allowed = without_any(table.content.trap_zones, *GOAL_ZONES)
    zones = [zone for zone in _zones_for(table, ability) if zone in allowed]
    owner.traps = (choose(zones or allowed),)
    victim = _a_foe(table, owner, ability, choose)
    _bring_beside(table, victim, owner.traps[0], choose)
    if isinstance(victim, Guardian):
        _enrich(table, victim, choose)
    return victim


def _give_occasion(table: Table, holder: Guardian, ability: CardAbility, choose: Chooser) -> None:
    """Surround the holder with what the ability works on."""
    state, content = table.state, table.content
    near = content.open_board.neighbours(holder.zone)
    if ability.when == "ambush" or ability.target == "pool":
        state.pools = tuple(near[:2])
        return
    foe = _a_foe(table, holder, ability, choose)
    _bring_beside(table, foe, holder.zone, choose)
    if ability.when == "turn":
        holder.harm_supply, holder.moths = max(1, holder.health - 1), 1
        for each in (holder, foe):
            if isinstance(each, Guardian):
                _enrich(table, each, choose)
    if isinstance(foe, Guardian) and foe.role == "player":
        if ability.target == "trap":
            foe.traps = tuple([zone for zone in near if zone in content.trap_zones][:1])
        elif ability.when == "magic_defence":
            _arm_with_a_spell(table, foe, choose)


def _arm_with_a_spell(table: Table, player: Guardian, choose: Chooser) -> None:
    spells = [s for s in table.content.spells.values() if any(find_all(Harm, s.ability))]
    if spells:
        card = copy_id(choose(spells).id, 1)
        _take_back(table, card)
        _deal(table, player, card)
        table.state.play_order = (player.seat, *without_any(table.state.play_order, player.seat))


def _enrich(table: Table, guardian: Guardian, choose: Chooser) -> None:
    """Give an Alliance, and to a player a Relic and Equipment, for cards that act on those."""
    state, content = table.state, table.content
    if len(allied_citadels(table, guardian)) < content.numbers.alliance_limit:
        points = choose(range(2, content.numbers.alliance_points) or [1])
        state.alliances[choose(content.citadels)] = Alliance(guardian.seat, points)
    if guardian.role == "player":
        guardian.relics = guardian.relics or ("urn",)
        spare = without_any(content.decks["equipment"], *cards_out(table))
        if spare and free_slots(guardian):
            guardian.equipment += (Equipped(choose(spare), 1),)


def _zones_for(table: Table, ability: CardAbility) -> list[str]:
    """Those of the terrains that the ability asks for, if it asks for any."""
    terrains = [terrain for each in find_all(InZone, ability) for terrain in each.terrains]
    return [z for z in table.content.open_board if table.content.zones[z].terrain in terrains]


def _a_foe(table: Table, player: Guardian, ability: CardAbility, choose: Chooser) -> Figure:
    kinds = [ability.target, *[each.kind for each in find_all(Against, ability)]]
    wants_creature = "creature" in kinds or any(find_all(Daze, ability))
    rival = next(each for each in table.state.guardians if each is not player)
    if wants_creature or ("guardian" not in kinds and choose((False, False, True))):
        return _a_creature(table, choose) or rival
    return rival


def _a_creature(table: Table, choose: Chooser) -> Creature | None:
    state = table.state
    if not state.creatures and free_minis(table, "beater"):
        zone = choose(without_figures(table, table.content.open_board))
        state.creatures.append(Creature(CREATURE_NAMES[0], zone))
    return state.creatures[0] if state.creatures else None


def _bring_beside(table: Table, figure: Figure | None, zone: str, choose: Chooser) -> None:
    if figure and (free := without_figures(table, table.content.open_board.neighbours(zone))):
        figure.zone = choose(free)


def _move(table: Table, figure: Figure, zones: Sequence[str], choose: Chooser) -> None:
    """To one of `zones`, changing places with whoever stands there."""
    zone = choose(zones)
    if other := table.state.figure_at(zone):
        other.zone = figure.zone
    figure.zone = zone


def _take_back(table: Table, card: str) -> None:
    """Return the card from whoever was scattered it."""
    for each in table.state.guardians:
        each.equipment = tuple(held for held in each.equipment if held.card != card)
        for zone in (each.hand, each.quest):
            if card in zone:
                zone.remove(card)


def _deal(table: Table, player: Guardian, card: str) -> None:
    if len(player.hand) >= player.wisdom:
        player.hand.remove(supplies_in_hand(player)[0])
    player.hand.add(STOCK, card)
