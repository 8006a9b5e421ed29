"""The table as a seat sees it, in words and as a picture."""

from collections.abc import Iterator
from typing import Final

from tabletop_engine.core import (
    DANGER,
    GOLD,
    HIDDEN,
    INK,
    MUTED,
    PANEL,
    PAPER,
    SEAT_COLOURS,
    Picture,
)
from tabletop_engine.core import describe as words

from ..actions import Fork
from ..aliases import View
from ..cards import FACE_UP_DECKS, STOCK, WINTER_MOUNTAIN, Content, MapZone, in_order
from ..queries.dice import difficulty
from ..queries.guardians import alliance_points
from ..queries.hands import quest_of, top_card
from ..state import Battle, Check, FateRoll, Guardian, HeldAchievement, Side, State, Wound

_PAINT: Final = {
    "green": SEAT_COLOURS[1],
    "orange": SEAT_COLOURS[2],
    "purple": SEAT_COLOURS[3],
    "grey": "#c4c8d0",
}
_GROUND: Final = {
    "forest": "#24452f", "lake": "#23445f", "plain": "#4d4a2c", "mountain": "#4a4548",
    "lodge": "#0d0c10", "temple": "#5a2429", "citadel": "#3b3a55",
}  # fmt: skip
_SNOW: Final = "#4f6272"
_POOL: Final = "#8a3ffc"
_CENTRE: Final = 455
_SIDE: Final = 925


def _headline(view: View) -> str:
    state = view.state
    echo, rounds = ", Echo active" if state.echo else "", view.content.numbers.rounds
    clock = f"Round {state.round} of {rounds}, {state.time.title()}"
    return f"{clock}. Ambush {difficulty(view)}{echo}."


def _title(guardian: Guardian) -> str:
    who = "Bot" if guardian.role == "bot" else f"Seat {guardian.seat}"
    role = guardian.role if guardian.role in ("absorbed", "eliminated") else guardian.sheet.title()
    return f"{who}: {guardian.name} {words(role) if role else ''}".strip()


def _sheet(view: View, guardian: Guardian) -> Iterator[str]:
    g, content = guardian, view.content
    yield f"Fame {g.fame} + {alliance_points(view, g)} allied, Acolytes {g.acolytes}"
    if g.role == "player" and g.sheet:
        yield f"Health {g.harm_supply}/{g.health}, Mana {g.mana}/{g.witchcraft}, AP {g.ap}"
        yield f"Melee {g.melee}, Wisdom {g.wisdom}, Coins {g.coins}, Moths {g.moths}"
    if g.relics:
        yield f"Relics: {words(g.relics)}" + (f" (Spectre {g.spectre})" if g.spectre else "")
    if g.quest:
        quest = quest_of(view, g)
        known = f"{words(quest.zone)}, {words(quest.needs)} {quest.value}" if quest else "secret"
        yield f"Quest: {known}{', declared' if g.quest_token else ''}"
    if g.equipment:
        held = [f"{content.supplies[each.card].name} ({each.decay})" for each in g.equipment]
        yield f"Equipment: {', '.join(held)}"


def _card(content: Content, card: str) -> str:
    if card in content.supplies:
        return f"{card} [{content.faces[card]}]"
    return card


def _achievement(held: HeldAchievement) -> str:
    return held.card + (f" (done: {words(held.deeds)})" if held.deeds else "")


def _guardian_lines(view: View, guardian: Guardian) -> Iterator[str]:
    content = view.content
    yield _title(guardian) + (f", in {guardian.zone}" if guardian.zone else "")
    yield "  " + "; ".join(_sheet(view, guardian))
    if guardian.quest and guardian.marked_stat:
        yield f"  Marks: {guardian.marked_stat}, {guardian.marked_relic}"
    for source in (
        guardian.sheet,
        guardian.zone,
        *[content.spectre_card.id] * bool(guardian.spectre),
    ):
        if source in content.standing_abilities:
            yield f"  {source}: {content.standing_abilities[source].text}"
    if guardian.traps:
        yield f"  Traps: {', '.join(guardian.traps)}"
    if guardian.achievements:
        yield f"  Order Achievements: {', '.join(map(_achievement, guardian.achievements))}"
    if backs := [each.deck for each in guardian.hand.items if each.card == HIDDEN]:
        yield f"  Hand: {backs.count(STOCK)} Supplies, {backs.count('contamination')} Contamination"
    seen = [card for card in guardian.hand if card != HIDDEN]
    if seen:
        title = "In hand" if guardian.seat == view.seat else "Seen in hand"
        yield f"  {title}: {', '.join(_card(content, card) for card in seen)}"


def _side(side: Side) -> str:
    if not side.rolls:
        return f"{side.figure}: {side.attacks} attack(s), Harm supply {side.harm_supply}"
    return f"{side.figure}: dice {words(side.dice)}; symbols {words(side.symbols)}"


def _in_progress(state: State) -> Iterator[str]:
    for scope in state.scopes:
        match scope:
            case Battle():
                yield f"Battle. {_side(scope.attacker)}. {_side(scope.defender)}."
            case Check():
                against = words(scope.pattern) if scope.pattern else f"{scope.harm} Harm"
                yield f"Check against {against}. {_side(scope.side)}."
            case Wound():
                yield f"{scope.figure} is about to suffer {scope.harm} Harm."
            case FateRoll():
                rolls = [f"seat {seat} has {face}" for seat, face in scope.results.items()]
                yield f"Fate Die: {', '.join(rolls)}."


