"""What a reader needs beside the question: the goal, the hero, the roads and the cards."""

from collections.abc import Iterator, Mapping
from textwrap import shorten, wrap
from typing import Final

from attrs import astuple

from tabletop_engine.core import Action, Card, counted, listed

from ... import actions as a
from ...aliases import View
from ...cards import ATTRIBUTES, CITY, card_with
from ...cards.wording import term
from ...queries.geometry import moves
from ...queries.reach import attribute, facing, opposing_cards, unless_defeated
from ...queries.table import (
    SMALL_PARTY,
    can_meet,
    chapter_cost,
    chapter_keywords,
    days_left,
    distance,
    finale_of,
    success_face,
)
from ...state import FINALE, Engagement, Hero, Turn
from .bonuses import figures_of
from .explaining import arrival
from .names import attributes, bearing, bonuses, location, name, own, powers, things_at, way_to

_WIDTH: Final = 79
_MOST_LISTED: Final = 12
"""With more options than this, the cards to sell or to exchange are typed by name."""


def goal(view: View) -> str:
    if view.options.competitive:
        aim = "Be the first to slay the Ancient. If the Days run out, the most gold and assets win."
    else:
        aim = "All heroes win by slaying every Ancient, and lose if the Days run out first."
    return (
        f"{aim} First Regale your saga's 4 chapters, each for gold and a card for each keyword, "
        "and its Finale. A Day gives 1 AP for each HP. Entering an empty location draws an "
        "encounter: you must battle an Enemy, and may Confront the rest, adding up successes until "
        f"you leave or Camp. A Test rolls a die for each point, and {success_face(view)}+ "
        "succeeds. In battle a success takes 1 HP. Victory gives gold and a rumour (a card in "
        "hand). A reward that you Discover or buy is an asset. Camping in gloom costs HP. At 0 HP "
        "you lose your gold and a card, and against an Ancient your life."
    )


def turn(view: View) -> str:
    return f"Day {view.state.day}"


def _how_far(view: View, place: str) -> str:
    here = own(view).location
    if here in (place, ""):
        return name(view, place) + ", here" * bool(here)
    far = counted(distance(view, here, place), "Move")
    return f"{name(view, place)}, {far} {bearing(view, here, place)}"


def _task(view: View, hero: Hero) -> str:
    if hero.chapter > FINALE:
        lairs = [each for each in view.state.ancients if each.location]
        foes = (f"the {name(view, each.card)} at {_how_far(view, each.location)}" for each in lairs)
        return f"Saga complete. Assault {'; '.join(foes)}" if lairs else "Saga complete"
    if hero.chapter == FINALE:
        finale = finale_of(view, hero)
        test = f"{term(finale.attribute)} {finale.value}"
        return f"Finale: Regale with {test} at {_how_far(view, finale.location)}"
    met, marked = list[str](), []
    for keyword in chapter_keywords(view, hero):
        is_met = can_meet(view, [*met, keyword], [*hero.hand, *hero.assets])
        met += [keyword] * is_met
        marked.append(term(keyword) + " (held)" * is_met)
    return f"Chapter {hero.chapter} needs {listed([*marked, f'{chapter_cost(view, hero)} gold'])}"


