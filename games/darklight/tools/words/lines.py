"""A line for each option: what it does, what it costs and where it leads."""

from typing import Any, Final

from tabletop_engine.core import (
    PASS,
    Add,
    Agree,
    Pick,
    Refuse,
    Square,
    a_or_an,
    compass_point,
    counted,
    listed,
)

from ... import actions as a
from ...aliases import View
from ...bot.campaigning import choices_on
from ...cards import Consumable, Item, Miracle, Power, Skill, Spell
from ...cards.words import all_of, changes, done_by, named, provided, square_name, steps, term
from ...queries.aiming import caught
from ...queries.prices import living_expenses, price_of, sale_value
from ...queries.sheets import halved, values, wounds_left
from ...queries.table import board, monster_called
from ...rules.accursed.items import in_the_way
from ...rules.combat import damage_bonus, kind_of, strike_of, weapons_for
from ...rules.rolls import D3
from ...state import Accursed, Character, Monster
from ..display import held
from ..names import (
    archway_name,
    card_called,
    card_name,
    figure_called,
    figure_name,
    offset_name,
    seat_name,
    tile_name,
)
from .typing_in import (
    harms_only_allies,
    is_on_an_ally,
    is_second_move,
    mover,
    square_of,
    weapon_name,
)

_PASSES: Final = {
    "movement": "end your turn", "attack": "end your turn", "end_of_turn": "end your turn",
    "prepare": "change nothing more", "deal": "propose the trade", "amount": "settle on it",
    "stand": "stay Prone, and lose the turn", "reroll": "keep the die", "cleave": "do not Cleave",
    "defend": "take the hit", "heart": "keep the Heart's Uses", "exchange": "keep your Souls",
    "accursed": "leave the seat empty", "name": "roll for it", "location": "visit none today",
    "activity": "take no more Activities", "shop": "leave the shop",
    "destination": "leave it to chance",
    "dm_quest": "draw one", "dm_card": "draw one", "dm_second_quest": "offer only the first",
    "dm_intervene": "let play go on", "dm_move": "leave it where it is",
    "dm_attack": "make no more attacks with it", "dm_ability": "test the Attribute itself",
    "dm_need": "give no penalty", "dm_contents": "add nothing more",
    "dm_terrain": "add no more terrains", "dm_special": "place no more",
}  # fmt: skip
_YES_OR_NO: Final = {
    "accept_deal": ("accept the trade", "turn the trade down"),
    "deal": ("", "call the trade off"),
    "lockpick": ("discard Lockpicks, for a Loot and a Rare Loot card", "leave it locked"),
    "copy": ("copy it, and put the original back in its deck", "keep the original"),
    "ability_stamina": ("spend 1 Stamina for another die", "keep your Stamina"),
    "dm_secret": ("roll in secret", "roll in the open"),
    "dm_time": ("set the Round's length", "keep the usual length"),
    "dm_length": ("set the Journey's length", "keep the usual length"),
}
_SEATS: Final = {
    "leader": "make {} the Group Leader", "partner": "trade with {}", "loot": "give it to {}",
    "bearer": "give the Cursed Heart to {}",
}  # fmt: skip
_INTERVENTIONS: Final = {
    "event": "place an Event on a tile", "encounter": "spawn an Encounter",
    "marker": "move the Darkness Marker 1 space", "story_hook": "roll a Story Hook in secret",
    "test": "call for a Test", "introduce": "bring in a character who is not hostile",
    "move": "move a character who is not hostile", "provoke": "turn a character hostile",
    "calm": "make a provoked character peaceful again",
}  # fmt: skip
_PLANS: Final = {
    "quest": "go straight on to a random Quest",
    "journey": "travel to a Settlement, to rest, shop and gain Levels",
    "settlement_quest": "take a Quest for the last Settlement, which bears on your Reputation",
}
_CLAIMS: Final = {
    "need": "declare Need, which comes before any Greed",
    "greed": "declare Greed, which counts if nobody declares Need",
    "pass": "make no claim",
}


