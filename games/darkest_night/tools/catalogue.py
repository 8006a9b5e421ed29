"""Every action that can be legal with some content."""

from collections.abc import Iterable, Iterator
from itertools import product

from tabletop_engine.core import (
    CONSENT_ACTIONS,
    Action,
    Card,
    Modifier,
    Pick,
    find_all,
)

from .. import actions as a
from ..cards import NECROMANCER, RELIC, Content, Target
from ..options import Options
from ..rules.combat import tactic_action
from ..vocabulary.effects.on_heroes import Choose


def _all_targets(content: Content, kind: Target) -> Iterable[str]:
    if kind == "hero_here":
        return content.heroes
    if kind == "deck":
        return ("events", "map", "artifacts", *content.heroes)
    return content.blights if kind.startswith("blight") else content.locations


def _changes_dice(part: object) -> bool:
    return any(modifier.value.endswith("_dice") for modifier in find_all(Modifier, part))


def all_actions(content: Content, options: Options) -> Iterator[Action]:
    locations, blights, heroes = content.locations, content.blights, content.heroes
    powers, items = content.power_cards, (*content.items, *content.artifacts)
    yield from (a.Hide(), a.Search(), a.Pray(), a.Retrieve(), a.Fight(), a.Elude(), a.Bury())
    yield from (a.SpendGrace(), a.Perish(), *CONSENT_ACTIONS, a.NoLegalCard())
    yield from map(a.GoNext, range(options.hero_seats))
    yield from map(a.Concede, ("", "fight", "elude"))
    yield from map(a.Assign, (1, 2))
    yield from map(a.KeepDie, range(1, 7))
    yield from map(a.Attack, (NECROMANCER, *blights))
    yield from map(a.Shift, blights)
    yield from map(a.Learn, content.powers)
    yield from map(a.Exhaust, powers)
    yield from map(a.PlayCard, content.map_cards)
    yield from map(a.Keep, (*content.events, *content.items, *content.finds, *blights))
    yield from (verb(location) for verb in (a.Travel, a.Move) for location in locations)
    yield from (verb(hero) for verb in (a.ChooseHero, a.Pursue) for hero in heroes)
    yield from (a.Destroy(*pair) for pair in product(blights, locations))
    yield from (verb(item) for verb in (a.Store, a.Take) for item in items)
    yield from (verb(*pair) for verb in (a.Give, a.Take) for pair in product(items, heroes))
    yield from map(a.Resolve, ("win", "failure", "attack", "prayer", "refresh", NECROMANCER, RELIC))
    yield from (a.Resolve(*pair) for pair in product(("destroy", "defense"), blights))
    yield from (Pick(each.label) for choice in find_all(Choose, content) for each in choice.options)
    for card, power in powers.items():
        yield from (tactic_action(card, tactic, power.tactics) for tactic in power.tactics)
        if any(tactic.after for tactic in power.tactics):
            yield a.Resolve(card)
        if power.family:
            yield a.Activate(card)
        if _changes_dice(power.modifiers):
            yield a.Forgo(card)
    for record in find_all(Card, content):
        values = [modifier.value for modifier in find_all(Modifier, record)]
        if any(v.startswith("waive") or v in ("grace_for_secrecy", "intercession") for v in values):
            yield a.Use(record.id)
    for _, card, ability in content.all_abilities():
        if not ability.is_chosen:
            yield a.Resolve(card)
        elif ability.target:
            yield from (a.Use(card, target) for target in _all_targets(content, ability.target))
        else:
            yield a.Use(card, ability.label)
    # Dice that a bonus grants or shares can be forgone too. Last, so that no other id moves.
    yield from (a.Forgo(c) for c, p in powers.items() if p.kind == "bonus" and _changes_dice(p))
    yield a.Resolve("hide")
