"""The game in words: its goal, each question and option, and the news."""

from collections.abc import Iterator
from itertools import zip_longest
from textwrap import wrap
from typing import Any, Final

from tabletop_engine.core import PASS, Card, Chose, Drawn, Event, Rolled, Words, counted, listed

from .. import actions as act
from .. import events
from ..aliases import View
from ..cards import STATS, TIERS, Content, ItemEffect
from ..options import Options
from ..queries.items import usable
from ..queries.table import (
    adjacent_enemies,
    board,
    cards_left,
    dice_total,
    distances,
    enemy_bonus,
    hero_bonus,
    neighbours,
    points_left,
    room,
    terrain_strength,
    time_marker,
    totals,
    way_on,
)
from ..state import Combat, State
from ..vocabulary.effects import Charm, Gain
from .display import clock, held_items, quest_standing, setting_up
from .neighbourhood import (
    MAP_WIDTH,
    bearing,
    how_far,
    letter_of,
    nearest_enemy,
    small_map,
    steps_to,
    thing_on,
)
from .odds import met_on

_KEY: Final = "@ you  o space  ? open edge  h Herb  i Item  v Sick Village (bars the road)"


def goal(view: View) -> str:
    return (
        "You are one Hero. Explore open edges to place Terrain cards until the Boss appears, and "
        "defeat it to win. You lose at 0 Health, or after the last round. Each round you have "
        f"{counted(view.content.numbers.move_actions, 'Move action')} of as many points as your "
        "Speed, and then Enemies close in. Next to an Enemy you fight until one side falls: each "
        "rolls two dice plus Strength, you win ties, and the loser loses 1 Health. A slain Enemy "
        "raises a stat, but Enemies grow stronger with time. "
        "A Sick Village bars the road until you spend a Herb on it. Quests only add to the score."
    )


def prompt(view: View) -> str:
    assert view.decision is not None
    state, kind, combat = view.state, view.decision.kind, view.state.find(Combat)
    foe = f"the {view.content.figures[combat.enemy].name}" if combat else ""
    match kind:
        case "move":
            points = f"You have {counted(points_left(view), 'point')}"
            if not state.moves_left:
                return f"{points} in this round's last Move action. What now?"
            later = counted(state.moves_left, "more Move action")
            return f"{points} in this Move action, then {later}. What now?"
        case "contact":
            return f"You are next to {thing_on(view, adjacent_enemies(view)[0])}. Jump, or fight?"
        case "before_roll" if combat:
            return f"You fight {foe}, at {combat.health} Health. Use an Item before the roll?"
        case "after_roll" if combat:
            standing = "{} against {}".format(*totals(view))
            return f"You have {standing} for {foe}, at {combat.health} Health. Use an Item?"
        case "reward":
            return f"You have defeated {foe}. Which stat rises by 1?"
        case "push":
            return f"Where do you push {foe}?"
        case "copy":
            return f"Which copy of the {view.content.items[view.about].name}?"
        case "roll" if combat:
            return (
                f"Roll a black die for {foe}."
                if combat.white and not combat.black
                else f"Roll a white die for your Hero against {foe}."
            )
        case "draw":
            return _DRAWS.get(view.lot, "")
    return ""


_DRAWS: Final[dict[str, str]] = {
    "terrain": "Draw the Terrain card that you are placing.",
    "enemies": "Draw an Enemy card, for an Enemy icon that is empty.",
    "items": "Draw the Item card for the token that you took.",
    "bosses": "Draw the Boss card.",
    "lots": "Draw the starting Terrain card.",
    **{tier: f"Draw the {tier.title()} Quest." for tier in TIERS},
}


