"""The checks that content must pass. Each fault is a line."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Final, get_args

from tabletop_engine.core import (
    MAX_COPIES,
    Condition,
    Outcome,
    find_all,
    modifiers_out_of_range,
    shared_ids,
    too_few,
    unknown_periods,
    unknown_values,
)

from ..cards import (
    BATTLE_MOMENTS,
    CHECK_MOMENTS,
    COLOURS,
    GOAL_ZONES,
    HEART,
    LEVELS,
    MORE_DICE,
    PATH,
    PATTERN_LENGTH,
    PRIESTESS,
    SPECTRE,
    STATS,
    SUPPLIES,
    WINTER_MOUNTAIN,
    CardAbility,
    CardPart,
    Content,
    Equipment,
    Spell,
    Supply,
    Value,
    is_aimed,
)
from ..options import MAX_GUARDIANS
from ..state import CREATURE_NAMES, MAX_POOLS
from ..vocabulary.conditions import During, FromRound, Has
from ..vocabulary.costs import Pay
from ..vocabulary.effects.branching import Either, Provided
from ..vocabulary.effects.on_dice import AddDice, AddSymbols
from ..vocabulary.effects.on_figures import Harm, Shove
from ..vocabulary.effects.on_guardians import Ambush, DrawCards

_HELD_BY_ID: Final = (
    "guardians", *SUPPLIES, "quests", "achievements", "creature_attacks", "events",
    "map_events", "targets", "bot_cards", "wanted",
)  # fmt: skip
_FIRING: Final = (*_HELD_BY_ID, "spectre", "pool_tokens")
_PERIODS: Final = ("turn", "battle", "round", "game")
_MOMENTS_WITHIN: Final = {"turn": ("turn",), "battle": BATTLE_MOMENTS}
"""The moments that always lie within a period, where not all do."""


def cards_that_fire(content: Content) -> list[str]:
    cards = [card for section in _FIRING for card in getattr(content, section)]
    return cards + _zones_that_fire(content)


def _zones_that_fire(content: Content) -> list[str]:
    return [zone.id for zone in content.zones.values() if zone.on_entry or zone.ability]


def check_content(content: Content) -> Iterator[str]:
    yield from list(_check_map(content)) or _check_places(content)
    yield from _check_counts(content)
    yield from _check_ids(content)
    for deck in SUPPLIES:
        for card in getattr(content, deck).values():
            yield from (f"{deck}.{card.id}: {fault}" for fault in _check_supply(deck, card))
    for where, ability in _standing_abilities(content):
        yield from (f"{where}: {fault}" for fault in _check_ability(ability, is_trap=False))
    yield from _check_other_cards(content)
    for where, outcomes, moment in _resolved_by_the_rules(content):
        target = "pool" if where.startswith("pool_tokens.") else ""
        yield from (f"{where}: {fault}" for fault in _check_parts(outcomes, moment, target))
        if moment != "event" and _may_start_battle(outcomes):
            yield f"{where}: it may resolve in mid-move, so it cannot move figures"
    yield from unknown_values(content, get_args(Value))
    yield from modifiers_out_of_range(content, {"battle_dice": MORE_DICE, "ambush_dice": MORE_DICE})
    yield from unknown_periods(content, _PERIODS)


def _check_map(content: Content) -> Iterator[str]:
    zones = content.zones
    for zone in (PATH, *GOAL_ZONES):
        if [each.id for each in zones.values() if each.terrain == zone] != [zone]:
            yield f"zones.{zone}: the rules need this Zone, as the only one of its terrain"
        elif zone != PATH and zones[zone].neighbours != (PATH,):
            yield f"zones.{zone}.neighbours: it must touch the Path alone"
    for zone, near in content.board.one_way():
        yield f"zones.{zone}.neighbours: {near} must list this border too"
    yield from shared_ids(content, "zones", reserved=(*COLOURS, *CREATURE_NAMES, PRIESTESS))
    built = Counter((zones[zone].terrain, zones[zone].colour) for zone in content.buildings)
    if built != Counter((kind, colour) for kind in ("citadel", "temple") for colour in COLOURS):
        yield "zones: each colour needs one Citadel and one Blood Temple"


def _check_places(content: Content) -> Iterator[str]:
    if not content.board.is_connected():
        yield "zones: the map must be connected"
    for event in content.map_events.values():
        if not len(event.pools) == len(set(event.pools)) <= MAX_POOLS:
            yield f"map_events.{event.id}.pools: give at most {MAX_POOLS} different Zones"
        if len(event.creatures) != len(set(event.creatures)):
            yield f"map_events.{event.id}.creatures: give different Zones"
    for event in content.map_events.values():
        if WINTER_MOUNTAIN in event.pools + event.creatures:
            yield f"map_events.{event.id}: nothing goes to {WINTER_MOUNTAIN}"
    for section in ("quests", "wanted"):
        for card in getattr(content, section).values():
            if card.zone == WINTER_MOUNTAIN:
                yield f"{section}.{card.id}: nothing goes to {WINTER_MOUNTAIN}"
    figures = MAX_GUARDIANS + len(CREATURE_NAMES)
    if len({card.zone for card in content.wanted.values()}) < figures:
        yield f"wanted: the cards must show at least {figures} different Zones"


def _check_counts(content: Content) -> Iterator[str]:
    tracks = content.tracks
    yield from too_few(
        content,
        guardians=MAX_GUARDIANS,
        contamination=2,
        creature_attacks=2,
        map_events=1,
        bot_cards=1,
    )
    for deck in SUPPLIES:
        copies = sum(len(card.faces) for card in getattr(content, deck).values())
        if copies > MAX_COPIES:
            yield f"{deck}: each of faces is a copy. Give at most {MAX_COPIES} in all, not {copies}"
    if len(content.events) == len(content.echo_events):
        yield "events: there must be one without the Echo mark"
    if sum(card.leader for card in content.contamination.values()) != 1:
        yield "contamination: exactly one card must be the Leader of the Hunt"
    if len(content.spectre) != 1:
        yield "spectre: there must be exactly one card"
    if sum(token.copies for token in content.pool_tokens.values()) < MAX_POOLS:
        yield f"pool_tokens: there must be at least {MAX_POOLS} copies in all"
    if not tracks.difficulty:
        yield "tracks.difficulty: give a number for each round"
    if not tracks.doom or set(tracks.minis) != set(LEVELS):
        yield "tracks: give a Doom track, and minis for each level"


def _check_ids(content: Content) -> Iterator[str]:
    """The Spectre's card and a Pool token need ids of their own only if a rule looks them up."""
    reserved = [HEART, SPECTRE, *(card.id for card in content.spectre.values() if card.ability)]
    reserved += [token.id for token in content.pool_tokens.values() if any(find_all(Harm, token))]
    yield from shared_ids(content, *_HELD_BY_ID, "contamination", reserved=reserved)
    yield from shared_ids(content, "spectre", "pool_tokens", reserved=(HEART, SPECTRE))
    for zone in _zones_that_fire(content):
        if any(zone in getattr(content, section) for section in _FIRING):
            yield f"zones.{zone}: it has an effect, so it needs an id that no card has"


