"""A view as numbers, for learners."""

from collections.abc import Hashable
from functools import lru_cache
from operator import attrgetter, truediv
from typing import Any, Final, NamedTuple

from attrs import fields_dict

from tabletop_engine.core import Features, Secret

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
    Face,
    Relic,
    Time,
)
from ..state import (
    CREATURE_NAMES,
    FOLLOWER_SPACES,
    Alliance,
    Battle,
    Check,
    Creature,
    Equipped,
    FateRoll,
    Guardian,
    HeldAchievement,
    Side,
    State,
    Turn,
    Volley,
    Wound,
)

_ROLES: Final = ("player", "bot", "absorbed", "eliminated")
_MARKS: Final = (*STATS, *RELICS)
_FIGURES: Final = (*COLOURS, *CREATURE_NAMES, PRIESTESS)
_BACKS: Final = (STOCK, "contamination")
_BOARD: Final = (
    "melee", "witchcraft", "wisdom", "health", "harm_supply", "mana", "ap", "coins", "fame",
    "spectre", "acolytes", "moths", "holds_quest", "declared", "waiting", "play_order",
)  # fmt: skip
_CONDITION: Final = (*LEVELS, "controlled", "lapsed", "done", "struck")
_SIDES: Final = ("attacker", "defender", "check")
_STRENGTH: Final = ("rolls", "rolled", "more_dice", "fewer_dice", "attacks", "harm_supply")
_PURPOSES: Final = ("pool", "trap", "mosh", "purify", "card", "magic_defence")
_AT_STAKE: Final = ("harm", "volley_harm", "volley_supply", "for_quest")
_BACK: Final = attrgetter("deck")
_CARD: Final = attrgetter("card")
_DECAY: Final = attrgetter("card", "decay")
_CREATURE: Final = attrgetter(*fields_dict(Creature))
_SIDE: Final = attrgetter(
    "figure", "dice", "symbols", "rolls", "rolled", "extra_dice", "attacks", "harm_supply"
)
_NO_CREATURE: Final = Creature("", "")
_NO_SIDE: Final = _SIDE(Side("", rolls=False))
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
    most_on_board: tuple[int, ...]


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
        most_on_board=_most_on_board(content),
    )


def _most_on_board(content: Content) -> tuple[int, ...]:
    most = {
        **dict.fromkeys((*STATS, "harm_supply", "mana"), content.player_board.stat_limit),
        "ap": content.tracks.action_points,
        "coins": content.numbers.coin_limit,
        "fame": _FAME_SPAN,
        "spectre": content.numbers.relic_limit,
        "acolytes": FOLLOWER_SPACES,
        "moths": FOLLOWER_SPACES,
        "play_order": len(COLOURS),
    }
    return tuple(most.get(label, 1) or 1 for label in _BOARD)


def encode(view: View, features: Features) -> None:
    """Most of the table is as it was at the decision before, so it is written in groups."""
    state, content, group = view.state, view.content, features.group
    labels, decks = _labels(content), state.decks
    group(_encode_round, content, state.round, state.time, state.echo, state.hearts, state.doom)
    group(_encode_events, content, state.event, state.map_event, tuple(state.bag.cards))
    group(_encode_hand, content, tuple(state.guardians[view.seat].hand.items))
    features.counts("resolving", state.resolving, labels.cards)
    tops = tuple([top[0].card for deck in FACE_UP_DECKS if (top := decks[deck].top)])
    group(_encode_tops, content, tops)
    group(_encode_discards, content, tuple(decks["contamination"].discards))
    filaments = tuple(state.filaments.items())
    group(_encode_map, content, state.pools, state.flipped, filaments, state.waiting_acolytes)
    group(_encode_creatures, content, tuple(map(_CREATURE, state.creatures)))
    alliances = tuple(state.alliances.items())
    for it in features.each("seat", state.guardians):
        hand, quest = tuple(it.hand.items), tuple(it.quest.items)
        identity = it.role, it.name, it.role == "bot" and it.level, it.sheet
        marks = it.marked_stat, it.marked_relic
        group(_encode_board, content, identity, it.zone, _board(state, it))
        group(_encode_tokens, content, it.seat, alliances, it.relics, it.traps, marks)
        group(_encode_cards, content, hand, quest, it.equipment, it.achievements)
    group(_encode_about, content, view.about)
    _encode_scopes(features, content, state)


