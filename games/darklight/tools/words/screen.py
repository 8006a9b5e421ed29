"""The goal, and what a seat needs to see of the table."""

from collections.abc import Iterator
from itertools import zip_longest
from textwrap import shorten, wrap
from typing import Final

from tabletop_engine.core import Card, Note, Pick, Square, counted

from ... import actions as a
from ...aliases import View
from ...cards.words import all_of, square_name
from ...queries.geometry import FAR
from ...queries.sheets import skills_of, values, wounds_left
from ...queries.table import board, quest_of, range_between
from ...state import Accursed
from .. import chart
from ..display import conditions, finds, headlines, held, summary
from ..names import archway_name, card_called, seat_name, tile_name
from .prompts import prompt
from .typing_in import mover, square_of, typed

_WIDTH: Final = 79
_COLUMNS: Final = 13
_ROWS: Final = (5, 11)
"""The fewest and the most of the map."""
_LINES_TO_SHARE: Final = 16
"""Of a screen of 24, between the map's rows, the question and the options."""
_PLACINGS: Final = ("start_square", "exit", "return_square", "dm_square", "dm_monster")
_GLUE: Final = "\N{NO-BREAK SPACE}"


def goal(view: View) -> str:
    options, state = view.options, view.state
    if view.seat >= options.players:
        return (
            "You are the Dark Master, who neither wins nor loses. You move the Monsters and attack "
            "with them, and shape the dungeon for the Accursed."
        )
    task = f": {all_of(quest_of(view).objective)}" if state.place == "quest" else ""
    aim = f"The party wins together by meeting its Quest's objective{task}."
    if options.campaign:
        quests = "the story" if options.narrative else counted(options.campaign_length, "Quest")
        aim = f"The party wins by surviving {quests}, with Settlements between. Each Quest has "
        aim += f"an objective{task}."
    return (
        f"You are one of the Accursed. {aim} It loses if nobody is alive. Open Doors to Explore "
        "until you find the Quest Room. On your turn, move or rest, and then attack, Search or "
        "move again; use Spells, Miracles and one Consumable before or after. You cannot walk away "
        "from a Monster that you start beside, but may Tumble. Damage less Armour is Wounds, and "
        "you die when they reach your Health. The Group Leader spends the Cursed Heart's few Uses "
        "to heal everyone by the Round's Darkness Roll, or to resurrect. A square is named by its "
        "column and row, such as m50."
    )


def turn(view: View) -> str:
    state, dungeon = view.state, view.state.dungeon
    day = f"Day {state.campaign.day}"
    if state.place != "quest" or not dungeon.round:
        return day if view.options.campaign else "Set-up"
    acting = state.figure(dungeon.acting)
    kind = view.content.monsters.get(dungeon.acting)
    who = seat_name(view, acting.seat) if isinstance(acting, Accursed) else kind and kind.name
    parts = [day] * view.options.campaign + [f"Round {dungeon.round}", who or ""]
    return ", ".join(filter(None, parts))


def _party(view: View) -> list[str]:
    found = []
    for each in view.state.party:
        if each.sheet:
            health = f"{wounds_left(view, each)}/{values(view, each)['health']}"
            notes = [health if each.status == "alive" else each.status, *conditions(each)]
            found.append(f"{each.seat} {view.content.accursed[each.sheet].name} {' '.join(notes)}")
    return found


def _own(view: View) -> list[str]:
    if view.seat >= len(view.state.party) or not (me := view.state.party[view.seat]).sheet:
        return []
    if view.state.place != "quest":
        lines = [f"You: {summary(view, me)}", f"You have: {held(view, me.equipped + me.belt)}"]
        return [shorten(line, _WIDTH, placeholder=" ...") for line in lines]
    tracks = {
        "Stamina": me.stamina,
        "Source": me.source,
        "Faith": me.faith,
        "Insanity": me.insanity,
    }
    parts = [f"{name} {n}" for name, n in tracks.items() if n or name == "Stamina"]
    line = f"You are {me.seat}, on {square_name(me.square)}: {', '.join(parts)}"
    line += f". Belt: {held(view, me.belt)}" * bool(me.belt)
    return [shorten(line, _WIDTH, placeholder=" ...")]


