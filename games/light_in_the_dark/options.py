"""The keywords of `new_game`: the variants, and set-up choices made in advance."""

from collections.abc import Iterator

from attrs import frozen

from tabletop_engine.core import GameOptions, unknown_names

from .cards import TIERS, Content
from .queries.scoring import campaign_sets


@frozen(kw_only=True)
class Options(GameOptions):
    players: int = 1
    """It is a solo game."""
    hero: str = ""
    """By default the Hero is the first decision."""
    quests: tuple[str, ...] = ()
    """A Starting, a Middle and an End Quest: Choose your Destiny, settled in advance."""
    choose_your_destiny: bool = False
    """The player picks the three Quests."""
    campaign: bool = False
    """A game at each difficulty in turn. It replaces Choose your Destiny."""


def check_options(content: Content, options: Options) -> Iterator[str]:
    if options.players != 1:
        yield f"players must be 1, not {options.players}: it is a solo game."
    yield from unknown_names("hero", filter(None, [options.hero]), content.heroes)
    if options.quests and len(options.quests) != len(TIERS):
        yield "quests must name a Starting, a Middle and an End Quest, in that order."
    for quest, (tier, pile) in zip(options.quests, content.piles.items(), strict=False):
        yield from unknown_names(f"{tier.title()} Quest", [quest], pile)
    if options.campaign:
        if options.quests:
            yield "A campaign sets its own Quests: leave out quests, or campaign."
        for played, difficulty in enumerate(content.ladder):
            if not campaign_sets(content, played):
                yield f"A campaign needs three Quests that make a {difficulty.name} game."