def _lines(view: View) -> Iterator[str]:
    state, content = view.state, view.content
    yield f"{_headline(view)} Doom marker: {state.doom or 'centre'}."
    yield f"Play Order: {words([state.guardians[seat].name for seat in state.play_order])}"
    if state.event:
        yield f"Event: {content.events[state.event].name}"
    yield "Filaments: " + ", ".join(f"{zone} {n}" for zone, n in state.filaments.items())
    for citadel, held in state.alliances.items():
        yield f"{citadel} is allied to {state.guardians[held.seat].name} at {held.points}"
    yield f"Dark Pools: {', '.join(state.pools) or 'none'}"
    for zone, token in state.flipped:
        if zone in state.pools:
            yield f"  {zone}: {content.pool_tokens[token].text}"
    for each in state.creatures:
        targets = f", after {words(content.targets[each.token].targets)}" if each.token else ""
        yield f"{each.name}: {each.level} in {each.zone}{targets}"
    if tops := [card for deck in FACE_UP_DECKS if (card := top_card(view, deck))]:
        yield f"Face up: {', '.join(tops)}"
    for guardian in state.guardians:
        yield from _guardian_lines(view, guardian)
    yield from _in_progress(state)
    if isinstance(fork := view.about, Fork):
        yield f"First: {in_order(fork.first)}. Second: {in_order(fork.second)}."


def describe(view: View) -> str:
    return "\n".join(_lines(view))


def _spot(zone: MapZone) -> tuple[int, int]:
    return _CENTRE + zone.position[0], _CENTRE + zone.position[1]


def _draw_zone(picture: Picture, view: View, zone: MapZone) -> None:
    state = view.state
    x, y = _spot(zone)
    ground, rim = _GROUND.get(zone.terrain, _SNOW), _PAINT.get(zone.colour or "", MUTED)
    if zone.id in state.pools:
        picture.circle(x, y, 35, _POOL)
    if zone.id in state.filaments:
        picture.rect(x - 32, y - 32, 64, 64, ground, rim, radius=10)
        picture.track(
            x - 21,
            y + 19,
            45,
            state.filaments[zone.id],
            view.content.numbers.filament_limit,
            DANGER,
        )
    else:
        picture.circle(x, y, 30, ground, MUTED)
    label = "priestess" if zone.id == WINTER_MOUNTAIN else zone.id.rpartition("_")[2]
    picture.text(x, y - 13, label, 11, _PAINT.get(zone.id.partition("_")[0], INK), "middle")
    if held := state.alliances.get(zone.id):
        picture.token(x + 29, y - 29, str(held.points), _PAINT[state.guardians[held.seat].name], 10)
    for each in state.guardians:
        left = x - 27 + 17 * each.seat
        if zone.id in each.traps:
            corners = [(left - 7, y + 40), (left + 7, y + 40), (left, y + 27)]
            picture.polygon(corners, _PAINT[each.name], PAPER)
        if zone.id == each.quest_token:
            picture.token(left, y - 34, "Q", _PAINT[each.name], 8)
    here = [figure for figure in state.figures if figure.zone == zone.id]
    for place, figure in enumerate(here):
        across = x + 22 * place - 11 * (len(here) - 1)
        if isinstance(figure, Guardian):
            label = "B" if figure.role == "bot" else str(figure.seat)
            picture.token(across, y + 5, label, _PAINT[figure.name])
        else:
            picture.token(across, y + 5, figure.level[0].upper() + figure.name[-1], DANGER)


def draw(view: View) -> Picture:
    state, picture = view.state, Picture(1270, 910)
    content = view.content
    for zone in content.zones.values():
        for near in zone.neighbours:
            if zone.id < near:
                picture.line(*_spot(zone), *_spot(content.zones[near]), "#55525f")
    for zone in content.zones.values():
        _draw_zone(picture, view, zone)
    picture.text(_SIDE, 34, _headline(view), 14, bold=True)
    picture.track(_SIDE, 46, 330, state.round, content.numbers.rounds, GOLD)
    picture.text(_SIDE, 80, f"Filaments: {sum(state.filaments.values())}", 12, MUTED)
    picture.track(
        _SIDE,
        88,
        330,
        sum(state.filaments.values()),
        content.numbers.filament_limit * len(state.filaments),
        DANGER,
    )
    icon = words(content.tracks.doom[state.doom - 1]) if state.doom else "centre"
    picture.text(_SIDE, 122, f"Doom marker: {icon}", 12, MUTED)
    picture.track(_SIDE, 130, 330, state.doom, len(content.tracks.doom), _POOL)
    event = content.events[state.event].name if state.event else "none"
    picture.text(_SIDE, 164, f"Event: {event}", 12, MUTED)
    for guardian in state.guardians:
        top, paint = 180 + 168 * guardian.seat, _PAINT.get(guardian.name, MUTED)
        picture.rect(_SIDE, top, 330, 158, PANEL, paint)
        picture.text(_SIDE + 10, top + 22, _title(guardian), 14, paint, bold=True)
        picture.text(_SIDE + 320, top + 22, f"{len(guardian.hand)} cards", 12, MUTED, "end")
        picture.lines(_SIDE + 10, top + 44, _sheet(view, guardian), step=20)
    picture.text(_SIDE, 870, "Violet ring: Dark Pool. Triangle: Trap. Q: Quest.", 12, MUTED)
    picture.text(_SIDE, 890, "Red: Beater, Hunter or Leader. Corner: Alliance.", 12, MUTED)
    return picture
