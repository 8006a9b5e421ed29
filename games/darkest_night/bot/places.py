"""What each location offers one hero, and what it costs to be there."""

from functools import cached_property

from ..aliases import Position
from ..cards import KEY, MONASTERY, RELIC
from ..queries.reach import felt, is_on
from ..queries.table import can_destroy, default_grace, might
from ..state import Hero
from ..tools.odds import chance_to_reach
from .kit import added_by, holding_of, kit_of
from .plan import Plan
from .worth import Ground, Worth


class Places:
    def __init__(self, at: Position, hero: Hero, worth: Worth) -> None:
        self.at, self.state, self.hero = at, at.state, hero
        self.worth, self.weights = worth, worth.weights
        self.kit = kit_of(at.content, holding_of(at, hero))
        self._grounds: dict[str, Ground] = {}

    @cached_property
    def plan(self) -> Plan:
        return Plan(self.at, self.worth)

    def ground(self, place: str) -> Ground:
        if (known := self._grounds.get(place)) is None:
            blights = tuple(felt(self.at, self.hero, place))
            known = self._grounds[place] = self.worth.ground(self.kit, blights)
        return known

    def life(self, hero: Hero) -> float:
        """How much more than another's this hero's life counts. Saved dice die with their owner."""
        is_sure = hero.saved_dice and self.plan.slays and self.plan.chances[hero.seat] == 1
        return 1 + self.weights.precious if is_sure else 1.0

    def change(self, hero: Hero, track: str, by: int) -> float:
        """The lower points of a track are the dearer."""
        w, now = self.weights, getattr(hero, track)
        low, high = sorted((now, max(0, now + by)))
        points = range(low + 1, min(high, low + 20) + 1)
        if track == "grace":
            worth = self.life(hero) * sum([w.grace * w.grace_slope ** (3 - n) for n in points])
        else:
            most = w.bait if high > w.bait and self.plan.hunts else high
            worth = sum([w.secrecy * w.secrecy_slope ** (4 - n) for n in points if n <= most])
        return worth if by > 0 else -worth

    def wound(self, hero: Hero) -> float:
        return -self.change(hero, "grace", -1) if hero.grace else self.death(hero)

    def death(self, hero: Hero) -> float:
        return self.weights.death * self.life(hero) - self.change(hero, "grace", -hero.grace)

    @cached_property
    def frailty(self) -> float:
        return self.wound(self.hero) / self.weights.grace

    def danger(self, place: str) -> float:
        """Of ending this turn there, and beginning the next."""
        w, danger = self.weights, self.ground(place).danger
        if place == MONASTERY:
            return danger * self.frailty + w.idling
        danger += w.event
        if place == self.state.necromancer and not self.plan.hunts:
            danger += w.caught * w.grace if self.hero.secrecy < 2 else w.near_him
        return danger * self.frailty

    def removal(self, place: str, blight: str) -> float:
        """What it is worth to be rid of this blight."""
        state, w, worth, plan = self.state, self.weights, self.worth, self.plan
        crowd, gain = (
            len(state.blights[place]),
            w.blight + w.darkness_turns * worth.darkening(blight),
        )
        if place == MONASTERY:
            bars_grace = added_by(self.at.content, (blight,))["no_grace_gain"] > 0
            gain += w.monastery * (crowd + bars_grace)
        elif crowd >= self.at.content.numbers.most_blights:
            gain += w.overflow
        if place == state.necromancer and plan.is_showdown:
            gain += w.showdown
        elif place == plan.meeting:
            gain += w.clearing
        is_used = place == self.hero.location or place in state.undiscovered
        return gain + worth.harm(blight) * (w.blight_turns if is_used else 1)

    def spoils(self, place: str, blight: str) -> float:
        """Of a successful attack, which a shield may foil."""
        is_shielded = added_by(self.at.content, self.state.blights[place])["shields_others"] > 0
        if is_shielded and not can_destroy(self.at, self.hero, place, blight):
            return 0.0
        return self.removal(place, blight)

    def attack(self, place: str, blight: str, risk: float | None = None) -> float:
        """The `risk` of its defense is by default a rough one."""
        chance = self.ground(place).kit.chance("fight", might(self.at, place, blight), True)
        risk = self.worth.defense(blight) * self.frailty if risk is None else risk
        return chance * self.spoils(place, blight) - (1 - chance) * risk - self._exposure

    @cached_property
    def _exposure(self) -> float:
        return -self.change(self.hero, "secrecy", -1)

    def search(self, place: str, dice: int = 1) -> float:
        return self.worth.search(self.ground(place).kit, place, dice, self.plan.key)

    def prayer(self, place: str) -> float:
        hero, numbers = self.hero, self.at.content.numbers
        room = default_grace(self.at, hero) - hero.grace
        if room <= 0 or self.ground(place).bars_grace:
            return 0.0
        if self.state.active and is_on(self.at, hero, "no_grace_gain"):
            return 0.0
        hoped = numbers.prayer_dice * chance_to_reach(1, numbers.prayer_target)
        return min(room, hoped) * self.change(hero, "grace", 1)

    @cached_property
    def _yields(self) -> dict[str, float]:
        """The best that a turn in each place would bring."""
        state, hero, w, plan = self.state, self.hero, self.weights, self.plan
        calls, yields = plan.calls(hero), {}
        company = [each.location for each in state.heroes if each is not hero]
        can_retrieve = hero.items.count(KEY) >= plan.needed and RELIC not in hero.items
        for place, blights in state.blights.items():
            if place == MONASTERY:
                best = self.prayer(place)
            else:
                best = sum([self.search(place, dice) for dice in self.kit.searches])
                best = best / len(self.kit.searches) + w.company * company.count(place)
            if blights and (place in (MONASTERY, hero.location) or self._darkens(blights)):
                best = max(best, w.detour * max([self.attack(place, b) for b in blights]))
            if place in state.undiscovered and not plan.hunts:
                best += w.relic_site + w.errand * can_retrieve
            yields[place] = best + calls.get(place, 0) - self.danger(place)
        return yields

    def _darkens(self, blights: tuple[str, ...]) -> bool:
        return added_by(self.at.content, blights)["extra_darkness"] > 0

    def prospect(self, place: str) -> float:
        """Of the turns to come, for a hero who acts there next."""
        steps, patience = self.at.content.board.distances(place), min(self.weights.patience, 0.99)
        best = max([gain * patience ** steps[goal] for goal, gain in self._yields.items()])
        return best / (1 - patience)

    def ending_in(self, place: str) -> float:
        """Of ending this turn there."""
        hero, worth = self.hero, self.weights.patience * self.prospect(place) - self.danger(place)
        if place == hero.location:
            return worth
        if place == MONASTERY and RELIC in hero.items:
            is_last = self.state.relics_in_monastery + 1 >= self.at.content.numbers.ritual_relics
            worth += self.weights.winning * is_last
        return worth - self.ground(place).toll * self.frailty * bool(hero.grace)