def _encode_round(
    features: Features,
    content: Content,
    this_round: int,
    time: Time,
    echo: bool,
    hearts: int,
    doom: int,
) -> None:
    rounds = content.numbers.rounds
    features.number("round", this_round, rounds)
    features.number("nightfall", time == "nightfall")
    features.number("echo", echo)
    features.number("hearts", hearts, rounds)
    features.one_hot("doom", doom, _labels(content).doom)


def _encode_events(
    features: Features, content: Content, event: str, map_event: str, bag: tuple[str, ...]
) -> None:
    features.one_hot("event", event, content.events)
    features.one_hot("map_event", map_event, content.map_events)
    features.counts("bag", bag, _labels(content).bag)


def _encode_hand(features: Features, content: Content, hand: tuple[Secret, ...]) -> None:
    features.counts("hand", map(_CARD, hand), _labels(content).hand)


def _encode_tops(features: Features, content: Content, tops: tuple[str, ...]) -> None:
    features.counts("top_cards", tops, _labels(content).face_up)


def _encode_discards(features: Features, content: Content, discards: tuple[str, ...]) -> None:
    features.counts("contamination_discards", discards, content.contamination)


def _encode_map(
    features: Features,
    content: Content,
    pools: tuple[str, ...],
    flipped: tuple[tuple[str, str], ...],
    filaments: tuple[tuple[str, int], ...],
    waiting_acolytes: tuple[str, ...],
) -> None:
    features.counts("pools", pools, content.zones)
    for token in features.each("token", content.pool_tokens):
        features.counts("flipped", [zone for zone, back in flipped if back == token], content.zones)
    most = content.numbers.filament_limit
    features.amounts("filaments", dict(filaments), content.buildings, most)
    features.counts("waiting_acolytes", waiting_acolytes, content.citadels)


def _encode_creatures(features: Features, content: Content, creatures: tuple[Any, ...]) -> None:
    on_map = {fields[0]: Creature(*fields) for fields in creatures}
    for name in features.each("creature", CREATURE_NAMES):
        it = on_map.get(name, _NO_CREATURE)
        features.one_hot("creature_zone", it.zone, content.zones)
        features.one_hot("creature_token", it.token, content.targets)
        features.one_hot("creature_target", it.target, _labels(content).targets)
        features.counts("creature_condition", _condition(it) if it.zone else (), _CONDITION)


def _condition(it: Creature) -> tuple[str, ...]:
    controlled = "controlled" * (it.seat is not None)
    return it.level, controlled, "lapsed" * it.lapsed, "done" * it.done, "struck" * it.struck


def _board(state: State, it: Guardian) -> tuple[int, ...]:
    """The figures that `_BOARD` names."""
    place = state.play_order.index(it.seat) + 1 if it.seat in state.play_order else 0
    return (
        it.melee, it.witchcraft, it.wisdom, it.health, it.harm_supply, it.mana, it.ap, it.coins,
        it.fame - _LEAST_FAME, it.spectre, it.acolytes, it.moths,
        len(it.quest.items), it.quest_token != "", it.seat in state.waiting, place,
    )  # fmt: skip


def _encode_board(
    features: Features,
    content: Content,
    identity: tuple[Hashable, ...],
    zone: str,
    board: tuple[int, ...],
) -> None:
    labels = _labels(content)
    features.counts("identity", identity, labels.identity)
    features.one_hot("zone", zone, content.zones)
    features.shares("board", map(truediv, board, labels.most_on_board), _BOARD)


def _encode_tokens(
    features: Features,
    content: Content,
    seat: int,
    alliances: tuple[tuple[str, Alliance], ...],
    relics: tuple[Relic, ...],
    traps: tuple[str, ...],
    marks: tuple[str | None, ...],
) -> None:
    numbers = content.numbers
    allies = {zone: held.points for zone, held in alliances if held.seat == seat}
    features.amounts("alliances", allies, content.citadels, numbers.alliance_points)
    features.counts("relics", relics, RELICS, numbers.relic_limit)
    features.counts("traps", traps, content.trap_zones, numbers.trap_tokens)
    features.counts("marks", marks, _MARKS)


