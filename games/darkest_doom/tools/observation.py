"""A view as numbers, for learners."""

from typing import Final

from tabletop_engine.core import HIDDEN, Features

from ..actions import Route
from ..aliases import View
from ..cards import (
    COLOURS,
    FACE_UP_DECKS,
    FACES,
    HEART,
    LEVELS,
    MAX_STAT,
    PRIESTESS,
    RELICS,
    STATS,
    STOCK,
)
from ..queries.hands import quest_of, top_card
from ..state import (
    CREATURE_NAMES,
    FOLLOWER_SPACES,
    MAX_ALLIANCE_POINTS,
    MAX_COINS,
    MAX_FILAMENTS,
    MAX_RELICS,
    ROUNDS,
    TRAP_TOKENS,
    Battle,
    Check,
    FateRoll,
    Guardian,
    Side,
    Turn,
    Wound,
)

_ROLES: Final = ("player", "bot", "absorbed", "eliminated")
_FIGURES: Final = (*COLOURS, *CREATURE_NAMES, PRIESTESS)
_MANY: Final = 12


def encode(view: View, features: Features) -> None:
    state = view.state
    content = view.content
    own, seats = state.guardians[view.seat], range(len(state.guardians))
    features.number("round", state.round, ROUNDS)
    features.number("nightfall", state.time == "nightfall")
    features.number("hearts", state.hearts, ROUNDS)
    features.one_hot("doom", state.doom, range(len(content.tracks.doom) + 1))
    features.counts("pools", state.pools, content.zones)
    features.one_hot("event", state.event, content.events)
    features.counts("bag", state.bag.cards, (*content.targets, HEART))
    features.counts("hand", own.hand, (*content.supplies, *content.contamination))
    features.counts("waiting_acolytes", state.waiting_acolytes, content.citadels)
    features.counts("resolving", state.resolving, content.supplies)
    for deck in FACE_UP_DECKS:
        features.one_hot("top_cards", top_card(view, deck), content.decks[deck])
    for count in state.filaments.values():
        features.number("filaments", count, MAX_FILAMENTS)
    for citadel in content.citadels:
        held = state.alliances.get(citadel)
        features.one_hot("ally", held and held.seat, seats)
        features.number("alliance_points", held.points if held else 0, MAX_ALLIANCE_POINTS)
    for name in CREATURE_NAMES:
        creature = next((each for each in state.creatures if each.name == name), None)
        features.one_hot("creature_zone", creature and creature.zone, content.zones)
        features.one_hot("creature_level", creature and creature.level, LEVELS)
        features.one_hot("creature_token", creature and creature.token, content.targets)
    for guardian in state.guardians:
        _encode_guardian(view, guardian, features)
    _encode_scopes(view, features)


def _encode_guardian(view: View, guardian: Guardian, features: Features) -> None:
    state, content, quest = view.state, view.content, quest_of(view, guardian)
    order = state.play_order.index(guardian.seat) if guardian.seat in state.play_order else None
    features.one_hot("role", guardian.role, _ROLES)
    features.one_hot("colour", guardian.name, COLOURS)
    features.one_hot("sheet", guardian.sheet, content.guardians)
    features.one_hot("zone", guardian.zone, content.zones)
    features.one_hot("order", order, range(len(state.guardians)))
    features.number("waiting", guardian.seat in state.waiting)
    for track in (*STATS, "harm_supply", "mana"):
        features.number(track, getattr(guardian, track), MAX_STAT)
    features.number("ap", guardian.ap, content.tracks.action_points)
    features.number("coins", guardian.coins, MAX_COINS)
    features.number("fame", guardian.fame, 15, -5)
    features.number("spectre", guardian.spectre, MAX_RELICS)
    features.number("acolytes", guardian.acolytes, FOLLOWER_SPACES)
    features.number("moths", guardian.moths, FOLLOWER_SPACES)
    features.counts("relics", guardian.relics, RELICS, MAX_RELICS)
    backs = [each.deck for each in guardian.hand.items]
    features.counts("backs", backs, (STOCK, "contamination"), MAX_STAT)
    seen = [card for card in guardian.hand if card != HIDDEN]
    features.counts("seen_hand", seen, (*content.supplies, *content.contamination))
    uses = [each.card for each in guardian.equipment for _ in range(each.decay)]
    features.counts("equipment", uses, content.decks["equipment"], 5)
    features.counts("achievements", [a.card for a in guardian.achievements], content.achievements)
    features.counts("traps", guardian.traps, content.trap_zones, TRAP_TOKENS)
    features.one_hot("quest", quest and quest.zone, content.zones)
    features.number("holds_quest", len(guardian.quest))
    features.number("declared", bool(guardian.quest_token))
    features.one_hot("marked_stat", guardian.marked_stat, STATS)
    features.one_hot("marked_relic", guardian.marked_relic, RELICS)
    features.one_hot("bot_level", guardian.level if guardian.role == "bot" else None, LEVELS)


def _encode_scopes(view: View, features: Features) -> None:
    state = view.state
    turn, fight, check = state.find(Turn), state.find(Battle), state.find(Check)
    wound, fate = state.find(Wound), state.find(FateRoll)
    features.one_hot("turn", turn and turn.seat, range(len(state.guardians)))
    about = view.about
    route = about if isinstance(about, Route) else None
    features.one_hot("about", route.creature if route else about, _FIGURES)
    features.one_hot("route_target", route and route.target, (*COLOURS, *state.filaments))
    features.number("left", route.steps if route else about if type(about) is int else 0, MAX_STAT)
    features.counts("pattern", check.pattern if check else (), FACES, 5)
    features.number("harm", wound.harm if wound else check.harm if check else 0, _MANY)
    for seat in range(len(state.guardians)):
        features.number("fate_die", fate.results.get(seat, 0) if fate else 0, 10)
    for found in (fight and fight.attacker, fight and fight.defender, check and check.side):
        side = found if isinstance(found, Side) else Side("")
        features.one_hot("side", side.figure, _FIGURES)
        features.counts("dice", side.dice, FACES, MAX_STAT)
        features.counts("symbols", side.symbols, FACES, MAX_STAT)
        features.number("extra_dice", side.extra_dice, MAX_STAT, -MAX_STAT)
        features.number("attacks", side.attacks, _MANY)
        features.number("card_harm_supply", side.harm_supply, _MANY)