def explain(view: View, action: Any) -> str:
    state, content, here = view.state, view.content, view.state.hero.space
    match action:
        case act.ChooseHero(hero):
            sheet = content.heroes[hero]
            tracks = ", ".join(f"{s.title()} {getattr(sheet, s)}" for s in STATS)
            foe = content.enemies[sheet.specialty].name
            return f"{sheet.name}: {tracks}, {sheet.bonus:+} against a {foe}"
        case act.ChooseQuest(quest):
            card = content.quests[quest]
            return f"{card.name}: {card.task} in {card.rounds} rounds, for {card.renown} Renown"
        case act.Step(to):
            return f"step {_towards(view, here, to)}"
        case act.MoveTo(to):
            place = f"{bearing(view, here, to)} of you and {how_far(view, to)}"
            return f"to {to}, {place}{_ground(view, to)}"
        case act.Explore():
            return f"explore for 1 point: place a Terrain card, of {cards_left(view)} left"
        case act.TakeHerb():
            return "take the Herb, which ends this Move action"
        case act.TakeItem():
            full = len(state.hero.items) >= content.numbers.item_limit
            return f"draw an Item{' and discard one' * full}, which ends this Move action"
        case act.Heal(space):
            village = f"the Village {bearing(view, here, space)}, on {space}"
            return f"spend a Herb to heal {village}, which ends this Move action"
        case act.EndMove():
            last = ", and let the Enemies move" * (not state.moves_left)
            return f"end this Move action{last}{_then_fight(view)}"
        case act.EndPhase():
            return f"end the Hero phase, and let the Enemies move{_then_fight(view)}"
        case act.Escape():
            return "lose 1 of a stat to leave by a new Terrain card, which ends the phase"
        case act.Use(card):
            return _use(view, action, content.items[card].name)
        case act.JumpOver(space):
            return f"jump over {thing_on(view, space)} on {space}"
        case act.Discard(card):
            return f"discard the {content.items[card].name}: {_does(content.items[card])}"
        case act.Copy(uses):
            return f"the copy with {counted(uses, 'use')} left"
        case act.Raise(stat):
            now = state.hero.stat(stat)
            return f"{stat.title()} " + (
                f"rises to {now + 1}" if room(view, stat) else f"stays at its top of {now}"
            )
        case act.Lower(stat):
            return f"{stat.title()} falls to {state.hero.stat(stat) - 1}"
        case act.Fight(space):
            return f"fight {thing_on(view, space)} on {space}: {_sides(view, space)}"
        case act.Activate(space):
            return f"move {thing_on(view, space)} on {space}, {how_far(view, space)}"
    return _passing(view) if action is PASS else ""


def _towards(view: View, here: str, to: str) -> str:
    onward, thing = way_on(view), thing_on(view, to)
    notes = [f"{bearing(view, here, to)} to {thing or to}", _danger(view, to)]
    if 0 < onward.get(to, 0) < onward.get(here, 0) and not met_on(view, to):
        notes.append(f"{onward[to]} from {'the Boss' if view.state.boss else 'an open edge'}")
    alike = sum(bearing(view, here, n) == bearing(view, here, to) for n in neighbours(view, here))
    return ", ".join(filter(None, notes)) + f" ({to})" * (alike > 1 and bool(thing))


def _danger(view: View, space: str) -> str:
    met = met_on(view, space)
    if not met:
        return nearest_enemy(view, space)
    sides = f": {_sides(view, met[0])}" * (len(met) == 1)
    return f"and fight {listed(thing_on(view, each) for each in met)}{sides}"


def _ground(view: View, space: str) -> str:
    strength = terrain_strength(view, space)
    return f", on Terrain Strength {strength:+}" if strength else ""


def _then_fight(view: View) -> str:
    foes = listed(thing_on(view, space) for space in adjacent_enemies(view))
    return foes and f", after a fight with {foes}"


def _sides(view: View, space: str) -> str:
    mine = hero_bonus(view, view.state.enemies[space])
    return f"your {mine:+} against its {enemy_bonus(view, space):+}"


def _does(card: Any) -> str:
    arms = [f"{card.strength:+} Strength"] if card.strength else []
    return listed([*arms, *(option.text for option in card.options)], "or") or "it does nothing"


def _use(view: View, use: act.Use, name: str) -> str:
    assert view.decision is not None
    effect = usable(view, view.decision.kind)[use]
    return f"use the {name}: {effect.text}{_new_total(view, effect)}"


def _new_total(view: View, effect: ItemEffect) -> str:
    """For an Item that changes the Hero's total after the roll, whether that is enough."""
    if view.decision is None or view.decision.kind != "after_roll":
        return ""
    white, (hero, enemy) = view.state.current(Combat).white, totals(view)
    match effect:
        case Charm():
            hero += dice_total(white, charmed=True) - dice_total(white)
        case Gain("strength", amount):
            hero += min(amount, room(view, "strength"))
        case _:
            return ""
    return f"; {hero} against {enemy}, so {_loser(hero, enemy)}"


def _loser(hero: int, enemy: int) -> str:
    return f"{'it loses' if hero >= enemy else 'you lose'} 1 Health"


def _passing(view: View) -> str:
    assert view.decision is not None
    match view.decision.kind:
        case "contact":
            return f"fight: {_sides(view, adjacent_enemies(view)[0])}"
        case "before_roll":
            return f"roll: {_sides(view, view.state.current(Combat).space)}"
        case "after_roll":
            return f"keep the dice: {_loser(*totals(view))}"
    return ""