def essentials(view: View) -> list[str]:
    hero, state = own(view), view.state
    if not hero.saga or hero.eliminated:
        races = listed(name(view, each.race) for each in state.heroes if each.race)
        setting_up = f"Setting up.{f' Races so far: {races}.' * bool(races)}"
        return ["This hero is eliminated." if hero.eliminated else shorten(setting_up, _WIDTH)]
    weather = f", {name(view, state.weather)}" if state.weather else ""
    day = f"Day {state.day}, {days_left(view)} left{weather}"
    title = f"{name(view, hero.race)} {name(view, hero.hero_class)}{', Hidden,' * hero.hidden}"
    typed_ap = f"+{len(hero.typed_ap)}" * bool(hero.typed_ap)
    tracks = (
        f"HP {hero.hp}/{hero.max_hp}, AP {hero.ap}{typed_ap}, gold {hero.gold}, Fate {hero.fate}"
    )
    held = {"asset": hero.assets, "rumour": hero.hand.cards, "Loot token": hero.loot}
    lines = [
        f"{day}. {title} at {location(view, hero.location)}",
        f"{tracks}. {attributes(attribute(view, hero, each) for each in ATTRIBUTES)}",
        _task(view, hero),
        f"You hold {listed(counted(len(cards), what) for what, cards in held.items())}",
    ]
    if here := things_at(view, hero.location, in_full=True):
        lines.append(f"Here: {', '.join(here)}")
    lines += _in_force(view, hero)
    return [shorten(line, _WIDTH, placeholder=" ...") for line in lines] + _about_the_foe(view)


def _in_force(view: View, hero: Hero) -> Iterator[str]:
    """What the location and the Weather do, since they change figures without a word."""
    for card in filter(None, [hero.location, view.state.weather]):
        if card in view.state.gloom:
            text = view.content.locations[card].gloom.text
            does = text[:1].lower() + text[1:-1]
        else:
            does = powers(view, card, otherwise="")
        if does:
            yield f"{location(view, card)}: {does}"


def _about_the_foe(view: View) -> list[str]:
    fight = view.state.find(Engagement)
    if not (fight and unless_defeated(view, fight.foe)):
        return []
    figures = figures_of(view, view.state.heroes[view.state.current(Turn).seat], fight.foe)
    why = bonuses(view, figures)
    return wrap(why and f"{name(view, fight.foe)} has {why}", _WIDTH, subsequent_indent="  ")


def ways_out(view: View) -> Iterator[str]:
    hero = own(view)
    if not (hero.saga and hero.location):
        return
    roads = moves(view.content, view.state.layout, hero.location)
    for move in roads:
        if move in view.legal_actions():  # its line says all this
            continue
        way = way_to(view, hero.location, move.to).capitalize()
        yield f"{way} to {location(view, move.to)}: {arrival(view, move.to)}."
    if hero.location != CITY:
        yield f"The Market is at {_how_far(view, CITY)}."
    for card in () if view.options.players > SMALL_PARTY else hero.hand:
        if reward := view.content.rewards.get(card):
            yield f"{reward.name} can be Discovered at {_how_far(view, reward.location)}."


def cards(view: View) -> Iterator[Card]:
    content = view.content
    for each in _bearing_on(view):
        if face := content.sagas.get(card_with(each)) or content.cards.get(each):
            yield face


def _bearing_on(view: View) -> Iterator[str]:
    """A large party's table leaves room only for what the question is about."""
    hero, state = own(view), view.state
    yield from (*opposing_cards(view, facing(view, hero)), str(view.about), *state.revealed)
    if view.decision and view.decision.kind == "action":
        yield from (*state.encounters_at(hero.location), *state.plots_at(hero.location))
    if view.options.players > SMALL_PARTY:
        return
    for option in view.legal_actions():
        yield from () if type(option) is a.Move else map(str, astuple(option))
    yield from (state.weather, *hero.cards, *hero.loot, hero.location, *hero.hand)
    if hero.saga:
        yield finale_of(view, hero).id if hero.chapter == FINALE else hero.saga
    for ancient in state.ancients:
        yield from (ancient.card, ancient.abilities, *ancient.plots)


def typed(view: View) -> Mapping[str, Mapping[str, Action]]:
    options, groups = view.legal_actions(), dict[str, dict[str, Action]]()
    for option in options if len(options) > _MOST_LISTED else ():
        match option:
            case a.Sell(card):
                groups.setdefault("To sell for half its value, type", {})[f"sell-{card}"] = option
            case a.Give(what):
                groups.setdefault("To give, type", {})[f"give-{what}"] = option
            case a.Take(what):
                groups.setdefault("To ask for, type", {})[f"take-{what}"] = option
    return groups
