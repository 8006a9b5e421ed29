"""A line for each option: what it does, what it costs and where it leads."""

from typing import Any, Final

from tabletop_engine.core import PASS, Add, Agree, Pick, Refuse, a_or_an, counted, listed

from ... import actions as a
from ...aliases import View
from ...cards import ATTRIBUTES, CITY
from ...cards.wording import term
from ...queries.reach import modified_value
from ...queries.table import (
    best_dice,
    can_evade_unrolled,
    chapter_cost,
    dice_for,
    distance,
    finale_of,
    foe_sneak,
    successes_needed,
)
from ...rules.exploring import deck_at
from ...rules.tracks import ANY
from ...rules.trading import GOLD, RUMOUR
from ...state import FINALE, Engagement, Purpose, Roll
from ...vocabulary.reading import offered_choices
from .names import (
    attributes,
    counting,
    deed,
    dice,
    encounter,
    fits,
    foe,
    keywords,
    location,
    name,
    own,
    powers,
    successes,
    things_at,
    way_to,
    who,
)

_PASSING: Final = {
    "after_action": "end your turn",
    "window": "go on without",
    "after_roll": "accept the roll",
    "team_fate": "leave the roll as it is",
    "escape": "fight another round",
    "trophy": "leave the Trophy",
    "market": "leave the Market",
    "purchase": "buy nothing, since you can afford none",
    "keyword": "go on, since no card is left that meets it",
    "offer": "add nothing more",
    "stay_hidden": "stay Hidden",
}


def explain(view: View, action: Any) -> str:
    assert view.decision is not None
    kind = view.decision.kind
    if action is PASS:
        is_amount = kind in ("x", "share_gold")
        return f"settle on {view.about.amount} gold" if is_amount else _PASSING.get(kind, "go on")
    if isinstance(action, Pick):
        return _pick(view, kind, action.name)
    return _action(view, action) or _deed(view, action) or _with_cards(view, kind, action)


def _test(view: View, tested: str, against: str, purpose: Purpose, needed: int) -> str:
    hero = own(view)
    pool, left = best_dice(view, hero, tested, against, purpose), needed - hero.successes(against)
    takes_several = left > pool and purpose in ("confront", "finale")
    return f"{dice(pool)} for {successes(max(0, left))}{', over several tries' * takes_several}"


def arrival(view: View, place: str) -> str:
    """What a Move there meets."""
    deck = "" if view.state.encounters_at(place) else deck_at(view, place)
    found = [deck and f"draw {a_or_an(term(deck))} card", *things_at(view, place, in_full=False)]
    return ", ".join(filter(None, [*found, "the Market" * (place == CITY)])) or "nothing"


def _action(view: View, action: Any) -> str:
    hero, content = own(view), view.content
    match action:
        case a.Move(to):
            way = way_to(view, hero.location, to)
            return f"move {way} to {location(view, to)}: {arrival(view, to)}"
        case a.Search():
            return f"search: draw {a_or_an(term(deck_at(view, hero.location)))} card here"
        case a.Hide():
            return "hide: you may evade or surprise an Enemy, but make no Deeds"
        case a.Confront(card, tested):
            test = _test(view, tested, card, "confront", successes_needed(view, hero, card, tested))
            may_anger = "stranger" in content.keywords[card] and not hero.successes(card)
            test += "; 0 angers" * may_anger
            return f"confront {name(view, card)} with {term(tested)}: {test}"
        case a.Provoke(card):
            why = counting(view, hero, card)
            return f"provoke {name(view, card)} into battle ({foe(view, card)}){why}"
        case a.Clear(""):
            return "clear 1 obstacle here, and draw a Loot token"
        case a.Clear(plot):
            return f"clear the Plot {name(view, plot)}: {content.plots[plot].to_defeat.text}"
        case a.Rest():
            healed = min(hero.max_hp - hero.hp, modified_value(view, hero, "rest_healing", 1))
            return f"rest: heal {healed} HP"
        case a.LongRest():
            return f"rest all Day: spend all your AP to heal {hero.max_hp - hero.hp} HP"
        case a.Discover(card):
            return f"discover {name(view, card)}: {powers(view, card)}"
        case a.Market():
            return "visit the Market, to heal, buy or sell"
        case a.Regale() if hero.chapter == FINALE:
            finale = finale_of(view, hero)
            test = _test(view, finale.attribute, finale.id, "finale", finale.value)
            return f"regale your Finale with {term(finale.attribute)}: {test}"
        case a.Regale():
            cost = f"{chapter_cost(view, hero)} gold and its keywords"
            return f"regale chapter {hero.chapter} for {cost}: +1 health and a skill"
        case a.Camp():
            return f"make Camp, which ends your Day{_night_here(view)}"
    return ""


