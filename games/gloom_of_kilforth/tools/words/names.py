"""The phrases that prompts, options and news share."""

from collections.abc import Iterable

from tabletop_engine.core import HIDDEN, compass_point, counted, describe, listed

from ...aliases import View
from ...cards import ATTRIBUTES, CardAbility, card_with
from ...cards.wording import modifier_text, term
from ...queries.geometry import SIDE, adjacent
from ...queries.table import (
    chapter_keywords,
    is_enemy,
    successes_needed,
)
from ...state import Bundle, Hero
from .bonuses import Bonus, Figures, figures_of


def name(view: View, card: str) -> str:
    """Copies of a card are numbered from the second on."""
    if card == HIDDEN:
        return "an unseen card"
    card = card_with(card)
    face, number = (
        view.content.cards.get(card) or view.content.sagas.get(card),
        card.partition("#")[2],
    )
    return f"{face.name} {number}".rstrip() if face else term(card)


def names(view: View, cards: Iterable[str]) -> str:
    return ", ".join(name(view, card) for card in cards)


def who(view: View, seat: int) -> str:
    hero_class = view.state.heroes[seat].hero_class
    return f"the {name(view, hero_class)}" if hero_class else f"seat {seat}"


def own(view: View) -> Hero:
    return view.state.heroes[view.seat]


def dice(count: int) -> str:
    return counted(count, "die", "dice")


def successes(count: int) -> str:
    return counted(count, "success", "successes")


def deed(ability: CardAbility) -> str:
    """What it costs and does, without its moment."""
    costs, do = listed(map(describe, ability.costs)), ", then ".join(map(describe, ability.do))
    return " to ".join(filter(None, (costs, do))) or "do nothing"


def powers(view: View, card: str, otherwise: str = "no effect") -> str:
    """What a card does in play, in short."""
    face, study = view.content.cards[card], view.content.spell_minimums.get(card)
    parts = [", ".join(f"{term(attribute)} {add:+}" for attribute, add in face.bonus.items())]
    parts += [modifier_text(modifier) for modifier in face.modifiers]
    parts += [f"{term(swap.use)} for {term(swap.test)} Tests" for swap in face.swaps]
    for ability in face.abilities:
        is_plain = ability.when == "any_time" and not (ability.conditions or ability.limit)
        text = deed(ability) if is_plain else ability.text.removeprefix("As a Deed, ")[:-1]
        parts.append(text[:1].lower() + text[1:].replace("you may ", ""))
    return "; ".join(filter(None, [*parts, f"needs Study {study}" * bool(study)])) or otherwise


def keywords(view: View, card: str) -> str:
    return ", ".join(map(term, sorted(view.content.keywords[card])))


def fits(view: View, words: Iterable[str]) -> str:
    """Which of these keywords this chapter or the next asks for, as a note to end a line with."""
    hero, words = own(view), {*words}
    for ahead, chapter in enumerate(("this chapter", "next chapter") if hero.saga else ()):
        if met := [w for w in chapter_keywords(view, hero, hero.chapter + ahead) if w in words]:
            return f" ({listed(map(term, met), 'or')}: {chapter})"
    return ""


def attributes(values: Iterable[int]) -> str:
    return ", ".join(f"{term(a)} {value}" for a, value in zip(ATTRIBUTES, values, strict=True))


def bonuses(view: View, figures: Figures) -> str:
    """Such as "Fight +1 from Wreckers"."""
    return ", ".join(_bonus(view, each) for each in figures.bonuses)


def _bonus(view: View, bonus: Bonus) -> str:
    figure, source = "Fight" if bonus.value == "foe_dice" else "HP", name(view, bonus.source)
    change = f"{bonus.amount:+} from" if bonus.amount else "changed by"
    return f"{figure} {change} {source}" + f" for {term(bonus.per)} cards on the map" * bool(
        bonus.per
    )


def foe(view: View, card: str) -> str:
    figures, ancient = figures_of(view, own(view), card), view.state.ancient(card)
    left = f"{max(0, figures.health - ancient.damage)} of " if ancient and ancient.damage else ""
    return f"Fight {figures.dice}, {left}{figures.health} HP"


def counting(view: View, hero: Hero, card: str) -> str:
    """A sentence to follow a foe's figures, if they are not those on its card."""
    why = bonuses(view, figures_of(view, hero, card))
    return why and f". That counts {why}"


def encounter(view: View, card: str) -> str:
    hero, face = own(view), view.content.encounter_cards[card]
    if is_enemy(view, hero, card):
        return f"{name(view, card)} (Enemy: {foe(view, card)})"
    tests = (f"{term(test)} {successes_needed(view, hero, card, test)}" for test in face.tests)
    return f"{name(view, card)} ({term(face.kind)}: {listed(tests, 'or')})"


def things_at(view: View, place: str, *, in_full: bool) -> list[str]:
    state, hero = view.state, own(view)
    found = [f"the {name(view, each.card)}" for each in state.ancients if each.location == place]
    for card in state.encounters_at(place):
        kind = "enemy" if is_enemy(view, hero, card) else view.content.encounter_cards[card].kind
        found.append(encounter(view, card) if in_full else f"{name(view, card)} ({term(kind)})")
    found += [
        f"{name(view, plot)} (Plot)" if in_full else "a Plot" for plot in state.plots_at(place)
    ]
    if place in state.obstacles:
        found.append(counted(state.obstacles[place], "obstacle"))
    return found + [
        who(view, h.seat) for h in state.heroes if h.location == place and h is not hero
    ]


def location(view: View, place: str) -> str:
    return name(view, place) + " in gloom" * (place in view.state.gloom)


def bearing(view: View, start: str, end: str) -> str:
    """Such as "north". The map's first row is its northmost."""
    (row, column), (to_row, to_column) = (
        divmod(view.state.layout.index(p), SIDE) for p in (start, end)
    )
    return compass_point(to_column - column, to_row - row)


def way_to(view: View, start: str, end: str) -> str:
    is_beside = end in adjacent(view.state.layout, start)
    return bearing(view, start, end) if is_beside else f"by {view.content.locations[end].shortcut}"


def bundle(view: View, side: Bundle) -> str:
    cards = [name(view, card) for card in (*side.things, *side.rumours)]
    return listed([f"{side.gold} gold" * bool(side.gold), *cards]) or "nothing"
