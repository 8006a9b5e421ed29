"""Every action that can be legal with some content."""

from collections.abc import Iterator

from tabletop_engine.core import (
    ADD_ACTIONS,
    CONSENT_ACTIONS,
    Action,
    Pick,
    find_all,
)

from .. import actions as a
from ..cards import ACTION_TYPES, ATTRIBUTES, REWARD_TYPES, Content, card_with
from ..options import Options
from ..rules.tracks import ANY
from ..rules.trading import GOLD, RUMOUR
from ..vocabulary.effects.flow import Choose


def all_actions(content: Content, options: Options) -> Iterator[Action]:
    yield from (a.Clear(), a.Search(), a.Hide(), a.Rest(), a.LongRest(), a.Market(), a.Regale())
    yield from (a.Camp(), a.Unhide(), a.SurpriseAttack(), a.Evade(), a.Escape())
    yield from (*CONSENT_ACTIONS, a.TakeGold(), a.DrawLoot(), a.DrawReward(), *ADD_ACTIONS)
    yield from (a.Fate("token"), a.Fate("rumour"), a.Give(RUMOUR))
    for verb in (a.Exchange, a.Team, a.PickSeat, a.Heal):
        yield from map(verb, range(options.players))
    yield from map(a.Spend, (ANY, *ACTION_TYPES))
    yield from map(a.Purchase, REWARD_TYPES)
    yield from map(a.Move, content.locations)
    yield from map(a.Clear, content.plots)
    yield from map(a.Assault, content.ancients)
    yield from map(a.Learn, content.skills)
    yield from (verb(card) for verb in (a.Discover, a.Buy) for card in content.rewards)
    for card in content.encounter_cards.values():
        yield from (a.Confront(card.id, attribute) for attribute in card.tests)
        if card.kind == "stranger":
            yield a.Provoke(card.id)
        if card.kind in ("enemy", "stranger"):
            yield a.Engage(card.id)
        if card.weakness:
            yield a.Overcome(card.id)
    assets = (*content.rewards, *content.totems)
    rumours = (*content.rewards, *content.encounter_cards, *content.plots)
    yield from map(a.Sacrifice, assets)
    yield from map(a.Keep, (*assets, *content.encounter_cards))
    yield from map(a.Sell, (*rumours, *content.totems))
    yield from map(a.Discard, (*rumours, *content.loot))
    yield from (verb(what) for verb in (a.Give, a.Take) for what in (GOLD, *rumours, *content.loot))
    labels = [each.label for choice in find_all(Choose, content) for each in choice.options]
    pickable = (
        *ATTRIBUTES, *REWARD_TYPES, *content.locations, *content.races, *content.classes,
        *content.skills, *assets, *content.encounter_cards, *content.ancients, *labels,
    )  # fmt: skip
    yield from map(Pick, pickable)
    yield from content.uses
    for source, face in content.faces():
        if not all(ability.is_chosen for ability in face.abilities):
            yield a.Resolve(card_with(source))
    if options.auto_evade:
        yield a.RollToEvade()