def _check_supply(deck: str, card: Supply) -> Iterator[str]:
    ability, cost = card.ability, card.cost
    if not isinstance(card, Equipment) and any(find_all(Pay, ability.costs)):
        yield "it is paid for once, as it is played, so give its price as its cost"
    if deck == "encounters" and (cost.ap < 1 or ability.when != "turn"):
        yield "an Encounter is played on a turn, and costs AP"
    if isinstance(card, Spell):
        kind = (
            "battle" if ability.when in BATTLE_MOMENTS else "ranged" if ability.range else "basic"
        )
        if card.kind != kind or ability.when not in ("turn", *BATTLE_MOMENTS):
            yield f"its timing and Range are not those of a {card.kind} Spell"
    if ability.when == "turn" and any(find_all(DrawCards, ability)) and not cost.ap + cost.mana:
        yield "a card that draws cards could be played for ever. Have it cost AP or Mana"
    yield from _check_ability(ability, is_trap=deck == "traps")


def _standing_abilities(content: Content) -> Iterator[tuple[str, CardAbility]]:
    for section in ("zones", "guardians", "spectre"):
        for card in getattr(content, section).values():
            yield from ((f"{section}.{card.id}", each) for each in find_all(CardAbility, card))


def _check_ability(ability: CardAbility, *, is_trap: bool) -> Iterator[str]:
    if not ability.optional:
        yield "it is always played by choice, so leave out optional = false"
    if is_trap != (ability.when == "trap"):
        yield 'Trap cards, and no others, have when = "trap"'
    resources = [each.resource for each in find_all(Pay, ability.costs)]
    if len(resources) != len(set(resources)):
        yield "name each resource in its costs once"
    if ability.when != "turn" and _may_start_battle(ability):
        yield 'moving yourself or the Creatures, and attacking, need when = "turn"'
    if ability.when not in ("turn", "trap") and (ability.target or any(find_all(Shove, ability))):
        yield "a card that works on a roll or on Harm has no target"
    if ability.when in (*CHECK_MOMENTS, "harm") and any(find_all(Harm, ability)):
        yield "a card that works on a check or on Harm deals none"
    period = ability.limit.per if ability.limit else ""
    if ability.when not in _MOMENTS_WITHIN.get(period, (ability.when,)):
        yield f"a limit per {period} needs when = {' or '.join(map(repr, _MOMENTS_WITHIN[period]))}"
    yield from _check_aim(ability)


