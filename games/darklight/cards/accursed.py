"""Dashboards, and the cards and charts that an Accursed has or suffers."""

from collections.abc import Iterable
from typing import Annotated, Final, Literal

from attrs import Factory, frozen

from tabletop_engine.core import (
    Card,
    Cost,
    Count,
    Described,
    Magnitude,
    Positive,
    Range,
    Ref,
    Signed,
    a_or_an,
    counted,
    listed,
    paragraph,
)

from .terms import (
    LOCKPICKS,
    MAX_AREA,
    MAX_RANGE,
    Amount,
    Bonus,
    Do,
    ItemId,
    Keyword,
    Slot,
    no_bonus,
)
from .words import (
    all_of,
    changes,
    done_by,
    having,
    named,
    names,
    provided,
    scores,
    steps,
    term,
    when,
)


@frozen(kw_only=True)
class Dashboard(Card):
    accursed_class: str
    values: Bonus
    melee_to_hit: Magnitude
    ranged_to_hit: Magnitude
    items: tuple[ItemId, ...]
    consumables: Annotated[int, Range(0, 500)]
    spells: Count = 0
    faithful: bool = False
    """Has Faith, Miracles and Censers, and never Source."""
    skills: tuple[Annotated[str, Ref("skills")], ...] = ()
    """Its own rules: Skills that it has from the start, in the Basic rules too."""

    @property
    def text(self) -> str:
        return paragraph(
            f"{a_or_an(named(self.accursed_class))} with {scores(self.values)}",
            f"it hits on {self.melee_to_hit}+ in Melee and on {self.ranged_to_hit}+ at range",
            "it starts with "
            + listed(
                [
                    *map(named, self.items),
                    counted(self.consumables, "Consumable"),
                    provided(self.spells, counted(self.spells, "Spell")),
                ]
            ),
            provided(self.faithful, "it has Faith, Miracles and Censers, and never Source"),
            provided(self.skills, f"it always has the rules of {names(self.skills)}"),
        )


_AIMS: Final = {
    "self": ("on yourself", ""),
    "ally": ("on an Accursed", "that Accursed"),
    "monster": ("on a Monster", "that Monster"),
    "area": ("on an area", "each character there"),
    "direction": ("to send a Boulder rolling, and on yourself", ""),
}


@frozen(kw_only=True)
class Power(Card):
    """Something used around the Phases of a turn. `do` acts on each target."""

    target: Literal["self", "ally", "monster", "area", "direction"] = "self"
    range: Annotated[int, Range(0, MAX_RANGE)] = 0
    """With 1 the target must be adjacent."""
    area: Annotated[int, Range(1, MAX_AREA)] = 1
    hits: Literal["characters", "monsters", "demons"] = "characters"
    costs: tuple[Cost, ...] = ()
    """Paid by its user, after its usual cost."""
    do: Do = ()

    def usage(self, verb: str) -> str:
        """Such as "Cast it on a Monster: that Monster suffers 1 Wound. It has Range 6."."""
        price = provided(self.costs, f"{all_of(self.costs)} to ")
        aim, who = _AIMS[self.target]
        use = f"{price}{verb} {aim}: {done_by(who, self.do) if who else steps(self.do)}"
        reach = [
            provided(self.range, f"has Range {self.range}"),
            provided(self.area > 1, f"covers {self.area}x{self.area} squares"),
            provided(self.hits != "characters", f"affects only {named(self.hits)}"),
        ]
        return paragraph(
            provided(self.do or self.target != "self", use),
            provided(any(reach), f"it {listed(reach)}"),
        )


@frozen(kw_only=True)
class Spell(Power):
    branch: Annotated[str, Ref("burns")]
    cost: Magnitude

    @property
    def text(self) -> str:
        kind = f"a Spell of the {named(self.branch)} Branch, with a Source Cost of {self.cost}"
        return paragraph(kind, self.usage("cast it"))


@frozen(kw_only=True)
class Miracle(Power):
    deck: Literal["offensive", "defensive", "healing"]
    cost: Positive

    @property
    def text(self) -> str:
        kind = f"{a_or_an(named(self.deck))} Miracle, with a Faith Cost of {self.cost}"
        return paragraph(kind, self.usage("invoke it"))


@frozen(kw_only=True)
class Consumable(Power):
    price: Magnitude

    @property
    def text(self) -> str:
        return paragraph(
            f"a Consumable that costs {counted(self.price, 'Crown')}",
            provided(self.id == LOCKPICKS, "discard it to open a Locked chest"),
            self.usage("use it"),
        )