def tell(view: View, event: Event) -> str:
    content = view.content

    def the(enemy: str) -> str:
        return f"the {content.figures[enemy].name}"

    match event:
        case events.CardPlaced(card):
            return f"Terrain card {card} is placed"
        case events.Spawned(enemy, space):
            return f"{the(enemy)} appears on {space}"
        case events.BossRevealed(boss, space):
            return f"the Boss appears on {space}: {the(boss)}"
        case events.EnemyMoved(enemy, _, space):
            return f"{the(enemy)} moves to {space}"
        case events.Engaged(enemy):
            return f"you fight {the(enemy)}"
        case events.Compared(hero, enemy):
            return f"you {'hit' if hero >= enemy else 'are hit'}, {hero} to {enemy}"
        case events.Pushed(enemy, _, space):
            return f"{the(enemy)} is pushed to {space}"
        case events.EnemyDefeated(enemy):
            return f"{the(enemy)} is defeated"
        case events.HerbTaken():
            return "you take a Herb"
        case events.TimeAdvanced():
            return ""
        case events.Gained(stat, amount):
            return f"{stat.title()} {amount:+}" if amount else ""
        case events.Lost(stat):
            return f"{stat.title()} -1"
        case events.ItemUsed(item):
            return f"you use the {content.items[item].name}"
        case events.QuestCompleted(quest, renown):
            return f"{content.quests[quest].name} is completed, for {renown} Renown"
        case events.ItemDiscarded(item) if isinstance(event.cause, events.BossRevealed):
            return f"you lose the {content.items[item].name}"
        case Drawn("items", card):
            return f"you draw the {content.items[card].name}"
        case (
            events.Stepped()
            | events.CombatRoundFought()
            | events.ItemTaken()
            | events.ItemDiscarded()
        ):
            return ""
        case Chose() | Drawn() | Rolled():
            return ""
    return event.text


def essentials(view: View) -> list[str]:
    state, content = view.state, view.content
    if not state.layout:
        return [setting_up(view)]
    hero, quest = state.hero, time_marker(view)[0]
    sheet = content.heroes[hero.sheet]
    tracks = ", ".join(f"{s.title()} {hero.stat(s)}/{sheet.top[s]}" for s in STATS)
    near = sorted(
        filter(lambda s: steps_to(view, s), state.enemies), key=lambda s: steps_to(view, s) or 0
    )
    facts = [
        f"{clock(view)}. Enemies +{state.modifier} Strength.",
        f"Items: {', '.join(held_items(view)) or 'none'}. Herbs: {hero.herbs}.",
        f"Quest: {quest.task} [{quest_standing(view, quest)}].",
        *(_enemy_line(view, space) for space in near[:4]),
    ]
    beside = [line for fact in facts for line in wrap(fact, 77 - MAP_WIDTH, subsequent_indent="  ")]
    rows = small_map(view)
    pairs = zip_longest(rows, beside[: len(rows)], fillvalue="")
    return [
        f"{sheet.name} on {hero.space}: {tracks}",
        *(f"{a}| {b}".rstrip() for a, b in pairs),
        _KEY,
    ]


def _enemy_line(view: View, space: str) -> str:
    enemy = view.state.enemies[space]
    figure = view.content.figures[enemy]
    return f"{letter_of(view, enemy)} {figure.name}, {how_far(view, space)}: {figure.health} Health"


def ways_out(view: View) -> Iterator[str]:
    state, here = view.state, view.state.hero.space
    if not state.layout:
        return
    from_here = distances(view, here)
    for road in neighbours(view, here):
        ahead = distances(view, road)
        spaces = (*state.enemies, *state.items, *state.herbs, *board(view).open_edges)
        found = [s for s in spaces if ahead.get(s, 99) < from_here.get(s, 0) and thing_on(view, s)]
        found = sorted(dict.fromkeys(found), key=from_here.__getitem__)[:4]
        things = listed(f"{thing_on(view, space)} {how_far(view, space)}" for space in found)
        if road in state.villages:
            things = "a Sick Village, which bars the way until it is healed"
        yield f"{bearing(view, here, road).title()}, by {road}: {things or 'nothing'}."


def cards(view: View) -> Iterator[Card]:
    state, content = view.state, view.content
    for option in view.legal_actions():
        if isinstance(option, act.ChooseHero):
            yield content.heroes[option.hero]
        elif isinstance(option, act.ChooseQuest):
            yield content.quests[option.quest]
    yield from (content.items[held.card] for held in state.hero.items)
    for enemy in state.enemies.values():
        if enemy == state.boss:
            yield content.bosses[enemy]
        yield content.enemies[content.figures[enemy].type]
    if state.hero.sheet:
        yield content.heroes[state.hero.sheet]
    lying = {
        "herb": state.herbs or state.hero.herbs,
        "item": state.items,
        "village": state.villages,
    }
    yield from (content.tokens[token] for token, any_there in lying.items() if any_there)


def turn(view: View) -> str:
    game = f"Game {len(view.state.records) + 1}, round" if view.options.campaign else "Round"
    return f"{game} {view.state.round}"


WORDS: Final[Words[State, Content, Options]] = Words(
    goal=goal,
    prompt=prompt,
    explain=explain,
    tell=tell,
    essentials=essentials,
    ways_out=ways_out,
    cards=cards,
    turn=turn,
)
