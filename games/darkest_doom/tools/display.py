"""The table as a seat sees it, in words and as a picture."""

from collections.abc import Iterable, Iterator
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
    a_or_an,
    counted,
)
from tabletop_engine.core import describe as words

from ..actions import Fork
from ..aliases import View
from ..cards import FACE_UP_DECKS, STOCK, WINTER_MOUNTAIN, MapZone, in_order, named
from ..queries.dice import difficulty
from ..queries.guardians import alliance_points
from ..queries.hands import quest_of, top_card
from ..state import Battle, Check, FateRoll, Guardian, HeldAchievement, Side, Wound
from .words.names import card_name, doom_icon, faces_of, relics_of, with_level, zone_name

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


def _title(view: View, guardian: Guardian) -> str:
    who = "Bot" if guardian.role == "bot" else f"Seat {guardian.seat}"
    sheet = guardian.sheet and card_name(view, guardian.sheet)
    role = guardian.role if guardian.role in ("absorbed", "eliminated") else sheet
    return f"{who}: {guardian.name} {role}".strip()


def _sheet(view: View, guardian: Guardian) -> Iterator[str]:
    g, content = guardian, view.content
    yield f"Fame {g.fame} + {alliance_points(view, g)} allied, Acolytes {g.acolytes}"
    if g.role == "player" and g.sheet:
        yield f"Health {g.harm_supply}/{g.health}, Mana {g.mana}/{g.witchcraft}, AP {g.ap}"
        yield f"Melee {g.melee}, Wisdom {g.wisdom}, Coins {g.coins}, Moths {g.moths}"
    if g.relics:
        yield f"Relics: {relics_of(g)}" + (f" (Spectre {g.spectre})" if g.spectre else "")
    if g.quest:
        quest = quest_of(view, g)
        known = "secret"
        if quest:
            known = f"{zone_name(view, quest.zone)}, {words(quest.needs)} {quest.value}"
        yield f"Quest: {known}{', declared' if g.quest_token else ''}"
    if g.equipment:
        held = [f"{content.supplies[each.card].name} ({each.decay})" for each in g.equipment]
        yield f"Equipment: {', '.join(held)}"


def _card(view: View, card: str) -> str:
    face = view.content.faces.get(card)
    return card_name(view, card) + (f" [{face.title()}]" if face else "")


def _achievement(view: View, held: HeldAchievement) -> str:
    done = f" (done: {words(held.deeds)})" if held.deeds else ""
    return card_name(view, held.card) + done


def _zones(view: View, zones: Iterable[str]) -> str:
    return ", ".join(zone_name(view, zone) for zone in zones) or "none"


def _guardian_lines(view: View, guardian: Guardian) -> Iterator[str]:
    content = view.content
    place = f", in {zone_name(view, guardian.zone)}" if guardian.zone else ""
    yield _title(view, guardian) + place
    yield "  " + "; ".join(_sheet(view, guardian))
    if guardian.quest and guardian.marked_stat and guardian.marked_relic:
        relic = a_or_an(named(guardian.marked_relic))
        yield f"  The Quest is for {named(guardian.marked_stat)} and {relic}"
    if guardian.role == "absorbed":
        yield f"  {content.leader_power.text}"
    for source in (
        guardian.sheet,
        guardian.zone,
        *[content.spectre_card.id] * bool(guardian.spectre),
    ):
        if source in content.standing_abilities:
            yield f"  {card_name(view, source)}: {content.standing_abilities[source].text}"
    if guardian.traps:
        yield f"  Traps: {_zones(view, guardian.traps)}"
    if held := [_achievement(view, each) for each in guardian.achievements]:
        yield f"  Order Achievements: {', '.join(held)}"
    if backs := [each.deck for each in guardian.hand.items if each.card == HIDDEN]:
        yield f"  Hand: {backs.count(STOCK)} Supplies, {backs.count('contamination')} Contamination"
    seen = [card for card in guardian.hand if card != HIDDEN]
    if seen:
        title = "In hand" if guardian.seat == view.seat else "Seen in hand"
        yield f"  {title}: {', '.join(_card(view, card) for card in seen)}"