def _encode_cards(
    features: Features,
    content: Content,
    hand: tuple[Secret, ...],
    quests: tuple[Secret, ...],
    equipment: tuple[Equipped, ...],
    achievements: tuple[HeldAchievement, ...],
) -> None:
    labels, quest = _labels(content), content.quests.get(quests[0].card) if quests else None
    most = content.player_board.stat_limit + content.player_board.extra_hand
    features.counts("backs", map(_BACK, hand), _BACKS, most)
    features.counts("seen_hand", map(_CARD, hand), labels.hand)
    decay = dict(map(_DECAY, equipment)) if equipment else {}
    features.amounts("equipment", decay, content.decks["equipment"], labels.decay)
    features.one_hot("quest", quest and quest.zone, content.zones)
    features.counts("board_cards", map(_CARD, (*quests, *achievements)), labels.on_board)
    done = {}
    for each in achievements:
        if each.deeds:
            for line, needs, count, _ in content.requirements[each.card]:
                done[f"{each.card} {line}"] = each.deeds.count(needs) / max(1, count)
    features.amounts("deeds", done, labels.lines)


def _encode_about(features: Features, content: Content, about: Any) -> None:
    route, labels = about if isinstance(about, Route) else None, _labels(content)
    features.one_hot("about", route.creature if route else about, _FIGURES)
    features.one_hot("about_stat", about, STATS)
    cards = about if type(about) is tuple else (about.card if isinstance(about, Fork) else about,)
    features.counts("about_card", cards, labels.cards)
    features.one_hot("route_target", route and route.target, labels.targets)
    features.number("left", route.steps if route else about if type(about) is int else 0, _MANY)


def _encode_scopes(features: Features, content: Content, state: State) -> None:
    turn, fight, check = state.find(Turn), state.find(Battle), state.find(Check)
    wound, fate = state.find(Wound), state.find(FateRoll)
    seats = range(len(state.guardians))
    seat, used, volley = (turn.seat, turn.used, turn.volley) if turn else (None, (), None)
    purpose, pattern, harm = (check.purpose, check.pattern, check.harm) if check else ("", (), 0)
    wounded, harm = (wound.figure, wound.harm) if wound else ("", harm)
    quest, fate_dice = (fate.quest, tuple(fate.results.items())) if fate else ("", ())
    features.group(_encode_turn, content, seats, seat, used)
    features.group(_encode_check, purpose, pattern)
    features.group(_encode_stakes, wounded, harm, volley, quest, fate_dice, seats)
    attacker, defender = (_SIDE(fight.attacker), _SIDE(fight.defender)) if fight else ((), ())
    features.group(_encode_sides, attacker, defender, _SIDE(check.side) if check else ())


def _encode_sides(features: Features, *sides: tuple[Any, ...]) -> None:
    for _, side in zip(features.each("side", _SIDES), sides, strict=True):
        _encode_side(features, side or _NO_SIDE)


def _encode_turn(
    features: Features, content: Content, seats: range, seat: int | None, used: tuple[str, ...]
) -> None:
    features.one_hot("turn", seat, seats)
    features.counts("used", used, _labels(content).usable)


def _encode_check(features: Features, purpose: str, pattern: tuple[Face, ...]) -> None:
    features.one_hot("purpose", purpose, _PURPOSES)
    features.counts("pattern", pattern, FACES, PATTERN_LENGTH)


def _encode_stakes(
    features: Features,
    wounded: str,
    harm: int,
    volley: Volley | None,
    quest: str,
    fate_dice: tuple[tuple[int, int], ...],
    seats: range,
) -> None:
    features.one_hot("wounded", wounded, _FIGURES)
    features.one_hot("volley", volley and volley.figure, _FIGURES)
    at_stake = {
        "harm": harm,
        "volley_harm": volley.harm if volley else 0,
        "volley_supply": volley.harm_supply if volley else 0,
        "for_quest": _MANY if quest else 0,
    }
    features.amounts("at_stake", at_stake, _AT_STAKE, _MANY)
    features.amounts("fate_die", dict(fate_dice), seats, len(FATE_DIE.faces))


def _encode_side(features: Features, side: tuple[Any, ...]) -> None:
    figure, dice, symbols, rolls, rolled, extra_dice, attacks, harm_supply = side
    features.one_hot("side", figure, _FIGURES)
    features.counts("dice", dice, FACES, _MANY)
    features.counts("symbols", symbols, FACES, _MANY)
    figures = extra_dice, -extra_dice, attacks, harm_supply
    features.shares("strength", (rolls, rolled, *[n / _MANY for n in figures]), _STRENGTH)
