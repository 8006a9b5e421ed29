"""Monster, Encounter and Boss cards."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Annotated, Literal

from attrs import Factory, frozen

from tabletop_engine.core import (
    Card,
    Count,
    Described,
    Magnitude,
    Range,
    Ref,
    counted,
    listed,
    paragraph,
)

from .terms import POSSESSED_CHEST, Amount, Bonus, Do, MonsterId, MonsterKeyword, Reward, no_bonus
from .words import changes, having, named, names, provided, scores, so_many, steps, when


@frozen
class Strike(Described):
    attacks: Magnitude
    to_hit: Magnitude
    damage: Amount
    on_wound: Do = ()

    @property
    def text(self) -> str:
        blows = f"{counted(self.attacks, 'attack')} at {self.to_hit}+ for {self.damage} Damage"
        return blows + having(", and when it Wounds an Accursed", "that Accursed", self.on_wound)


@frozen
class Special(Described):
    """What a Monster does in place of attacking, under these Darkness Rolls."""

    id: str
    darkness: tuple[Magnitude, ...]
    reach: Literal["sight", "adjacent", "self"]
    do: Do

    @property
    def text(self) -> str:
        whom = {"sight": "an Accursed in sight", "adjacent": "an adjacent Accursed"}
        rolls, target = listed(map(str, self.darkness), "or"), whom.get(self.reach, "itself")
        return (
            f"on a Darkness Roll of {rolls} it uses {named(self.id)} on {target}: {steps(self.do)}"
        )


@frozen
class MonsterLevel(Described):
    strength: Magnitude
    endurance: Magnitude
    perception: Magnitude
    health: Magnitude
    souls: Count
    perks: Annotated[int, Range(0, 6)] = 0

    @property
    def text(self) -> str:
        printed = ("strength", "endurance", "perception", "health", "souls", "perks")
        return scores({n: getattr(self, n) for n in printed if n != "perks" or self.perks})


def _loot(rewards: Iterable[Reward]) -> str:
    return listed(counted(n, f"{named(deck)} card") for deck, n in Counter(rewards).items())


@frozen(kw_only=True)
class MonsterCard(Card):
    initiative: Magnitude
    movement: Magnitude
    miniatures: Count
    behaviour: Literal["melee", "ranged"] = "melee"
    keywords: tuple[MonsterKeyword, ...] = ()
    spawns: Literal["normally", "far_off", "at_the_heart"] = "normally"
    melee: Strike
    ranged: Strike | None = None
    specials: tuple[Special, ...] = ()
    bonus: Bonus = Factory(no_bonus)
    on_death: Do = ()
    """Acts on each adjacent Accursed."""
    each_round: Do = ()
    """Acts on the Monster, in the Events stage."""
    rewards: tuple[Reward, ...] = ()
    perks: tuple[Annotated[str, Ref("perks")], ...]
    levels: tuple[MonsterLevel, ...]

    @property
    def text(self) -> str:
        rows = (f"at Level {n} it has {row.text}" for n, row in enumerate(self.levels, 1))
        return paragraph(self._rules, f"its Perks are {names(self.perks)}", *rows)

    def text_at(self, level: int) -> str:
        """What bears on a fight with Monsters of this Level."""
        return paragraph(self._rules, f"it has {self.at_level(level).text}")

    @property
    def _rules(self) -> str:
        spawns = {"far_off": "as far off as it can", "at_the_heart": "beside the Cursed Heart"}
        return paragraph(
            f"a {named(self.behaviour)} Monster with Initiative {self.initiative}, "
            f"Movement {self.movement} and {counted(self.miniatures, 'miniature')}",
            provided(self.keywords, f"it is marked {names(self.keywords)}"),
            provided(self.spawns in spawns, f"it spawns {spawns.get(self.spawns)}"),
            provided(self.bonus, f"it has {changes(self.bonus)}"),
            f"in Melee it makes {self.melee.text}",
            f"at range it makes {self.ranged.text}" if self.ranged else "",
            *(each.text for each in self.specials),
            when("for itself each Round", self.each_round),
            having("when it dies", "each adjacent Accursed", self.on_death),
            provided(self.rewards, f"it drops {_loot(self.rewards)}"),
        )

    @property
    def in_the_box(self) -> int:
        """The Possessed Chest comes in an expansion."""
        return int(self.id != POSSESSED_CHEST)

    def at_level(self, level: int) -> MonsterLevel:
        """Its last row serves for every higher level."""
        return self.levels[min(level, len(self.levels)) - 1]


@frozen(kw_only=True)
class Encounter(Card):
    line_ups: tuple[Mapping[MonsterId, Amount], ...]
    """For one to four Accursed."""
    rewards: tuple[Reward, ...]

    @property
    def text(self) -> str:
        packs = (listed(so_many(n, m) for m, n in each.items()) for each in self.line_ups)
        return paragraph(
            *(
                f"{n} Accursed {'meets' if n == 1 else 'meet'} {pack or 'nothing'}"
                for n, pack in enumerate(packs, 1)
            ),
            f"the reward is {_loot(self.rewards) or 'nothing'}",
        )
