"""The table as text."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Final

from tabletop_engine.core import Concealed, counted, one_line

from ..aliases import View
from ..cards.words import all_of, named, square_name
from ..queries.sheets import values
from ..queries.table import heart_size, quest_of, settlement_of
from ..rules.campaign.settlements import locations
from ..state import FACE_DOWN, Accursed, Character, Monster
from . import chart
from .names import card_name, tile_name

_COLUMNS: Final = 26
"""No more, so that no two have the same letter."""
_ROWS: Final = 25
_HELD: Final = ("equipped", "inventory", "belt", "spells", "miracles", "skills", "carrying")


def held(view: View, cards: Iterable[str]) -> str:
    counts = Counter(card_name(view, each) for each in cards)
    return ", ".join(name + f" x{count}" * (count > 1) for name, count in counts.items())


def shown(view: View, number: Concealed) -> str:
    return str(number.value) if number.seen_by >> view.seat & 1 else "?"


def conditions(figure: Character) -> list[str]:
    held = {"Ignited": figure.fire, f"Poison {figure.poison}": figure.poison, "Prone": figure.prone}
    return [name for name, has in held.items() if has]


def headlines(view: View) -> list[str]:
    state = view.state
    dungeon, campaign = state.dungeon, state.campaign
    lines = [f"Day {campaign.day}, {len(campaign.quests)} Quests played"] * view.options.campaign
    if state.place == "quest":
        quest = quest_of(view)
        limit = f" within {quest.round_limit} Rounds" if quest.round_limit else ""
        lines.append(f"{quest.name}: {all_of(quest.objective)}{limit}")
        lines.append(
            f"Round {dungeon.round}, Darkness Roll {dungeon.darkness or '-'}, "
            f"Marker {shown(view, dungeon.marker)}, Heart {dungeon.heart}/{heart_size(view)}"
        )
    elif state.place == "journey":
        days, dread = shown(view, campaign.days_left), shown(view, campaign.dread)
        lines.append(f"On the road to a {campaign.destination}: {days} days left, Dread {dread}")
    elif state.place == "settlement":
        here = settlement_of(view)
        lines.append(f"{here.name}, a {here.kind}: Dread {shown(view, campaign.dread)}")
        lines.append(f"Locations: {held(view, locations(view))}")
    return lines


def summary(view: View, each: Accursed) -> str:
    have = values(view, each)
    parts = [f"Wounds {each.wounds}/{have['health']}", f"Insanity {each.insanity}/{have['sanity']}"]
    for name in ("stamina", "source", "faith", "souls", "crowns", "illness", "severe_wounds"):
        if amount := getattr(each, name):
            parts.append(f"{named(name)} {amount}")
    parts += conditions(each) + ["Fatigued"] * each.fatigued
    parts += [f"Level {each.level}"] * view.options.campaign
    return ", ".join(parts + [each.status] * (each.status != "alive"))


def finds(view: View) -> dict[int, list[str]]:
    """What lies on each tile."""
    dungeon, found = view.state.dungeon, dict[int, list[str]]()
    things = [(c.tile, "Chest" if c.what == FACE_DOWN else "Locked chest") for c in dungeon.chests]
    things += [(each.tile, "Event") for each in dungeon.events]
    things += [(each.tile, card_name(view, each.what)) for each in dungeon.fixtures]
    for tile, name in things:
        found.setdefault(tile, []).append(name)
    return found


def _packs(view: View) -> Iterator[str]:
    """A line for all the Monsters that are alike, with each one's number and square."""
    packs = defaultdict[str, list[Monster]](list)
    for each in view.state.dungeon.monsters:
        have = values(view, each)
        figures = [f"Health {have['health']}", f"Armour {have['armour']}", held(view, each.perks)]
        packs[f"{card_name(view, each.kind)} ({', '.join(filter(None, figures))})"].append(each)
    for name, pack in packs.items():
        yield f"{name}: {', '.join(map(_one_of_a_pack, pack))}"


def _one_of_a_pack(monster: Monster) -> str:
    notes = [counted(monster.wounds, "Wound")] * bool(monster.wounds) + conditions(monster)
    where = f"{monster.id.rpartition('_')[2]} at {square_name(monster.square)}"
    return where + f" ({', '.join(notes)})" * bool(notes)


def describe(view: View) -> str:
    state, lines = view.state, headlines(view)
    if state.place == "quest":
        centre = state.party[view.seat if view.seat < len(state.party) else state.leader].square
        squares = chart.window(chart.marks(view), centre, _COLUMNS, _ROWS)
        key = ["0-3 Accursed", *chart.monsters_key(view), *chart.ground_key(view, squares)]
        lines += [*chart.drawn(squares), f"North is up. {', '.join(key)}"]
        lines += [f"{tile_name(view, n)}: {', '.join(found)}" for n, found in finds(view).items()]
    for each in state.party:
        if each.sheet:
            where = f" at {square_name(each.square)}" * (state.place == "quest")
            heart = " with the Heart" * (each.seat == state.dungeon.bearer)
            name = view.content.accursed[each.sheet].name
            lines.append(f"{each.seat} {name}{where}{heart}: {summary(view, each)}")
            cards = {label: getattr(each, label) for label in _HELD}
            lines += [f"  {label}: {held(view, ids)}" for label, ids in cards.items() if ids]
    return "\n".join(map(one_line, [*lines, *_packs(view)]))