def explain(view: View, option: Any) -> str:
    assert view.decision is not None
    kind = view.decision.kind
    if option is PASS:
        return f"pass: {_PASSES.get(kind, 'do nothing')}"
    if isinstance(option, (Agree, Refuse)):
        return _YES_OR_NO.get(kind, ("agree", "refuse"))[isinstance(option, Refuse)]
    if isinstance(option, Pick):
        return _pick(view, kind, option.name)
    if (square := square_of(view, option)) is not None:
        return _on_a_square(view, option, square)
    return (
        _in_a_dungeon(view, kind, option) or _of_cards(view, kind, option) or _travel(view, option)
    )


def standing(view: View, figure: Character) -> str:
    where = f" on {square_name(figure.square)}" * (view.state.place == "quest")
    dead = isinstance(figure, Accursed) and figure.status == "dead"
    health = "dead" if dead else f"{wounds_left(view, figure)} Health"
    return f"{figure_name(view, figure.id)}{where} ({health})"


def _near(view: View, square: Square) -> str:
    me, ground, state = mover(view), board(view), view.state
    if isinstance(me, Monster):
        near = [each.id for each in state.living if each.square in ground.beside[square, me.size]]
    else:
        near = [m.id for m in state.dungeon.monsters if square in ground.beside[m.square, m.size]]
    if near:
        return f", by {figure_name(view, near[0]) if len(near) == 1 else f'{len(near)} foes'}"
    return ", by a Door" * (square in ground.handles)


def _on_a_square(view: View, option: Any, square: Square) -> str:
    name, me = square_name(square), mover(view)
    match option:
        case a.Move(dx, dy):
            cost = ", in place of attacking" * is_second_move(view, option)
            return f"go {offset_name((dx, dy))} to {name}{_near(view, square)}{cost}"
        case a.Tumble(dx, dy):
            cost = f"for {view.content.numbers.tumble_cost} Stamina"
            return f"Tumble {compass_point(dx, dy)} to {name}{_near(view, square)}, {cost}"
        case a.Aim(dx, dy):
            power = view.content.powers[view.about.what]
            if power.target != "area" or not isinstance(me, Accursed):
                return f"send it {compass_point(dx, dy)}"
            struck = caught(view, me, power, option)
            allies = [figure_name(view, each.id) for each in struck if isinstance(each, Accursed)]
            foes = len(struck) - len(allies)
            whom = listed([provided(foes, counted(foes, "Monster")), *allies]) or "nobody"
            return f"{name}, {offset_name((dx, dy))}: catch {whom}"
        case a.Attack():
            return _attack(view, me, option)
        case a.Target(id_) if figure := figure_called(view, id_):
            return standing(view, figure)
    return f"the square {name} (choice {option.number + 1})"


def _attack(view: View, me: Character, attack: a.Attack) -> str:
    target = view.state.figure(attack.target)
    assert target is not None
    if isinstance(me, Monster):
        kind, arms, dice = attack.weapon, attack.weapon, [strike_of(view, me, attack.weapon).damage]
    else:
        cards, arms = weapons_for(view, me, attack.weapon), weapon_name(view, attack.weapon)
        kind, dice = kind_of(view, me, cards), [c.damage for c in cards if c.damage] or [D3]
    bonus = damage_bonus(view, me, kind) - values(view, target)["armour"]
    least = max(0, sum(each.least for each in dice) + bonus)
    most = max(0, sum(each.most for each in dice) + bonus)
    verb = "hit your ALLY" if is_on_an_ally(view, attack) else "attack"
    return f"{verb} {standing(view, target)}, {arms}: {least}-{most} Wounds"


def _cost_of(power: Power) -> str:
    match power:
        case Spell(cost=cost):
            own = f"roll {cost}+ on Source"
        case Miracle(cost=cost):
            own = f"{cost} Faith"
        case Skill(stamina=stamina):
            own = f"{stamina} Stamina" if stamina else "free"
        case _:
            own = "free" if isinstance(power, Item) and power.reusable else "used up"
    return ", ".join(filter(None, [own, all_of(power.costs)]))


