"""A view as numbers, for learners."""

from functools import lru_cache
from typing import Final, NamedTuple

from tabletop_engine.core import Features

from ..actions import Fork, Route
from ..aliases import View
from ..cards import (
    COLOURS,
    FACE_UP_DECKS,
    FACES,
    FATE_DIE,
    HEART,
    LEVELS,
    PATTERN_LENGTH,
    PRIESTESS,
    RELICS,
    STATS,
    STOCK,
    Content,
)
from ..queries.hands import quest_of, top_card
from ..state import (
    CREATURE_NAMES,
    FOLLOWER_SPACES,
    Battle,
    Check,
    Creature,
    FateRoll,
    Guardian,
    Side,
    Turn,
    Wound,
)

_ROLES: Final = ("player", "bot", "absorbed", "eliminated")
_FIGURES: Final = (*COLOURS, *CREATURE_NAMES, PRIESTESS)
_BACKS: Final = (STOCK, "contamination")
_BOARD: Final = (
    *STATS, "harm_supply", "mana", "ap", "coins", "fame", "spectre", "acolytes", "moths",
    "holds_quest", "declared", "waiting",
)  # fmt: skip
_ACTIVATION: Final = ("controlled", "lapsed", "done", "struck")
_SIDES: Final = ("attacker", "defender", "check")
_STRENGTH: Final = ("rolls", "rolled", "more_dice", "fewer_dice", "attacks", "harm_supply")
_PURPOSES: Final = ("pool", "trap", "mosh", "purify", "card", "magic_defence")
_PROGRESS: Final = ("first", "second")
_AT_STAKE: Final = ("harm", "volley_harm", "volley_supply", "for_quest")
_NO_CREATURE: Final = Creature("", "")
_NO_SIDE: Final = Side("", rolls=False)
_MANY: Final = 12
_LEAST_FAME: Final = -5
_FAME_SPAN: Final = 20


class _Labels(NamedTuple):
    """Those that are not simply a section's."""

    doom: range
    bag: tuple[str, ...]
    hand: tuple[str, ...]
    face_up: tuple[str, ...]
    cards: tuple[str, ...]
    usable: tuple[str, ...]
    targets: tuple[str, ...]
    decay: int


@lru_cache(maxsize=16)
def _labels(content: Content) -> _Labels:
    return _Labels(
        doom=range(len(content.tracks.doom) + 1),
        bag=(*content.targets, HEART),
        hand=(*content.supplies, *content.contamination),
        face_up=tuple(card for deck in FACE_UP_DECKS for card in content.decks[deck]),
        cards=tuple(content.parts),
        usable=(*content.decks["equipment"], *content.standing_abilities, "blood_step", "temple"),
        targets=(*COLOURS, *content.buildings),
        decay=max([card.decay + 2 for card in content.equipment.values()], default=1),
    )


@lru_cache(maxsize=8)
def _seats(count: int) -> range:
    return range(count)


def encode(view: View, features: Features) -> None:
    state, content = view.state, view.content
    labels, seats, rounds = _labels(content), _seats(len(state.guardians)), content.numbers.rounds
    features.number("round", state.round, rounds)
    features.number("nightfall", state.time == "nightfall")
    features.number("echo", state.echo)
    features.number("hearts", state.hearts, rounds)
    features.one_hot("doom", state.doom, labels.doom)
    features.one_hot("event", state.event, content.events)
    features.one_hot("map_event", state.map_event, content.map_events)
    features.counts("bag", state.bag.cards, labels.bag)
    features.counts("hand", state.guardians[view.seat].hand.cards, labels.hand)
    features.counts("resolving", state.resolving, labels.cards)
    features.counts("top_cards", [top_card(view, deck) for deck in FACE_UP_DECKS], labels.face_up)
    discards = state.decks["contamination"].discards
    features.counts("contamination_discards", discards, content.contamination)
    _encode_map(view, features, labels)
    for guardian in features.each("seat", state.guardians):
        _encode_board(view, guardian, features, seats)
        _encode_cards(view, guardian, features, labels)
    _encode_about(view, features, labels)
    _encode_scopes(view, features, labels, seats)


def _encode_map(view: View, features: Features, labels: _Labels) -> None:
    state, content = view.state, view.content
    features.counts("pools", state.pools, content.zones)
    for token in features.each("token", content.pool_tokens):
        flipped = [zone for zone, back in state.flipped if back == token]
        features.counts("flipped", flipped, content.zones)
    features.amounts(
        "filaments", state.filaments, content.buildings, content.numbers.filament_limit
    )
    features.counts("waiting_acolytes", state.waiting_acolytes, content.citadels)
    on_map = {each.name: each for each in state.creatures}
    for name in features.each("creature", CREATURE_NAMES):
        it = on_map.get(name, _NO_CREATURE)
        features.one_hot("creature_zone", it.zone, content.zones)
        features.one_hot("creature_level", it.zone and it.level, LEVELS)
        features.one_hot("creature_token", it.token, content.targets)
        features.one_hot("creature_target", it.target, labels.targets)
        flags = (it.seat is not None, it.lapsed, it.done, it.struck)
        raised = (
            [flag for flag, is_so in zip(_ACTIVATION, flags, strict=True) if is_so]
            if any(flags)
            else ()
        )
        features.counts("creature_activation", raised, _ACTIVATION)