def _check_aim(ability: CardAbility) -> Iterator[str]:
    is_trap = ability.when == "trap"
    if is_trap and ability.target:
        yield "a Trap is aimed at its victim, so it names no target"
    if ability.range is not None and not ability.target:
        yield "a range needs a target"
    target = "figure" if is_trap else ability.target
    if target and not any(is_aimed(outcome) for outcome in ability.do):
        yield 'it could never be played: nothing in it has who = "target"'
    yield from _check_parts((*ability.conditions, *ability.do), ability.when, target)


def _resolved_by_the_rules(content: Content) -> Iterator[tuple[str, tuple[Outcome, ...], str]]:
    """The outcomes that nobody plays, each with its card and a name for its moment."""
    for event in content.events.values():
        yield f"events.{event.id}", event.do, "event"
    for attack in content.creature_attacks.values():
        yield f"creature_attacks.{attack.id}", attack.echo, "echo"
    for card in content.achievements.values():
        yield from ((f"achievements.{card.id}", line.reward, "reward") for line in card.lines)
    for zone in content.zones.values():
        yield f"zones.{zone.id}", zone.on_entry, "entry"
    for token in content.pool_tokens.values():
        yield f"pool_tokens.{token.id}", token.back, "entry"


def _check_parts(
    parts: Iterable[Outcome | Condition], moment: str, target: str = ""
) -> Iterator[str]:
    """That each outcome or condition can work at this moment, on this kind of target."""
    for part in parts:
        if not isinstance(part, CardPart):
            continue
        if (moments := part.works_at) and moment not in moments:
            yield f"{part.tag} does nothing at {moment!r}. It works at: {', '.join(moments)}"
        if (kinds := part.targets_needed(moment)) and target not in kinds:
            yield f"{part.tag} needs a target that is a {' or a '.join(kinds)}"
        if isinstance(part, AddDice) and part.count < 0 and moment not in ("before_roll", "echo"):
            yield "dice can be taken away only before the roll"
        if isinstance(part, AddSymbols) and not part.counts_at(moment):
            yield f"add_symbols has no symbol that hits or parries at {moment!r}"
        if isinstance(part, Either) and not (part.first and part.second):
            yield "either needs an outcome in first, and one in second"
        if isinstance(part, Provided) and not part.conditions:
            yield "provided needs a condition"
        if isinstance(part, Has) and part.most is not None and part.most < part.least:
            yield f"has could never hold: least is {part.least}, and most is {part.most}"
        yield from _check_parts(part.branches, moment, target)
        if isinstance(part, Ambush):
            yield from _check_parts(part.passed + part.failed, moment)


def _may_start_battle(card: object) -> bool:
    return any(part.may_start_battle for part in find_all(CardPart, card))


def _check_other_cards(content: Content) -> Iterator[str]:
    for card in content.contamination.values():
        if len(card.symbols) != PATTERN_LENGTH:
            yield f"contamination.{card.id}.symbols: give {PATTERN_LENGTH}"
    for bot in content.bot_cards.values():
        rounds = [row.from_round for row in bot.rows]
        if rounds[:1] != [1] or rounds != sorted(rounds):
            yield f"bot_cards.{bot.id}.rows: begin at round 1, and go upwards"
    for event in content.events.values():
        if any((each.kind in ("citadel", "temple")) != bool(each.colour) for each in event.symbols):
            yield f"events.{event.id}.symbols: Filament symbols, and no others, have a colour"
        if any(
            type(each) not in (During, FromRound) for each in find_all(CardPart, event.modifiers)
        ):
            yield f"events.{event.id}.modifiers: the only conditions are during and from_round"
    for spectre in content.spectre.values():
        if "moon" in spectre.symbols + spectre.per_lantern:
            yield f"spectre.{spectre.id}: a Moon that is not rolled does nothing"
    for sheet in content.guardians.values():
        if max(getattr(sheet, stat) for stat in STATS) > (most := content.player_board.stat_limit):
            yield f"guardians.{sheet.id}: each Stat must be from 1 to {most}, the stat_limit"