def _effect_of(power: Power) -> str:
    each = {"characters": "each", "monsters": "each Monster", "demons": "each Demon"}[power.hits]
    area = f"{each} in {power.area}x{power.area}"
    who = {"ally": "an Accursed", "monster": "a Monster", "area": area}.get(power.target)
    effect = done_by(who, power.do) if who else steps(power.do)
    boulder = "send a Boulder rolling, and " * (power.target == "direction")
    return boulder + effect.replace(" plus the user's ", " + ")


def _what_it_is(view: View, id_: str) -> str:
    """A card's name, and the gist of what it does."""
    card = view.content.powers.get(id_) or card_called(view, id_)
    if isinstance(card, (Item, Skill)):
        damage = card.damage if isinstance(card, Item) else None
        parts = [provided(damage, f"{damage} Damage"), changes(card.bonus)]
        parts += [provided(damage and card.range, f"Range {card.range}")]
        parts += [provided(card.do, _effect_of(card))]
        parts += map(term, card.keywords) if isinstance(card, Item) and not any(parts) else ()
        return f"{card.name} ({', '.join(filter(None, parts)) or card.text})"
    if isinstance(card, (Spell, Miracle)):
        return f"{card.name} ({_cost_of(card)}): {_effect_of(card)}"
    if isinstance(card, Consumable) and card.do:
        return f"{card.name} ({_effect_of(card)})"
    return f"{card.name}: {card.text}" if card else named(id_)


def _pick(view: View, kind: str, name: str) -> str:
    content = view.content
    match kind:
        case "accursed":
            sheet = content.accursed[name]
            shown = ("health", "movement", "strength", "endurance", "perception", "mind")
            figures = ", ".join(f"{named(s)} {n}" for s, n in sheet.values.items() if s in shown)
            gifts = ["Spells"] * bool(sheet.spells) + ["Miracles"] * sheet.faithful
            return f"{sheet.name}: {figures}; {', '.join([held(view, sheet.items), *gifts])}"
        case "choice":
            offered = {each.name for each in view.legal_actions() if isinstance(each, Pick)}
            for choice in choices_on(content, view.about.what):
                if offered <= (lines := {each.label: each for each in choice.options}).keys():
                    rule = listed([all_of(lines[name].costs), steps(lines[name].do)])
                    return f"{named(name)}: {rule}"
        case "dm_attack" if monster := monster_called(view, view.about.figure):
            specials = {each.id: each for each in content.monsters[monster.kind].specials}
            return f"use {named(name)}: {steps(specials[name].do)}"
        case "destination":
            place = content.settlements[name]
            return f"a new {place.name}: Level {place.level}, {counted(place.days, 'day')} away"
        case "attribute":
            return f"raise {named(name)} from {values(view, mover(view))[name]}"
        case "spell" | "consumable" | "skill" | "injury" | "chapter":
            return _what_it_is(view, name)
        case "offered_quest":
            return f"{content.quests[name].name}: {all_of(content.quests[name].objective)}"
        case "name":
            return name
    return card_name(view, name)