def _flowed(entries: list[str], width: int) -> list[str]:
    """Between commas, with no entry split over two lines."""
    text = ", ".join(_GLUE.join(each.split()) for each in entries)
    return [line.replace(_GLUE, " ") for line in wrap(text, width, break_on_hyphens=False)]


def _lines_for_the_question(view: View) -> int:
    groups = typed(view)
    grouped = {option for group in groups.values() for option in group.values()}
    texts = [f"{title}: {' '.join(words)}" for title, words in groups.items()]
    texts += [view.explain(each) for each in view.legal_actions() if each not in grouped]
    question = wrap(prompt(view), _WIDTH) if texts else ()
    return len(question) + sum(len(wrap(t, _WIDTH - 5, break_on_hyphens=False)) for t in texts)


def _centre(view: View) -> Square:
    """The middle of the squares on offer, and of the figure that chooses among them."""
    options = view.legal_actions()
    squares = [square for each in options if (square := square_of(view, each))]
    if not (squares and view.decision and view.decision.kind in _PLACINGS):
        squares.append(mover(view).square)
    xs, ys = zip(*squares, strict=True)
    return (min(xs) + max(xs)) // 2, (min(ys) + max(ys)) // 2


def essentials(view: View) -> list[str]:
    heads = [shorten(line, _WIDTH, placeholder=" ...") for line in headlines(view)]
    if view.state.place != "quest":
        return [*heads, *_flowed(_party(view), _WIDTH), *_own(view)] or ["The party is gathering."]
    rows = max(_ROWS[0], min(_ROWS[1], _LINES_TO_SHARE - _lines_for_the_question(view)))
    squares = chart.window(chart.marks(view), _centre(view), _COLUMNS, rows)
    drawn = chart.drawn(squares)
    width = _WIDTH - len(drawn[0]) - 3
    beside = _flowed(_party(view), width) + _flowed(chart.monsters_key(view), width)
    things = finds(view).get(me.room, []) if isinstance(me := mover(view), Accursed) else []
    beside += _flowed(chart.ground_key(view, squares) + [f"here: {e}" for e in things], width)
    if len(beside) + len(objective := wrap(headlines(view)[-2], width)) <= rows + 1:
        beside += objective
    pairs = zip_longest(drawn, beside, fillvalue="")
    body = [f"{left:{len(drawn[0])}}   {right}".rstrip() for left, right in pairs]
    return [heads[-1], *body, *_own(view)]


def ways_out(view: View) -> Iterator[str]:
    if view.state.place != "quest":
        return
    dungeon, ground, here = view.state.dungeon, board(view), mover(view).square
    steps = ground.distances((here,), level=True)
    for number in dungeon.piles:
        sills = [square for square, doors in ground.handles.items() if number in doors]
        far = min(steps.get(s, FAR) for s in sills or dungeon.layout.archways[number].squares)
        way = f", {counted(far, 'step')} away" * (far < FAR)
        yield f"Unexplored: the {archway_name(view, number)}{way}."
    if quest_of(view).escape:
        yield f"You can escape the Quest from the {tile_name(view, 0)}."


def cards(view: View) -> Iterator[Card]:
    """The most pressing first, since a long briefing drops the last."""
    state, about = view.state, view.about
    ids = [about.what] if isinstance(about, a.Concerning) else []
    for option in view.legal_actions():
        if isinstance(option, (a.Use, a.Buy, a.Equip, a.Discard, Pick)):
            ids.append(str(option).partition(" ")[2])
    yield from filter(None, (card_called(view, each) for each in ids))
    me = mover(view)
    nearest = sorted(state.dungeon.monsters, key=lambda each: range_between(me, each))
    for kind, level, perks in dict.fromkeys((m.kind, m.level, m.perks) for m in nearest):
        card = view.content.monsters[kind]
        yield Note(id=kind, name=card.name, printed=card.printed, words=card.text_at(level))
        yield from (view.content.perks[each] for each in perks)
    if isinstance(me, Accursed) and me.sheet:
        ids = [each.what for each in state.dungeon.fixtures if each.tile == me.room]
        ids += [*me.equipped, *me.belt, *me.spells, *me.miracles, *skills_of(view, me)]
        yield from filter(None, (card_called(view, each) for each in ids))
