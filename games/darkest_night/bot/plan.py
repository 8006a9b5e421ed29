"""The party's plan. Both ways to win start with a relic, and it takes whichever looks quicker.

To slay the Necromancer the heroes meet in one place, where low Secrecy lures him. The others
destroy the blights that he brings, and then the slayer strikes.
"""

from functools import cached_property
from math import inf

from ..aliases import Position
from ..cards import KEY, MONASTERY, RELIC
from ..queries.table import items_out, keys_needed
from ..state import Hero, Turn
from .kit import holding_of, slaying_with
from .worth import Worth


class Plan:
    def __init__(self, at: Position, worth: Worth) -> None:
        self.at, self.state, self.worth, self.weights = at, at.state, worth, worth.weights
        self.heroes = [hero for hero in at.state.heroes if hero.sheet]
        items = items_out(at)
        self.keys, self.relics, self.needed = items.count(KEY), items.count(RELIC), keys_needed(at)

    def chance_to_slay(self, hero: Hero) -> float:
        chance, face = slaying_with(self.at.content, holding_of(self.at, hero))
        return 1.0 if hero.saved_dice and max(hero.saved_dice) >= face else chance

    @cached_property
    def chances(self) -> dict[int, float]:
        return {hero.seat: self.chance_to_slay(hero) for hero in self.heroes}

    @cached_property
    def best_chance(self) -> float:
        return max(self.chances.values(), default=0.0)

    def _keys_missing(self, relics: int) -> int:
        more = relics - self.relics
        keys = self.needed + (more - 1) * self.at.content.numbers.relic_keys if more > 0 else 0
        return keys - self.keys

    def _rounds_to_hold(self, relics: int) -> float:
        more, w = max(0, relics - self.relics), self.weights
        if more > len(self.state.undiscovered):
            return inf
        return max(0, self._keys_missing(relics)) * w.rounds_per_key + more * w.rounds_per_relic

    @cached_property
    def rounds_to_ritual(self) -> float:
        return self._rounds_to_hold(self.at.content.numbers.ritual_relics)

    @cached_property
    def rounds_to_slay(self) -> float:
        tries = 1 / self.best_chance if self.best_chance else inf
        return self._rounds_to_hold(1) + tries * self.weights.rounds_per_try

    @cached_property
    def slays(self) -> bool:
        return self.rounds_to_slay < self.rounds_to_ritual

    @cached_property
    def hunts(self) -> bool:
        return self.relics > 0 and self.slays

    @cached_property
    def relics_wanted(self) -> int:
        return 1 if self.slays else self.at.content.numbers.ritual_relics

    @cached_property
    def key(self) -> float:
        """What one more is worth."""
        is_needed = self._keys_missing(self.relics_wanted) > 0
        return self.weights.key if is_needed else self.weights.spare_key

    def has_yet_to_act(self, hero: Hero) -> bool:
        turn = self.state.find(Turn)
        is_acting = turn is not None and turn.seat == hero.seat and self.state.phase != "end"
        return is_acting or (hero.waiting and not hero.loses_turn)

    @cached_property
    def strikers(self) -> list[Hero]:
        """Those who could still attack him with a relic in this round."""
        there = self.state.heroes_at(self.state.necromancer)
        is_free = any(RELIC in h.items and (h.waiting or RELIC not in h.locked) for h in there)
        return [h for h in there if (is_free or RELIC in h.items) and self.has_yet_to_act(h)]

    @cached_property
    def slayer(self) -> Hero | None:
        is_exposed = not self.state.blights[self.state.necromancer]
        heroes = (is_exposed and self.strikers) or self.heroes
        return max(heroes, key=lambda hero: self.chances[hero.seat], default=None)

    @cached_property
    def is_showdown(self) -> bool:
        return self.hunts and any(hero is self.slayer for hero in self.strikers)

    @cached_property
    def meeting(self) -> str:
        """Where the party lies in wait, if it hunts him."""
        places = self.at.content.necromancer_board
        return min(places, key=self.trouble_of_meeting) if self.hunts else ""

    def trouble_of_meeting(self, place: str) -> float:
        state, content, w = self.state, self.at.content, self.weights
        steps, walk, walkers = content.board.distances(place), 0.0, 0.0
        for hero in state.heroes:
            share = w.slayers_way if hero is self.slayer or RELIC in hero.items else 1
            walk, walkers = walk + share * steps[hero.location or MONASTERY], walkers + share
        blights = state.blights[place]
        is_dark = state.darkness >= content.numbers.darkness_for_two_blights
        clutter = max(
            sum(map(self.worth.toughness, blights)), is_dark and place != state.necromancer
        )
        lure = content.necromancer_board.distances(place)[state.necromancer]
        harm = sum(map(self.worth.harm, blights))
        return walk / walkers + w.his_way * lure + w.clutter * clutter + w.harm_there * harm

    @cached_property
    def site(self) -> str:
        """Where the keys are to be brought, once there are enough for a relic."""
        state = self.state
        if self.keys < self.needed or self.relics >= self.relics_wanted:
            return ""
        return min(state.undiscovered, key=self.trouble_of_retrieving, default="")

    def trouble_of_retrieving(self, place: str) -> float:
        steps = self.at.content.board.distances(place)
        keys = sorted(steps[where] for where in self._places_of(KEY))[: self.needed]
        walk = sum(steps[hero.location] for hero in self.heroes)
        crowd = (walk + len(self.state.blights[place])) / len(self.state.heroes)
        return max(keys, default=0) + self.weights.seldom * (sum(keys) + crowd)

    def _places_of(self, item: str) -> list[str]:
        state = self.state
        piles = [(hero.location, hero.items) for hero in self.heroes]
        piles += [(MONASTERY, state.stored), *state.lying.items()]
        return [place for place, items in piles for _ in range(items.count(item))]

    def calls(self, hero: Hero) -> dict[str, float]:
        """What a turn in each place does for the plan."""
        state, w, calls = self.state, self.weights, {}
        if self.hunts:
            calls[self.meeting] = w.meeting
        elif RELIC in hero.items:
            return {MONASTERY: w.errand * 2} if hero.location != MONASTERY else {}
        elif self.site:
            is_short = self._places_of(KEY).count(self.site) < self.needed
            brings = KEY in hero.items and (is_short or hero.location == self.site)
            calls[self.site] = w.errand if brings else w.escort * self.slays
        for place, items in (*state.lying.items(), (MONASTERY, state.stored)):
            if items and self._is_wanted(place, items) and self._is_nearest(hero, place):
                calls[place] = w.errand * 2
        return calls

    def _is_wanted(self, place: str, items: tuple[str, ...]) -> bool:
        if self.hunts:
            return RELIC in items and not any(RELIC in hero.items for hero in self.heroes)
        return (KEY in items and bool(self.site)) or (RELIC in items and place != MONASTERY)

    def _is_nearest(self, hero: Hero, place: str) -> bool:
        steps = self.at.content.board.distances(place)
        return hero is min(self.heroes, key=lambda each: steps[each.location] or place != MONASTERY)