def _side(view: View, side: Side) -> str:
    who = with_level(view, side.figure)
    if not side.rolls:
        return f"{who} has {counted(side.attacks, 'attack')} and {side.harm_supply} Harm supply"
    added = f", and adds {faces_of(side.symbols)}" if side.symbols else ""
    return f"{who} has rolled {faces_of(side.dice)}{added}"


def _in_progress(view: View) -> Iterator[str]:
    for scope in view.state.scopes:
        match scope:
            case Battle():
                yield f"Battle: {_side(view, scope.attacker)}; {_side(view, scope.defender)}."
            case Check():
                against = faces_of(scope.pattern) if scope.pattern else f"{scope.harm} Harm"
                yield f"Check against {against}: {_side(view, scope.side)}."
            case Wound():
                yield f"{with_level(view, scope.figure)} is about to suffer {scope.harm} Harm."
            case FateRoll():
                rolls = [f"seat {seat} has {face}" for seat, face in scope.results.items()]
                yield f"Fate Die: {', '.join(rolls)}."


def _doom(view: View) -> str:
    space = view.state.doom
    return doom_icon(view.content.tracks.doom[space - 1]) if space else "centre"


def _lines(view: View) -> Iterator[str]:
    state, content = view.state, view.content
    yield f"{_headline(view)} Doom marker: {_doom(view)}."
    yield f"Play Order: {words([state.guardians[seat].name for seat in state.play_order])}"
    if state.event:
        yield f"Event: {content.events[state.event].name}"
    dark = [f"{zone_name(view, zone)} {n}" for zone, n in state.filaments.items() if n]
    yield f"Filaments: {', '.join(dark) or 'none'}"
    for citadel, held in state.alliances.items():
        ally = state.guardians[held.seat].name
        yield f"{zone_name(view, citadel)} is allied to {ally} at {held.points}"
    yield f"Dark Pools: {_zones(view, state.pools)}"
    for zone, token in state.flipped:
        if zone in state.pools:
            yield f"  {zone_name(view, zone)}: {content.pool_tokens[token].text}"
    for each in state.creatures:
        marks = content.targets[each.token].targets if each.token else ()
        targets = f", going for {', or else '.join(map(words, marks))}" if marks else ""
        yield f"{with_level(view, each.name)} is in {zone_name(view, each.zone)}{targets}"
    if tops := [card for deck in FACE_UP_DECKS if (card := top_card(view, deck))]:
        yield f"Face up: {', '.join(card_name(view, card) for card in tops)}"
    yield content.player_board.text
    for guardian in state.guardians:
        yield from _guardian_lines(view, guardian)
    yield from _in_progress(view)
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
    picture.text(_SIDE, 122, f"Doom marker: {_doom(view)}", 12, MUTED)
    picture.track(_SIDE, 130, 330, state.doom, len(content.tracks.doom), _POOL)
    event = content.events[state.event].name if state.event else "none"
    picture.text(_SIDE, 164, f"Event: {event}", 12, MUTED)
    for guardian in state.guardians:
        top, paint = 180 + 168 * guardian.seat, _PAINT.get(guardian.name, MUTED)
        picture.rect(_SIDE, top, 330, 158, PANEL, paint)
        picture.text(_SIDE + 10, top + 22, _title(view, guardian), 14, paint, bold=True)
        picture.text(_SIDE + 320, top + 22, f"{len(guardian.hand)} cards", 12, MUTED, "end")
        picture.lines(_SIDE + 10, top + 44, _sheet(view, guardian), step=20)
    picture.text(_SIDE, 870, "Violet ring: Dark Pool. Triangle: Trap. Q: Quest.", 12, MUTED)
    picture.text(_SIDE, 890, "Red: Beater, Hunter or Leader. Corner: Alliance.", 12, MUTED)
    return picture
