"""The table for a person: as lines of text, and as a picture."""

from collections.abc import Iterable, Iterator
from textwrap import wrap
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

from ..aliases import Position, View
from ..cards import ATTRIBUTES, NIGHT
from ..queries.geometry import SIDE
from ..queries.reach import attribute
from ..queries.table import (
    chapter_cost,
    chapter_keywords,
    days_left,
    finale_of,
)
from ..state import COMPLETE, FINALE, Ancient, Engagement, Hero, Offer, Roll
from .words.bonuses import figures_of
from .words.names import counting

_COLUMN: Final = 15
_TERRAIN_COLOURS: Final = {
    "city": "#5d5a78",
    "badlands": "#4f4470",
    "forest": "#2f5a3c",
    "mountain": "#6b3a36",
    "plains": "#6d6230",
}
_KIND_COLOURS: Final = {
    "enemy": "#ff9a90",
    "place": "#a8e6a0",
    "quest": "#c5b3ff",
    "stranger": "#ffe08a",
}
_WIDTH, _HEIGHT, _MARGIN, _TOP = 148, 124, 12, 56


def _names(at: Position, cards: Iterable[str], veiled: Iterable[str] = ()) -> str:
    named = [
        card if card == HIDDEN else at.content.cards[card].name + " (veiled)" * (card in veiled)
        for card in cards
    ]
    return ", ".join(named)


def _heading(at: Position) -> str:
    state = at.state
    weather = f", {_names(at, [state.weather])}" if state.weather else ""
    last = f" of {at.content.numbers.days}" if at.content.numbers.days else ""
    return f"Day {state.day}{last}, {len(state.decks[NIGHT])} Night cards left{weather}"


def _title(at: Position, hero: Hero) -> str:
    name = " ".join(at.content.cards[card].name for card in (hero.race, hero.hero_class) if card)
    flags = [flag for flag in ("hidden", "camped", "defeated", "eliminated") if getattr(hero, flag)]
    flags += ["First Hero"] * (hero.seat == at.state.first_hero)
    return f"{hero.seat} {name or 'Hero'}" + (f" ({', '.join(flags)})" if flags else "")


def _goal(at: Position, hero: Hero) -> str:
    name = at.content.sagas[hero.saga].name
    if hero.chapter == COMPLETE:
        return f"{name}: complete"
    if hero.chapter == FINALE:
        finale = finale_of(at, hero)
        return (
            f"{name} Finale: {finale.attribute} {finale.value} at {_names(at, [finale.location])}"
        )
    needs = ", ".join(chapter_keywords(at, hero))
    return f"{name} {hero.chapter}: {needs}, {chapter_cost(at, hero)} gold"


def _hero_lines(at: Position, hero: Hero) -> Iterator[str]:
    if not hero.saga or hero.eliminated:
        return
    typed = "".join(f" +{kind}" for kind in hero.typed_ap)
    yield f"HP {hero.hp}/{hero.max_hp}, AP {hero.ap}{typed}, gold {hero.gold}, Fate {hero.fate}"
    yield ", ".join(f"{name.title()} {attribute(at, hero, name)}" for name in ATTRIBUTES)
    yield _goal(at, hero)
    held = {"Skills": hero.skills, "Assets": hero.assets, "Rumours": hero.hand.cards}
    for label, cards in (*held.items(), ("Loot", hero.loot), ("Angered", hero.enemy_tokens)):
        if cards:
            yield f"{label}: {_names(at, cards, hero.veiled)}"
    for each in hero.attempts:
        yield f"{each.successes} {each.attribute} successes against {_names(at, [each.card])}"


def _ancient_line(at: View, ancient: Ancient) -> str:
    card = at.content.ancients[ancient.card]
    if ancient.defeated:
        return f"{card.name}: defeated"
    where = f"{'at' if ancient.location else 'will come to'} {_names(at, [card.location])}"
    plots = f", with {_names(at, ancient.plots)}" if ancient.plots else ""
    hero = at.state.heroes[at.state.first_hero]
    found = figures_of(at, hero, card.id)
    figures = f"Fight {found.dice}, HP {found.health}, damage {ancient.damage}"
    why = counting(at, hero, card.id)
    abilities = f". Abilities card: {_names(at, [ancient.abilities])}" if ancient.abilities else ""
    return f"{card.name}: {figures}, {where}{plots}{why}{abilities}"


def _in_progress(at: Position) -> Iterator[str]:
    state = at.state
    if fight := state.find(Engagement):
        hp = f": {fight.health - fight.damage} HP, round {fight.round}" if fight.in_battle else ""
        dealt = f", dealing {', '.join(map(str, fight.wounds))}" if fight.wounds else ""
        yield f"Engaging {_names(at, [fight.foe])}{hp}{dealt}"
    if roll := state.find(Roll):
        dice = " ".join(map(str, roll.dice)) or "not rolled"
        yield f"Seat {roll.seat} Tests {roll.attribute}: {dice}, {roll.enough - roll.added} wanted"
    if offer := state.find(Offer):
        for side in (offer.given, offer.taken):
            cards = _names(at, (*side.things, *side.rumours)) or "nothing else"
            yield f"Seat {side.seat} offers {side.gold} gold and {cards}"
    if state.revealed:
        yield f"Face up: {_names(at, state.revealed)}"


