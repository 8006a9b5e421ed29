"""What options must pass."""

from collections.abc import Iterator

from tabletop_engine.core import unknown_names

from ..cards import TIERS, Content
from ..options import Options
from ..queries.scoring import campaign_sets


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