@frozen(kw_only=True)
class Skill(Power):
    """With `do` it can be used once a turn, for its cost in Stamina."""

    accursed_class: str = ""
    """With none, only a Dashboard gives it."""
    level: Magnitude = 1
    stamina: Count = 0
    bonus: Bonus = Factory(no_bonus)
    on_wound: Do = ()
    """Acts on a Monster that survives Wounds from any of its holder's attacks."""
    on_kill: Do = ()
    each_round: Do = ()
    """Acts on its holder, in the Events stage."""

    @property
    def text(self) -> str:
        learner = named(self.accursed_class) or "Dashboard's"
        return paragraph(
            f"a Level {self.level} {learner} Skill",
            provided(self.bonus, f"you have {changes(self.bonus)}"),
            self.usage(
                f"use it once a turn{provided(self.stamina, f', for {self.stamina} Stamina,')}"
            ),
            having("when you Wound a Monster", "that Monster", self.on_wound),
            when("after you kill a Monster", self.on_kill),
            when("each Round", self.each_round),
        )


@frozen(kw_only=True)
class Item(Power):
    """With `do` it can be used while Equipped, and is then discarded unless it is `reusable`."""

    deck: Literal["starting", "heirloom", "loot", "rare_loot", "market", "common"]
    slot: Slot
    weight: Magnitude
    value: Count
    price: Count = 0
    keywords: tuple[Keyword, ...] = ()
    requires: Bonus = Factory(no_bonus)
    bonus: Bonus = Factory(no_bonus)
    damage: Amount | None = None
    to_hit: Signed = 0
    extra_attacks: Signed = 0
    on_wound: Do = ()
    on_kill: Do = ()
    each_round: Do = ()
    """Acts on whoever has it Equipped, in the Events stage."""
    reusable: bool = False
    """It is kept, and can be used once a turn."""

    @property
    def text(self) -> str:
        slot = "no Slot" if self.slot == "none" else f"the {named(self.slot)} Slot"
        figures = f"weighs {self.weight} and has a Value of {self.value}"
        weapon = [
            provided(self.damage, f"{self.damage} Damage"),
            provided(self.to_hit, f"{self.to_hit:+} To Hit"),
            provided(self.extra_attacks, counted(f"{self.extra_attacks:+}", "attack")),
        ]
        return paragraph(
            f"{a_or_an(named(self.deck))} item for {slot}, which {figures}",
            provided(self.price, f"it costs {counted(self.price, 'Crown')}"),
            provided(self.keywords, f"it is marked {listed(map(term, self.keywords))}"),
            provided(self.requires, f"it requires {scores(self.requires)}"),
            provided(any(weapon), f"it has {listed(weapon)}"),
            provided(self.bonus, f"it gives {changes(self.bonus)}"),
            self.usage("use it once a turn" if self.reusable else "use it up"),
            provided(self.reusable, "it is kept after use"),
            having("when it Wounds a Monster", "that Monster", self.on_wound),
            when("after you kill a Monster", self.on_kill),
            when("each Round", self.each_round),
        )


@frozen(kw_only=True)
class Trait(Card):
    """An Injury or a Perk."""

    bonus: Bonus = Factory(no_bonus)
    roll: Magnitude = 0
    """The result on the Injuries chart."""
    do: Do = ()
    """What an Injury does once, as its bearer returns to life."""
    each_round: Do = ()
    """Acts on its bearer, in the Events stage."""
    on_wound: Do = ()
    """A Perk's acts on an Accursed whom the Monster's attack Wounds."""
    on_death: Do = ()
    """A Perk's acts on each Accursed who is adjacent to the Monster."""

    @property
    def text(self) -> str:
        return (
            paragraph(
                provided(self.roll, f"the Injury for a roll of {self.roll}"),
                provided(self.bonus, f"it gives {changes(self.bonus)}"),
                when("on returning to life", self.do),
                when("each Round", self.each_round),
                having("when the Monster Wounds an Accursed", "that Accursed", self.on_wound),
                having("when the Monster dies", "each adjacent Accursed", self.on_death),
            )
            or "It has no effect."
        )


@frozen
class Entry(Described):
    """A line of a chart."""

    name: str
    do: Do = ()

    @property
    def text(self) -> str:
        says_it_all = not self.do and self.name.lower() == steps(())
        return self.name if says_it_all else f"{self.name}: {steps(self.do)}"


def chart_lines(entries: Iterable[Entry], first: int) -> list[str]:
    return [f"on {number}, {entry.text}" for number, entry in enumerate(entries, first)]


@frozen(kw_only=True)
class Chart(Card):
    entries: tuple[Entry, ...]

    @property
    def text(self) -> str:
        return paragraph(*chart_lines(self.entries, 1))
