"""Putting one card where it may soon take effect, for steering. The first seat meets it."""

from tabletop_engine.core import EVERYONE, Chooser, find_all

from ..aliases import Table
from ..cards import (
    CITY,
    NIGHT,
    REWARD_ICONS,
    CardAbility,
    Clause,
    Encounter,
    Location,
    Loot,
    NightCard,
    Plot,
    Reward,
    RulesCard,
    Skill,
    plot_deck,
)
from ..queries.geometry import adjacent
from ..queries.table import cards_out, chapter_cost, chapter_keywords, finale_of
from ..state import COMPLETE, FINALE, Ancient, Hero
from .identity import take_over

_IN_BATTLE = ("engagement", "battle_start", "round_start", "hp_lost", "hero_defeated")
_IN_A_TEST = ("before_roll", "after_roll", "tested", "victory")
_AT_NIGHT = ("night", "gloom_falls")


def stage(table: Table, card: str, choose: Chooser) -> str | None:
    """Returns the phase to start at, or `None` if these options have no place for the card."""
    if card not in table.content.cards:  # a saga with no text
        return None
    state, printed = table.state, table.content.cards[card]
    abilities = [*find_all(CardAbility, table.content.sagas.get(card, printed))]
    ability = choose(abilities) if abilities else None
    moment = ability.when if ability else "revealed"
    _take_back(table, card)
    hero = _start_afresh(table, choose)
    if not _bring_in(table, hero, printed, moment, choose):
        return None
    if ability:
        _give_occasion(table, hero, ability, choose)
    if moment == "break_camp":
        return "day"
    if moment in _AT_NIGHT or (moment == "revealed" and card in table.content.nights):
        for each in state.heroes:
            each.camped, each.ap = True, 0
        return "night"
    return "turn"


def _take_back(table: Table, card: str) -> None:
    table.state.encounters.pop(card, None)
    for hero in table.state.heroes:
        if card in hero.hand.cards:
            hero.hand.remove(card)
        for field in ("assets", "skills", "loot"):
            setattr(hero, field, tuple(each for each in getattr(hero, field) if each != card))


def _start_afresh(table: Table, choose: Chooser) -> Hero:
    """The first seat's hero, with gold and no cards, on Day 1 so that no Night card is spent."""
    table.state.day = 1
    hero = table.state.heroes[0]
    hero.hand.items.clear()
    hero.assets, hero.loot, hero.gold = (), (), choose(range(3, 9))
    _go_to(table, hero, choose(table.content.wilds))
    hero.hp = hero.ap = max(1, hero.max_hp - choose((0, 1)))
    return hero


def _go_to(table: Table, hero: Hero, place: str) -> None:
    """With nothing there to get in the way."""
    hero.location = place
    table.state.obstacles.pop(place, None)
    for card in table.state.encounters_at(place):
        del table.state.encounters[card]


def _flip(table: Table, place: str) -> None:
    if place not in table.state.gloom:
        table.state.gloom += (place,)
        table.state.flipped += (place,)


def _reach_chapter(table: Table, hero: Hero, chapter: int) -> None:
    gained = min(chapter, FINALE) - min(hero.chapter, FINALE)
    hero.chapter, hero.max_hp = chapter, hero.max_hp + gained
    hero.hp = hero.ap = max(1, hero.hp + gained)
    hero.skills = tuple(each for each in hero.skills if table.content.skills[each].level < chapter)


def _become(table: Table, hero: Hero, field: str, card: str) -> None:
    """Take a race or a class. Whoever's changes has that race's health, or that class's skills."""
    state, content = table.state, table.content
    take_over(state, hero, field, card)
    for each in state.heroes:
        each.max_hp = content.races[each.race].health + min(each.chapter, FINALE) - 1
        each.hp = each.ap = min(each.hp, each.max_hp)
        own = content.classes[each.hero_class].skill_types
        each.skills = tuple(s for s in each.skills if content.skills[s].skill_type in own)


def _bring_in(table: Table, hero: Hero, card: RulesCard, moment: str, choose: Chooser) -> bool:
    content = table.content
    match card:
        case Location():
            _visit(table, hero, card, moment, choose)
        case Reward():
            _hold_reward(table, hero, card, moment)
        case Loot() if card.is_held and content.numbers.loot_limit:
            hero.loot = (card.id,)
        case Loot():
            table.state.obstacles[hero.location] = 2  # each Clear draws a token
        case Skill():
            return _learn(table, hero, card, moment, choose)
        case Encounter():
            return _meet(table, hero, card, moment, choose)
        case _ if card.id in content.races or card.id in content.classes:
            _become(table, hero, "race" if card.id in content.races else "hero_class", card.id)
        case _ if card.id in content.sagas:
            take_over(table.state, hero, "saga", card.id)
            _reach_chapter(table, hero, choose(range(1, FINALE)))
            _prepare_to_regale(table, hero, choose)
        case _ if card.id in content.finales or card.id in content.totems:
            return _end_saga(table, hero, card.id, choose)
        case _:
            return _face_ancient(table, hero, card, choose)
    return True


def _visit(table: Table, hero: Hero, card: Location, moment: str, choose: Chooser) -> None:
    _go_to(table, hero, card.id)
    if card.gloom.abilities and (not card.abilities or choose((False, True))):
        _flip(table, card.id)
    if moment == "moved":
        _go_to(table, hero, choose(adjacent(table.state.layout, card.id)))