def _night_here(view: View) -> str:
    hero = own(view)
    if hero.location not in view.state.gloom:
        return ""
    loss = modified_value(
        view, hero, "gloom_loss", view.content.locations[hero.location].gloom.loss
    )
    return f". The gloom here will cost {loss} HP" if loss else ""


def _deed(view: View, action: Any) -> str:
    """Deeds, and the choices of an engagement."""
    hero, fight = own(view), view.state.find(Engagement)
    match action:
        case a.Use(card):
            ability = view.content.uses[action][1]
            cost = " as an Action" * (ability.when == "action")
            return f"use {name(view, card)}{cost}: {deed(ability)}"
        case a.Unhide():
            return "come out of hiding, for free"
        case a.Overcome(card):
            return f"overcome {name(view, card)} by its Weakness, for free"
        case a.Assault(card):
            plots = sum(view.content.plots[plot].ancient == card for plot in view.state.plots)
            helpers = f" and {counted(plots, 'Plot')}" * bool(plots)
            foes = f"the {name(view, card)} ({foe(view, card)}){helpers}"
            return f"assault {foes}, to the death{counting(view, hero, card)}"
        case a.Exchange(seat):
            return f"offer an exchange to {who(view, seat)}"
        case a.Team(seat):
            return f"invite {who(view, seat)} to join your Team"
        case a.Fate("token"):
            return f"call on Fate for 1 more success: spend 1 of your {counted(hero.fate, 'token')}"
        case a.Fate():
            return "call on Fate for 1 more success: discard a rumour"
        case a.Resolve(card):
            return f"let {name(view, card)} take effect now"
        case a.Engage(card):
            return f"engage {encounter(view, card)}"
        case a.SurpriseAttack():
            return "make a Surprise Attack, for 1 more die in the first round"
        case a.Evade() if fight and can_evade_unrolled(view, hero, fight.foe):
            return "evade without a roll"
        case a.Evade() | a.RollToEvade() if fight:
            test = _test(view, "sneak", fight.foe, "evade", foe_sneak(view, hero, fight.foe))
            return f"evade with Sneak: {test}, or it has Surprise"
        case a.Escape():
            return "escape to the nearest location with no Enemy, and make Camp there"
        case a.Spend(ap):
            return "an ordinary AP" if ap == ANY else f"an AP that is only good to {term(ap)}"
        case a.PickSeat(seat):
            return who(view, seat)
        case Add(step):
            return f"add {step}, to make {view.about.amount + step} gold"
        case Agree() | Refuse():
            is_team = view.decision is not None and view.decision.kind == "team"
            yes, no = ("join the Team", "stay out") if is_team else ("agree to it", "refuse it")
            return yes if action is Agree() else no
    return ""


