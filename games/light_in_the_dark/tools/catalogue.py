"""Every action that can be legal with some content."""

from collections.abc import Iterator

from tabletop_engine.core import MAX_NUMBER, Action

from .. import actions as a
from ..cards import SIDES, STATS, Content
from ..options import Options


def all_actions(content: Content, options: Options) -> Iterator[Action]:
    yield from (a.Explore(), a.TakeHerb(), a.TakeItem(), a.EndMove(), a.EndPhase(), a.Escape())
    yield from map(a.ChooseHero, content.heroes)
    yield from map(a.ChooseQuest, content.quests)
    yield from map(a.Raise, STATS)
    yield from map(a.Lower, STATS)
    yield from map(a.Discard, content.items)
    yield from (a.Use(item.id, o.word) for item in content.items.values() for o in item.options)
    yield from (a.PlaceCard(side, card) for card in content.terrain for side in SIDES)
    yield from (a.Heal(space) for space, icon in content.icons.items() if icon == "village")
    for verb in (a.Step, a.JumpOver, a.MoveTo, a.Fight, a.Activate):
        yield from map(verb, content.icons)
    for item in content.items.values():
        for option in item.options:
            yield from (a.Use(item.id, word) for word in option.parts(lambda stat: MAX_NUMBER))
    most = max((item.uses for item in content.items.values() if item.copies > 1), default=0)
    yield from map(a.Copy, range(1, most + 1) if most > 1 else ())