def _in_a_dungeon(view: View, kind: str, option: Any) -> str:
    state, me = view.state, mover(view)
    roll, uses = state.dungeon.darkness, f"1 of the Heart's {counted(state.dungeon.heart, 'Use')}"
    match option:
        case a.PickSeat(seat):
            return _SEATS.get(kind, "{}").format(seat_name(view, seat))
        case a.GoNext(figure):
            return f"{figure_name(view, figure)} goes next"
        case a.Room(tile):
            return f"tile {tile}, the {tile_name(view, tile)}"
        case a.Explore(number):
            return f"the {archway_name(view, number)}"
        case a.Entrance(doorway):
            return f"join it by its Archway position {doorway + 1}"
        case a.Open(number):
            return f"open the {archway_name(view, number)}"
        case a.Operate(feature):
            return f"operate the {named(feature)}"
        case a.Rest():
            return "rest: refill 1 Stamina in place of your Movement Phase"
        case a.Stand():
            return "stand up, in place of your Movement Phase"
        case a.Escape():
            return "escape by the stairs: leave this Quest, and lose your trophies"
        case a.Cleave(direction):
            return f"Cleave {direction}: a free attack on the next Monster that way"
        case a.Reroll():
            return "re-roll the die, and keep the new result"
        case a.Evade():
            return f"Evade: take {halved(values(view, me)['evasion'])} less Damage, for 1 Stamina"
        case a.Search(what):
            return f"Search the {card_name(view, what)}, in place of attacking"
        case a.Spend(source):
            risk = ": each repeated face raises a Source Burn" * (source > 1)
            return f"roll {counted(source, 'Source die', 'Source dice')}{risk}"
        case a.Heal():
            return f"heal every Accursed by {roll}, for {uses}"
        case a.Resurrect(seat):
            return f"resurrect {seat_name(view, seat)}, healed by {roll}, for {uses}"
        case a.Intervene(how):
            return _INTERVENTIONS[how]
    return ""


def _of_cards(view: View, kind: str, option: Any) -> str:
    me = view.state.party[min(view.seat, len(view.state.party) - 1)]
    match option:
        case a.Use(id_):
            power = view.content.powers[id_]
            warning = " on your ALLIES" * harms_only_allies(view, option)
            return f"use {power.name}{warning} ({_cost_of(power)}): {_effect_of(power)}"
        case a.Equip(item):
            aside = held(view, in_the_way(view, me, item))
            return f"equip {_what_it_is(view, item)}{provided(aside, f', not {aside}')}"
        case a.Unequip(item):
            return f"put away {_what_it_is(view, item)}"
        case a.Discard(card):
            if kind == "meal":
                return f"eat {_what_it_is(view, card)}"
            item_card = view.content.items.get(card)
            weighs = f", which weighs {item_card.weight}" if item_card else ""
            return f"discard {_what_it_is(view, card)}{weighs}"
        case a.Trade():
            return "propose a trade with another Accursed"
        case a.Give(what) | a.Take(what):
            return f"{'offer' if isinstance(option, a.Give) else 'ask for'} {card_name(view, what)}"
        case Add(step):
            return f"add {step}, to make {view.about.amount + step}"
        case a.Declare(claim):
            return _CLAIMS[claim]
        case a.Buy(card):
            return (
                f"for {counted(price_of(view, me, card), 'Crown')}, buy {_what_it_is(view, card)}"
            )
        case a.Sell(item):
            return f"sell {card_name(view, item)} for {counted(sale_value(view, item), 'Crown')}"
    return ""


def _travel(view: View, option: Any) -> str:
    content, campaign = view.content, view.state.campaign
    match option:
        case a.Embark(plan):
            return _PLANS[plan]
        case a.Return(number):
            known = campaign.settlements[number]
            return f"return to {known.name}, {a_or_an(named(known.kind))} (Settlement {number + 1})"
        case a.Lasts(days):
            return f"the Journey lasts {counted(days, 'day')}"
        case a.GoTo(location) | a.Seek(location):
            place, verb = content.locations[location], "visit" if type(option) is a.GoTo else "seek"
            offers = ", ".join(named(each.id) for each in place.activities)
            return f"{verb} the {place.name}: {offers}"
        case a.Perform(id_):
            visit = next(each for each in campaign.visits if each.seat == view.seat)
            activities = content.locations[visit.location].activities
            return next(each.text for each in activities if each.id == id_)
        case a.Exchange():
            return f"sell Souls, for {counted(campaign.soul_rate, 'Crown')} each"
        case a.Remain():
            cost = living_expenses(view, view.state.party[view.seat])
            return f"stay another day, for {counted(cost, 'Crown')} of Living Expenses"
        case a.Leave():
            return "leave the Settlement, and wait outside for the others"
    return ""