def _hold_reward(table: Table, hero: Hero, card: Reward, moment: str) -> None:
    if card.study:
        races, classes = table.content.races.values(), table.content.classes.values()
        _become(table, hero, "race", max(races, key=lambda race: race.study).id)
        _become(table, hero, "hero_class", max(classes, key=lambda c: c.bonus.get("study", 0)).id)
    if moment == "enters_play":
        _go_to(table, hero, card.location)
        hero.hand.add(card.kind, card.id)
        return
    hero.assets = (card.id,)
    if moment == "leaves_play":
        hero.location = CITY  # where it can be sold


def _learn(table: Table, hero: Hero, skill: Skill, moment: str, choose: Chooser) -> bool:
    classes = [c.id for c in table.content.classes.values() if skill.skill_type in c.skill_types]
    if not classes or not 1 <= skill.level < FINALE:
        return False
    _become(table, hero, "hero_class", choose(classes))
    _reach_chapter(table, hero, skill.level)
    if moment == "enters_play":
        _prepare_to_regale(table, hero, choose)
    else:
        _reach_chapter(table, hero, skill.level + 1)
        hero.skills += (skill.id,)
    return True


def _meet(table: Table, hero: Hero, card: Encounter, moment: str, choose: Chooser) -> bool:
    state, locations = table.state, table.content.locations.values()
    if isinstance(card, NightCard):
        if card.id not in state.decks[NIGHT].cards:  # early gloom has discarded it
            return False
        if card.kind == "weather" and moment != "revealed":
            state.weather = card.id
            return True
        _go_to(table, hero, card.location)
    else:
        _go_to(table, hero, choose([each.id for each in locations if each.terrain == card.terrain]))
    if moment not in ("revealed", "enters_play") and hero.location != CITY:
        state.encounters[card.id] = hero.location
    return True


def _end_saga(table: Table, hero: Hero, card: str, choose: Chooser) -> bool:
    sagas = [saga.id for saga in table.content.sagas.values() if card in (saga.finale, saga.totem)]
    if not sagas:
        return False
    take_over(table.state, hero, "saga", choose(sagas))
    if card in table.content.totems:
        _reach_chapter(table, hero, COMPLETE)
        hero.assets = (card,)
    else:
        _reach_chapter(table, hero, FINALE)
        for each in table.state.heroes if table.options.gather_for_finale else [hero]:
            _go_to(table, each, finale_of(table, hero).location)
    return True


def _face_ancient(table: Table, hero: Hero, card: RulesCard, choose: Chooser) -> bool:
    """For an Ancient, an Abilities card or a Plot."""
    state, content, options = table.state, table.content, table.options
    wanted = card.ancient if isinstance(card, Plot) else card.id
    owners = [a for a in content.ancients.values() if wanted in (a.id, a.abilities_card)]
    if options.first_game or not owners:
        return False
    owner = choose(owners)
    if not state.ancient(owner.id):
        if options.ancients:
            return False
        del state.decks[plot_deck(state.ancients[0].card)]
        state.ancients[0] = Ancient(owner.id, owner.abilities_card)
    if isinstance(card, Plot):
        terrain = card.terrain or owner.plot_terrain
        fitting = [p.id for p in content.locations.values() if p.terrain == terrain]
        state.plots[card.id] = choose(fitting)
        _flip(table, state.plots[card.id])
    for each in state.heroes:
        _reach_chapter(table, each, COMPLETE)
    _go_to(table, hero, owner.location)
    return True


def _prepare_to_regale(table: Table, hero: Hero, choose: Chooser) -> None:
    content = table.content
    _reach_chapter(table, hero, min(hero.chapter, FINALE - 1))
    hero.gold += chapter_cost(table, hero)
    for keyword in chapter_keywords(table, hero)[: content.numbers.hand_limit - len(hero.hand)]:
        out = cards_out(table.state)
        cards = [*content.rewards, *_lying_encounters(table)]
        if free := [c for c in cards if keyword in content.keywords[c] and c not in out]:
            card = choose(free)
            seen_by = hero.hand.seen_by if card in content.rewards else EVERYONE
            hero.hand.add(content.deck_of[card], card, seen_by)


def _lying_encounters(table: Table) -> list[str]:
    return [card.id for card in table.content.encounters.values() if card.kind in REWARD_ICONS]


def _give_occasion(table: Table, hero: Hero, ability: CardAbility, choose: Chooser) -> None:
    """What a hero's ability needs around it: a chapter, a foe, a Test or something to remove."""
    state, content, here = table.state, table.content, hero.location
    if ability.when == "chapter":
        _prepare_to_regale(table, hero, choose)
    at_goal = hero.chapter == FINALE and here == finale_of(table, hero).location
    at_ancient = any(content.ancients[each.card].location == here for each in state.ancients)
    if here == CITY or at_goal or (at_ancient and hero.chapter == COMPLETE):
        return
    named = [each.keyword for each in find_all(Clause, ability) if each.keyword]
    if ability.when in _IN_BATTLE:
        named = ["enemy"]
    elif ability.when in _IN_A_TEST:
        named = named or [*REWARD_ICONS]
    elif ability.when in ("any_time", "action") and choose((False, True)):
        _flip(table, here)
        state.obstacles[here] = 1
    out = cards_out(state)
    free = [card for card in _lying_encounters(table) if card not in out]
    fitting = [card for card in free if content.keywords[card].intersection(named)]
    if fitting and not state.encounters_at(here):
        card = choose(fitting)
        terrain = content.encounters[card].terrain
        if content.locations[here].terrain != terrain and not content.locations[here].abilities:
            places = [each.id for each in content.locations.values() if each.terrain == terrain]
            _go_to(table, hero, choose(places))
        state.encounters[card] = hero.location
