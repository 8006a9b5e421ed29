"""A view as numbers, for learners."""

from functools import lru_cache
from operator import attrgetter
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
from ..state import (
    CREATURE_NAMES,
    FOLLOWER_SPACES,
    Battle,
    Check,
    Creature,
    FateRoll,
    Guardian,
    Side,
    State,
    Turn,
    Wound,
)

_ROLES: Final = ("player", "bot", "absorbed", "eliminated")
_MARKS: Final = (*STATS, *RELICS)
_FIGURES: Final = (*COLOURS, *CREATURE_NAMES, PRIESTESS)
_BACKS: Final = (STOCK, "contamination")
_BOARD: Final = (
    *STATS, "harm_supply", "mana", "ap", "coins", "fame", "spectre", "acolytes", "moths",
    "holds_quest", "declared", "waiting", "play_order",
)  # fmt: skip
_CONDITION: Final = (*LEVELS, "controlled", "lapsed", "done", "struck")
_SIDES: Final = ("attacker", "defender", "check")
_STRENGTH: Final = ("rolls", "rolled", "more_dice", "fewer_dice", "attacks", "harm_supply")
_PURPOSES: Final = ("pool", "trap", "mosh", "purify", "card", "magic_defence")
_AT_STAKE: Final = ("harm", "volley_harm", "volley_supply", "for_quest")
_BACK: Final = attrgetter("deck")
_CARD: Final = attrgetter("card")
_NO_CREATURE: Final = Creature("", "")
_NO_SIDE: Final = Side("", rolls=False)
_NONE: Final[dict[str, float]] = {}
_MANY: Final = 12
_LEAST_FAME: Final = -5
_FAME_SPAN: Final = 20


class _Labels(NamedTuple):
    """Those that are not simply a section's."""

    identity: tuple[str, ...]
    on_board: tuple[str, ...]
    doom: range
    bag: tuple[str, ...]
    hand: tuple[str, ...]
    face_up: tuple[str, ...]
    cards: tuple[str, ...]
    usable: tuple[str, ...]
    targets: tuple[str, ...]
    lines: tuple[str, ...]
    decay: int


@lru_cache(maxsize=16)
def _labels(content: Content) -> _Labels:
    return _Labels(
        identity=(*_ROLES, *COLOURS, *LEVELS, *content.guardians),
        on_board=(*content.quests, *content.achievements),
        doom=range(len(content.tracks.doom) + 1),
        bag=(*content.targets, HEART),
        hand=(*content.supplies, *content.contamination),
        face_up=tuple(card for deck in FACE_UP_DECKS for card in content.decks[deck]),
        cards=tuple(content.parts),
        usable=(*content.decks["equipment"], *content.standing_abilities, "blood_step", "temple"),
        targets=(*COLOURS, *content.buildings),
        lines=tuple(f"{card} {line}" for card in content.achievements for line in (1, 2)),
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
    features.counts("hand", map(_CARD, state.guardians[view.seat].hand.items), labels.hand)
    features.counts("resolving", state.resolving, labels.cards)
    tops = [top[0].card for deck in FACE_UP_DECKS if (top := state.decks[deck].top)]
    features.counts("top_cards", tops, labels.face_up)
    discards = state.decks["contamination"].discards
    features.counts("contamination_discards", discards, content.contamination)
    _encode_map(view, features, labels)
    for guardian in features.each("seat", state.guardians):
        _encode_board(state, content, guardian, features, labels)
        _encode_cards(content, guardian, features, labels)
    _encode_about(view, features, labels)
    _encode_scopes(view, features, labels, seats)


def _encode_map(view: View, features: Features, labels: _Labels) -> None:
    state, content = view.state, view.content
    features.counts("pools", state.pools, content.zones)
    for token in features.each("token", content.pool_tokens):
        flipped = [zone for zone, back in state.flipped if back == token] if state.flipped else ()
        features.counts("flipped", flipped, content.zones)
    features.amounts(
        "filaments", state.filaments, content.buildings, content.numbers.filament_limit
    )
    features.counts("waiting_acolytes", state.waiting_acolytes, content.citadels)
    on_map = {each.name: each for each in state.creatures}
    for name in features.each("creature", CREATURE_NAMES):
        it = on_map.get(name, _NO_CREATURE)
        features.one_hot("creature_zone", it.zone, content.zones)
        features.one_hot("creature_token", it.token, content.targets)
        features.one_hot("creature_target", it.target, labels.targets)
        features.counts("creature_condition", _condition(it) if it.zone else (), _CONDITION)


def _condition(it: Creature) -> tuple[str, ...]:
    controlled = "controlled" * (it.seat is not None)
    return it.level, controlled, "lapsed" * it.lapsed, "done" * it.done, "struck" * it.struck


def _encode_board(
    state: State, content: Content, guardian: Guardian, features: Features, labels: _Labels
) -> None:
    seat, numbers, top = guardian.seat, content.numbers, content.player_board.stat_limit
    level = guardian.role == "bot" and guardian.level
    identity = guardian.role, guardian.name, level, guardian.sheet
    features.counts("identity", identity, labels.identity)
    features.one_hot("zone", guardian.zone, content.zones)
    order = state.play_order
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
        "play_order": (order.index(seat) + 1) / len(COLOURS) if seat in order else 0,
    }
    features.amounts("board", board, _BOARD)
    allies = {}
    for zone, held in state.alliances.items():
        if held.seat == seat:
            allies[zone] = held.points
    features.amounts("alliances", allies, content.citadels, numbers.alliance_points)
    features.counts("relics", guardian.relics, RELICS, numbers.relic_limit)
    features.counts("traps", guardian.traps, content.trap_zones, numbers.trap_tokens)
    features.counts("marks", (guardian.marked_stat, guardian.marked_relic), _MARKS)


def _encode_cards(
    content: Content, guardian: Guardian, features: Features, labels: _Labels
) -> None:
    held, quests = guardian.hand.items, guardian.quest.items
    quest = content.quests.get(quests[0].card) if quests else None
    most = content.player_board.stat_limit + content.player_board.extra_hand
    features.counts("backs", held and map(_BACK, held), _BACKS, most)
    features.counts("seen_hand", held and map(_CARD, held), labels.hand)
    decay = {each.card: each.decay for each in guardian.equipment} if guardian.equipment else _NONE
    features.amounts("equipment", decay, content.decks["equipment"], labels.decay)
    features.one_hot("quest", quest and quest.zone, content.zones)
    on_board = map(_CARD, (*quests, *guardian.achievements))
    features.counts("board_cards", on_board, labels.on_board)
    done = {}
    for each in guardian.achievements:
        if each.deeds:
            for line, needs, count, _ in content.requirements[each.card]:
                done[f"{each.card} {line}"] = each.deeds.count(needs) / max(1, count)
    features.amounts("deeds", done, labels.lines)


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
    state = view.state
    turn, fight, check = state.find(Turn), state.find(Battle), state.find(Check)
    wound, fate, volley = state.find(Wound), state.find(FateRoll), turn and turn.volley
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
        features.amounts("strength", _strength(side) if side.figure else _NONE, _STRENGTH)


def _strength(side: Side) -> dict[str, float]:
    return {
        "rolls": side.rolls,
        "rolled": side.rolled,
        "more_dice": side.extra_dice / _MANY,
        "fewer_dice": -side.extra_dice / _MANY,
        "attacks": side.attacks / _MANY,
        "harm_supply": side.harm_supply / _MANY,
    }
