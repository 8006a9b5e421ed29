"""The game in words: its goal and its table here, and the questions, options and news beside."""

from collections.abc import Iterator
from textwrap import wrap
from typing import Final

from tabletop_engine.core import Card, Words, counted, listed

from ...aliases import View
from ...cards import KEY, NECROMANCER, RELIC, Content
from ...options import Options
from ...queries.table import items_out, neighbours
from ...state import Combat, Hero, State, Turn
from ..offered import cards_named
from .names import faces, name, tally, the, title
from .news import tell
from .options import explain, place, typed
from .questions import prompt

_WIDTH: Final = 79
_NO_BREAK: Final = "\N{NO-BREAK SPACE}"


def goal(view: View) -> str:
    numbers = view.content.numbers
    lost = f"they lose if the Monastery gets more than {counted(numbers.most_blights, 'blight')}"
    side = "You are the Necromancer, and win if the heroes lose. " * _is_the_necromancer(view)
    return (
        f"{side}The heroes search for keys, and trade {numbers.relic_keys} for a holy relic where "
        f"one is hidden. They win together with {numbers.ritual_relics} relics in the Monastery, "
        "or when a hero with a relic beats the Necromancer where there are no blights; "
        f"{lost}. In each round every hero has an event (outside the Monastery) and one action. "
        "Then Darkness rises, and the Necromancer rolls a die, moves towards the nearest hero "
        "whose Secrecy is below it, and creates a blight. Blights that find no room, and Darkness "
        f"past {numbers.most_darkness}, go to the Monastery. A roll succeeds if any die reaches "
        "its target. A wound costs 1 Grace, or kills. At 0 Secrecy beside him, a hero faces him."
    )


def _is_the_necromancer(view: View) -> bool:
    return view.seat == view.options.hero_seats


def _own_hero(view: View) -> Hero | None:
    hero = None if _is_the_necromancer(view) else view.state.heroes[view.seat]
    is_for_the_team = view.decision is not None and view.decision.kind in ("next_turn", "hero")
    return hero if hero and hero.sheet and not is_for_the_team else None


def essentials(view: View) -> list[str]:
    state, items = view.state, items_out(view)
    party = [
        f"{name(view, hero.sheet)} {hero.grace}/{hero.secrecy} {name(view, hero.location)}"
        + " with relic" * (RELIC in hero.items)
        for hero in state.heroes
        if hero.sheet
    ]
    lines = [
        f"{f'Round {state.round}' if state.round else 'Set-up'}. "
        f"Darkness {state.darkness}/{view.content.numbers.most_darkness}. "
        f"Necromancer in {the(view, state.necromancer)}. "
        f"Party: {counted(items.count(KEY), 'key')}, {counted(items.count(RELIC), 'relic')}.",
        f"Grace/Secrecy: {', '.join(map(_unbroken, party)) or 'no heroes yet'}.",
    ]
    if hero := _own_hero(view):
        lines += [f"You are in {place(view, hero.location)}.", _holdings(view, hero)]
    else:
        blights = [
            f"{name(view, location)}: {', '.join(tally(view, there))}."
            for location, there in state.blights.items()
            if there
        ]
        lines.append(" ".join(blights))
    rows = [row for line in lines for row in wrap(line, _WIDTH, subsequent_indent="  ")]
    return [row.replace(_NO_BREAK, " ") for row in rows]


def _unbroken(words: str) -> str:
    return words.replace(" ", _NO_BREAK)


def _holdings(view: View, hero: Hero) -> str:
    state, held = view.state, hero.powers + hero.items
    groups = {
        "You have": tally(view, [card for card in held if card not in state.exhausted]),
        "Exhausted": tally(view, [card for card in held if card in state.exhausted]),
        "Active": tally(view, [c for c, on in state.active.items() if on.target == hero.sheet]),
        "Saved dice": [faces(hero.saved_dice)] * bool(hero.saved_dice),
    }
    return " ".join(f"{head}: {', '.join(names)}." for head, names in groups.items() if names)


def ways_out(view: View) -> Iterator[str]:
    content, hero = view.content, _own_hero(view)
    if _is_the_necromancer(view):
        roads = content.necromancer_board.neighbours(view.state.necromancer)
    else:
        roads = neighbours(view, hero) if hero else ()
    for road in roads:
        search = content.locations[road].search_difficulty
        keys = sum(card.rows[road].search == KEY for card in content.map_cards.values())
        finds = f"a search needs {search}, and {keys} of {len(content.map_cards)} finds are keys"
        onward = listed(name(view, each) for each in content.board.neighbours(road))
        yield f"To {place(view, road)}: {finds if search else 'no search'}. It adjoins {onward}."


def cards(view: View) -> Iterator[Card]:
    state, content, hero = view.state, view.content, _own_hero(view)
    yield from (content.events[card] for card in state.drawn_events)
    if (combat := state.find(Combat)) and combat.monster:
        yield content.monsters[combat.monster]
    named = [word for option in view.legal_actions() for word in str(option).split()[1:2]]
    if hero:
        named += [*state.blights[hero.location], *hero.powers, *hero.items]
    named += [*state.active, *(blight for there in state.blights.values() for blight in there)]
    for card in named:
        if card not in content.locations and card not in content.map_cards:
            yield from cards_named(content, card)[:1]
    yield content.monsters[NECROMANCER]


def turn(view: View) -> str:
    state = view.state
    if not state.round:
        return "Set-up"
    if mine := state.find(Turn):
        return f"Round {state.round}, {title(view, state.heroes[mine.seat]).removeprefix('the ')}"
    return f"Round {state.round}" + ", Necromancer" * ("necromancer" in state.phases)


WORDS: Final[Words[State, Content, Options]] = Words(
    goal=goal,
    prompt=prompt,
    explain=explain,
    tell=tell,
    essentials=essentials,
    ways_out=ways_out,
    cards=cards,
    turn=turn,
    typed=typed,
)