def _summary(at: Position, card: str) -> str:
    face = at.content.encounter_cards[card]
    values = [f"{name} {face.value(name)}" for name in face.tests or ("fight", "health")]
    return f"{face.name} ({face.kind}, {', '.join(values)})"


def describe(view: View) -> str:
    state = view.state
    lines = [_heading(view), "(~ gloom, * shortcut, # obstacle, ! encounter, P Plot, A Ancient)"]
    for start in range(0, len(state.layout), SIDE):
        names, marks = [], []
        for place in state.layout[start : start + SIDE]:
            card = view.content.locations[place]
            names.append("~" * (place in state.gloom) + card.name)
            marks.append(
                f"{card.terrain[:4]}{'*' * bool(card.shortcut)} "
                + "".join(str(hero.seat) for hero in state.heroes if hero.location == place)
                + "#" * state.obstacles.get(place, 0)
                + "!" * len(state.encounters_at(place))
                + "P" * len(state.plots_at(place))
                + "A" * any(each.location == place for each in state.ancients)
            )
        for row in (names, marks):
            lines.append("|".join(cell[:_COLUMN].ljust(_COLUMN) for cell in row).rstrip())
    for place in state.layout:
        cards = [_summary(view, card) for card in state.encounters_at(place)]
        cards += [f"{_names(view, [plot])} (Plot)" for plot in state.plots_at(place)]
        if cards:
            lines.append(f"{_names(view, [place])}: {', '.join(cards)}")
    lines += [_ancient_line(view, ancient) for ancient in state.ancients]
    for hero in state.heroes:
        lines += [_title(view, hero), *[f"  {line}" for line in _hero_lines(view, hero)]]
    lines += _in_progress(view)
    return "\n".join(lines)


def _draw_location(picture: Picture, at: Position, place: str, x: float, y: float) -> None:
    state, card = at.state, at.content.locations[place]
    colour, gloomy = _TERRAIN_COLOURS[card.terrain], place in state.gloom
    picture.rect(x, y, _WIDTH - 6, _HEIGHT - 6, "#111016" if gloomy else colour, colour, 8)
    picture.text(x + 7, y + 17, card.name, 13, MUTED if gloomy else INK, bold=True)
    notes = [card.terrain, card.shortcut, f"gloom {card.gloom.loss}" * gloomy]
    picture.text(x + 7, y + 31, " · ".join(filter(None, notes)), 9.5, MUTED if gloomy else INK)
    cards = [(each.card, DANGER) for each in state.ancients if each.location == place]
    for each in state.encounters_at(place):
        cards.append((each, _KIND_COLOURS[at.content.encounter_cards[each].kind]))
    cards += [(plot, MUTED) for plot in state.plots_at(place)]
    step = min(17, 52 / max(1, len(cards)))
    for row, (each, ink) in enumerate(cards):
        picture.rect(x + 5, y + 37 + row * step, _WIDTH - 16, 15, PAPER, ink)
        picture.text(x + 9, y + 48 + row * step, _names(at, [each]), 10, ink)
    for column, hero in enumerate(each for each in state.heroes if each.location == place):
        fill = MUTED if hero.hidden or hero.defeated else SEAT_COLOURS[hero.seat]
        picture.token(x + 17 + 24 * column, y + _HEIGHT - 20, str(hero.seat), fill, 11)
    if place in state.obstacles:
        picture.token(x + _WIDTH - 22, y + _HEIGHT - 20, f"#{state.obstacles[place]}", INK, 10)


def draw(view: View) -> Picture:
    state, left = view.state, 2 * _MARGIN + SIDE * _WIDTH
    panels = [(INK, "Ancients", [_ancient_line(view, each) for each in state.ancients])]
    panels += [
        (SEAT_COLOURS[h.seat], _title(view, h), [*_hero_lines(view, h)]) for h in state.heroes
    ]
    if now := [*_in_progress(view)]:
        panels.append((GOLD, "Table", now))
    wrapped = [[part for line in lines for part in wrap(line, 54)] for _, _, lines in panels]
    height = max(SIDE * _HEIGHT, sum(38 + 15 * len(lines) for lines in wrapped))
    picture = Picture(left + 370, _TOP + height + _MARGIN)
    picture.text(_MARGIN, 26, _heading(view), 17, bold=True)
    days = view.content.numbers.days or len(view.content.nights)
    picture.track(_MARGIN, 36, SIDE * _WIDTH, days - days_left(view), days, DANGER)
    for cell, place in enumerate(state.layout):
        row, column = divmod(cell, SIDE)
        _draw_location(picture, view, place, _MARGIN + column * _WIDTH, _TOP + row * _HEIGHT)
    y = _TOP
    for (colour, title, _), lines in zip(panels, wrapped, strict=True):
        picture.rect(left, y, 358, 30 + 15 * len(lines), PANEL, colour, 8)
        picture.text(left + 10, y + 19, title, 13, colour, bold=True)
        picture.lines(left + 10, y + 36, lines, 11.5, step=15)
        y += 38 + 15 * len(lines)
    return picture