def _encode_board(view: View, guardian: Guardian, features: Features, seats: range) -> None:
    state, content, seat = view.state, view.content, guardian.seat
    numbers, top = content.numbers, content.player_board.stat_limit
    features.one_hot("role", guardian.role, _ROLES)
    features.one_hot("colour", guardian.name, COLOURS)
    features.one_hot("sheet", guardian.sheet, content.guardians)
    features.one_hot("zone", guardian.zone, content.zones)
    order = state.play_order.index(seat) if seat in state.play_order else None
    features.one_hot("order", order, seats)
    board = {
        "melee": guardian.melee / top,
        "witchcraft": guardian.witchcraft / top,
        "wisdom": guardian.wisdom / top,
        "health": guardian.health / top,
        "harm_supply": guardian.harm_supply / top,
        "mana": guardian.mana / top,
        "ap": guardian.ap / content.tracks.action_points,
        "coins": guardian.coins / numbers.coin_limit,
        "fame": (guardian.fame - _LEAST_FAME) / _FAME_SPAN,
        "spectre": guardian.spectre / numbers.relic_limit,
        "acolytes": guardian.acolytes / FOLLOWER_SPACES,
        "moths": guardian.moths / FOLLOWER_SPACES,
        "holds_quest": len(guardian.quest.items),
        "declared": bool(guardian.quest_token),
        "waiting": seat in state.waiting,
    }
    features.amounts("board", board, _BOARD)
    allies = {zone: held.points for zone, held in state.alliances.items() if held.seat == seat}
    features.amounts("alliances", allies, content.citadels, numbers.alliance_points)
    features.counts("relics", guardian.relics, RELICS, numbers.relic_limit)
    features.counts("traps", guardian.traps, content.trap_zones, numbers.trap_tokens)
    features.one_hot("marked_stat", guardian.marked_stat, STATS)
    features.one_hot("marked_relic", guardian.marked_relic, RELICS)
    features.one_hot("bot_level", guardian.role == "bot" and guardian.level, LEVELS)


def _encode_cards(view: View, guardian: Guardian, features: Features, labels: _Labels) -> None:
    content, quest, held = view.content, quest_of(view, guardian), guardian.hand.items
    most = content.player_board.stat_limit + content.player_board.extra_hand
    features.counts("backs", [each.deck for each in held], _BACKS, most)
    features.counts("seen_hand", [each.card for each in held], labels.hand)
    decay = {each.card: each.decay for each in guardian.equipment}
    features.amounts("equipment", decay, content.decks["equipment"], labels.decay)
    features.one_hot("quest", quest and quest.zone, content.zones)
    features.one_hot("quest_card", quest and quest.id, content.quests)
    orders = guardian.achievements
    features.counts("achievements", [each.card for each in orders], content.achievements)
    for line, _ in enumerate(features.each("line", _PROGRESS)):
        done = {}
        for each in orders:
            if each.deeds:
                _, needs, count, _ = content.requirements[each.card][line]
                done[each.card] = each.deeds.count(needs) / max(1, count)
        features.amounts("deeds", done, content.achievements)


def _encode_about(view: View, features: Features, labels: _Labels) -> None:
    about = view.about
    route = about if isinstance(about, Route) else None
    features.one_hot("about", route.creature if route else about, _FIGURES)
    features.one_hot("about_stat", about, STATS)
    cards = about if type(about) is tuple else (about.card if isinstance(about, Fork) else about,)
    features.counts("about_card", cards, labels.cards)
    features.one_hot("route_target", route and route.target, labels.targets)
    features.number("left", route.steps if route else about if type(about) is int else 0, _MANY)


def _encode_scopes(view: View, features: Features, labels: _Labels, seats: range) -> None:
    scopes = view.state
    turn, fight, check = scopes.find(Turn), scopes.find(Battle), scopes.find(Check)
    wound, fate, volley = scopes.find(Wound), scopes.find(FateRoll), turn and turn.volley
    features.one_hot("turn", turn and turn.seat, seats)
    features.counts("used", turn.used if turn else (), labels.usable)
    features.one_hot("purpose", check and check.purpose, _PURPOSES)
    features.counts("pattern", check.pattern if check else (), FACES, PATTERN_LENGTH)
    features.one_hot("wounded", wound and wound.figure, _FIGURES)
    features.one_hot("volley", volley and volley.figure, _FIGURES)
    at_stake = {
        "harm": wound.harm if wound else check.harm if check else 0,
        "volley_harm": volley.harm if volley else 0,
        "volley_supply": volley.harm_supply if volley else 0,
        "for_quest": _MANY if fate and fate.quest else 0,
    }
    features.amounts("at_stake", at_stake, _AT_STAKE, _MANY)
    features.amounts("fate_die", fate.results if fate else {}, seats, len(FATE_DIE.faces))
    sides = {"attacker": fight.attacker, "defender": fight.defender} if fight else {}
    if check:
        sides["check"] = check.side
    for name in features.each("side", _SIDES):
        side = sides.get(name, _NO_SIDE)
        features.one_hot("side", side.figure, _FIGURES)
        features.counts("dice", side.dice, FACES, _MANY)
        features.counts("symbols", side.symbols, FACES, _MANY)
        features.amounts("strength", _strength(side) if side.figure else {}, _STRENGTH)


def _strength(side: Side) -> dict[str, float]:
    return {
        "rolls": side.rolls,
        "rolled": side.rolled,
        "more_dice": side.extra_dice / _MANY,
        "fewer_dice": -side.extra_dice / _MANY,
        "attacks": side.attacks / _MANY,
        "harm_supply": side.harm_supply / _MANY,
    }