def _with_cards(view: View, kind: str, action: Any) -> str:
    content, hero = view.content, own(view)
    match action:
        case a.TakeGold():
            instead = " in its place" * (kind == "new_asset")
            return f"take {content.cards[view.about].gold} gold{instead}"
        case a.DrawLoot():
            return "draw a Loot token: gold, something to use once, or a mishap"
        case a.DrawReward():
            deck = content.encounter_cards[view.about].reward_icon
            return f"draw {a_or_an(term(deck))} as a rumour{fits(view, [deck])}"
        case a.Keep(card):
            return _keep(view, kind, card)
        case a.Discard(card) if card in hero.loot:
            return f"discard the Loot {name(view, card)}: {powers(view, card)}"
        case a.Discard(card):
            note = fits(view, content.keywords[card]) or f" ({keywords(view, card)})"
            return f"discard the rumour {name(view, card)}{note}"
        case a.Sacrifice(card) if kind == "keyword":
            return (
                f"sacrifice {name(view, card)} to meet it, and gain {content.cards[card].gold} gold"
            )
        case a.Sacrifice(card):
            return f"sacrifice {name(view, card)}: {powers(view, card)}"
        case a.Learn(skill):
            return f"{name(view, skill)}: {powers(view, skill)}"
        case a.Heal(seat):
            return f"pay 1 gold to heal 1 HP of {who(view, seat)}"
        case a.Purchase(deck):
            drawn = f"{content.numbers.cards_on_sale} from the {term(deck)} deck"
            return f"draw {drawn}, and buy one{fits(view, [deck])}"
        case a.Buy(card):
            return f"{name(view, card)} for {content.cards[card].gold} gold: {powers(view, card)}"
        case a.Sell(card):
            what = f"the {'asset' if card in hero.assets else 'rumour'} {name(view, card)}"
            gold, note = content.cards[card].gold // 2, fits(view, content.keywords[card])
            return f"sell {what} for {gold} gold{note}"
        case a.Give(what) | a.Take(what):
            thing = {GOLD: "1 gold", RUMOUR: "a secret rumour"}.get(what) or name(view, what)
            return f"{'give' if isinstance(action, a.Give) else 'ask for'} {thing}"
    return ""


def _keep(view: View, kind: str, card: str) -> str:
    match kind:
        case "keyword":
            return f"meet it with {name(view, card)}, which stays in play"
        case "rumour_step":
            note = fits(view, view.content.keywords[card]) or f" ({keywords(view, card)})"
            return f"keep {name(view, card)} as a rumour{note}"
        case "starting_rumour":
            place = view.content.rewards[card].location
            far = counted(distance(view, CITY, place), "Move")
            return f"{name(view, card)}, at {name(view, place)} ({far}): {powers(view, card)}"
    return f"put {name(view, card)} into play: {powers(view, card)}"


def _pick(view: View, kind: str, picked: str) -> str:
    content, hero = view.content, own(view)
    match kind:
        case "race":
            race = content.races[picked]
            figures = attributes(map(race.value, ATTRIBUTES))
            text = f"{race.health} HP, {race.gold} gold; {powers(view, picked)}"
            return f"{race.name}: {figures}, {text}"
        case "class":
            skills = listed(map(term, content.classes[picked].skill_types))
            return f"{name(view, picked)}, with {skills} skills: {powers(view, picked)}"
        case "starting_deck":
            return f"draw 2 from the {term(picked)} deck, and keep 1{fits(view, [picked])}"
        case "attribute" if (
            (roll := view.state.find(Roll)) and not roll.dice and roll.against == view.about
        ):
            return (
                f"{term(picked)}: {dice(dice_for(view, hero, picked, roll.against, roll.purpose))}"
            )
        case "attribute":
            return f"count it as defeated with {term(picked)}, for its Trophy"
        case "destination":
            things = ", ".join(things_at(view, picked, in_full=False)) or "nothing is there"
            return f"{location(view, picked)} ({content.locations[picked].terrain}): {things}"
        case "choice" if option := offered_choices(view).get(picked):
            is_alike = sum(e.text == option.text for e in offered_choices(view).values()) > 1
            return f"{term(picked)}: {option.text}" if is_alike else option.text
        case "card" if view.about in ("veil", "unveil"):
            return f"{view.about} {name(view, picked)}: {powers(view, picked)}"
    return name(view, picked)
