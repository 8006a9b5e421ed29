"""The table as text, and as a picture."""

from collections.abc import Iterable, Iterator
from textwrap import shorten, wrap

from tabletop_engine.core import DANGER, GOLD, HIDDEN, INK, MUTED, PANEL, SEAT_COLOURS, Picture
from tabletop_engine.core import describe as words

from ..aliases import View
from ..cards import MONASTERY, NECROMANCER
from ..state import Combat, Hero, Roll, State

_CELL_X, _CELL_Y, _BOX_WIDTH, _BOX_HEIGHT = 122, 132, 170, 108


def _names(view: View, cards: Iterable[str]) -> list[str]:
    content = view.content
    known = {**content.power_cards, **content.items, **content.blights}
    state, names = view.state, []
    for card in cards:
        notes = ["exhausted"] * (card in state.exhausted) + ["active"] * (card in state.active)
        names.append(known[card].name + (f" ({', '.join(notes)})" if notes else ""))
    return names


def _standing(view: View, hero: Hero) -> str:
    notes = (
        ["waiting"] * hero.waiting + ["loses a turn"] * hero.loses_turn + ["new"] * hero.newcomer
    )
    name = view.content.heroes[hero.sheet].name if hero.sheet else "No hero"
    return f"{hero.seat}: {name}" + (f" ({', '.join(notes)})" if notes else "")


def _in_progress(view: View) -> Iterator[str]:
    state = view.state
    for card in state.drawn_events:
        yield f"Event: {view.content.events[card].name}"
    if combat := state.find(Combat):
        yield f"Combat: {words(combat.monster or combat.blights)}"
    if (roll := state.find(Roll)) and roll.dice:
        yield f"Roll: {words(roll.values)}" + (f" against {roll.target}" if roll.target else "")
    if state.hand and HIDDEN not in state.hand.cards:
        rows = [(card, view.content.map_cards[card].rows[state.necromancer]) for card in state.hand]
        yield "Hand: " + ", ".join(f"{card} ({words(row.blight)} here)" for card, row in rows)


def _loose_items(state: State, location: str) -> tuple[str, ...]:
    return state.stored if location == MONASTERY else state.lying.get(location, ())


def describe(view: View) -> str:
    state, locations = view.state, view.content.locations
    lines = [f"Round {state.round}, Darkness {state.darkness}"]
    for location, blights in state.blights.items():
        here = [NECROMANCER.upper()] * (location == state.necromancer)
        here += ["hidden relic"] * (location in state.undiscovered)
        here += _names(view, blights + _loose_items(state, location))
        lines.append(f"  {locations[location].name:10} {', '.join(here)}")
    for hero in state.heroes:
        lines.append(_standing(view, hero))
        if hero.sheet:
            place = locations[hero.location].name
            lines[-1] += f", {place}, Grace {hero.grace}, Secrecy {hero.secrecy}"
            saved = [f"saved dice: {words(hero.saved_dice)}"] * bool(hero.saved_dice)
            lines.append("   " + ", ".join(_names(view, hero.powers + hero.items) + saved))
    lines += _in_progress(view)
    return "\n".join(lines)


def draw(view: View) -> Picture:
    state, locations = view.state, view.content.locations
    picture = Picture(1000, max(510, 60 + 100 * len(state.heroes)))
    picture.text(16, 28, f"Round {state.round}    Darkness {state.darkness}", 16, bold=True)
    picture.track(260, 17, 414, state.darkness, view.content.numbers.most_darkness, DANGER)
    centres = {
        name: (
            100 + place.position[0] * _CELL_X,
            110 + place.position[1] * _CELL_Y + 14 * place.position[1],
        )
        for name, place in locations.items()
    }
    for name, place in locations.items():
        for other in place.neighbours:
            picture.line(*centres[name], *centres[other])
    for name, (x, y) in centres.items():
        _draw_location(picture, view, name, x - _BOX_WIDTH / 2, y - _BOX_HEIGHT / 2)
    for hero in state.heroes:
        _draw_hero(picture, view, hero, 692, 50 + 100 * hero.seat)
    picture.text(16, 490, shorten("    ".join(_in_progress(view)), 100), 14, GOLD)
    return picture


def _draw_location(picture: Picture, view: View, name: str, x: float, y: float) -> None:
    state, place = view.state, view.content.locations[name]
    edge = DANGER if name == state.necromancer else GOLD if name == MONASTERY else MUTED
    picture.rect(x, y, _BOX_WIDTH, _BOX_HEIGHT, PANEL, edge, 10)
    picture.text(x + 10, y + 20, place.name, 14, bold=True)
    if place.search_difficulty:
        picture.text(
            x + _BOX_WIDTH - 8, y + 20, f"search {place.search_difficulty}+", 10, MUTED, "end"
        )
    for row, blight in enumerate(_names(view, state.blights[name])):
        picture.text(x + 10 + 80 * (row % 2), y + 40 + 14 * (row // 2), blight, 11, DANGER)
    figures = [(str(h.seat), SEAT_COLOURS[h.seat]) for h in state.heroes if h.location == name]
    for column, (label, colour) in enumerate(
        figures + [("N", DANGER)] * (name == state.necromancer)
    ):
        picture.token(x + 18 + 22 * column, y + 91, label, colour, 10)
    if name in state.undiscovered:
        cx, cy = x + _BOX_WIDTH - 16, y + 91
        picture.polygon([(cx, cy - 9), (cx + 7, cy), (cx, cy + 9), (cx - 7, cy)], GOLD)
    if items := _loose_items(state, name):
        picture.text(x + 10, y + 74, shorten(", ".join(_names(view, items)), 30), 10, GOLD)


def _draw_hero(picture: Picture, view: View, hero: Hero, x: float, y: float) -> None:
    picture.rect(x, y, 296, 94, PANEL, SEAT_COLOURS[hero.seat])
    picture.text(x + 8, y + 18, _standing(view, hero), 13, SEAT_COLOURS[hero.seat], bold=True)
    if hero.sheet:
        picture.text(x + 8, y + 34, f"Grace {hero.grace}    Secrecy {hero.secrecy}", 12, INK)
        powers = wrap(", ".join(_names(view, hero.powers)), 54, max_lines=3)
        picture.lines(x + 8, y + 49, powers, 10, MUTED, step=12)
        picture.text(x + 8, y + 87, shorten(", ".join(_names(view, hero.items)), 54), 10, GOLD)
