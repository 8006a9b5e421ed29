"""What the vocabulary of the cards is worth to this hero, now."""

from collections.abc import Iterable
from functools import cached_property
from typing import Final

from tabletop_engine.core import Binding, Cost, Modifier, Outcome, all_payable, find_all

from ..aliases import Position
from ..cards import MONASTERY, NECROMANCER, RELIC, CardAbility, Mode, Monster
from ..queries.reach import exhausted_powers, felt, is_on
from ..queries.table import counter, detected, has_room_for_a_blight
from ..rules.movement import TRAVEL_SECRECY
from ..rules.powers import active_of_family, ready_powers
from ..rules.tracks import ceiling
from ..state import Combat, Hero, NecromancerTurn, Roll, Turn
from ..tools.odds import chance_to_reach
from ..vocabulary import costs
from ..vocabulary.effects import on_cards, on_dice, on_heroes, on_world
from .kit import Holding, holding_of, slaying_with
from .places import Places
from .prices import WITHIN, Prices
from .rolls import ON_A_ROLL, RollInHand
from .worth import Worth


class Judge(Prices):
    def __init__(self, at: Position, hero: Hero, worth: Worth, acts: bool = False) -> None:
        super().__init__(at.content, worth.weights)
        self.at, self.state, self.hero, self.worth = at, at.state, hero, worth
        self.places = Places(at, hero, worth)
        self.acts = acts
        """Whether what is judged would be the hero's action."""

    def chance(self, mode: Mode, target: int | None) -> float:
        return self.places.ground(self.hero.location).kit.chance(mode, target)

    def change(self, track: str, by: int) -> float:
        return self.places.change(self.hero, track, by)

    def wound(self) -> float:
        return self.places.wound(self.hero)

    def can_pay(self, option: CardAbility, on: Binding) -> bool:
        return all_payable(option.costs, self.at, on)

    def readings(self, by: str) -> Iterable[int]:
        state, hero = self.state, self.hero
        known = {"secrecy": hero.secrecy, "darkness": state.darkness}
        return range(1, 7) if by == "roll" else [known.get(by, len(state.blights[hero.location]))]

    def cost(self, cost: Cost, on: Binding) -> float:
        match cost:
            case costs.Exhaust() | costs.Discard():
                return self.using_up(on.source)
            case costs.ExhaustAny():
                return min(map(self.using_up, ready_powers(self.at, self.hero)), default=0.0)
        return super().cost(cost, on)

    def using_up(self, card: str) -> float:
        return self.weights.keeping * self.worth.next_use(card)

    def refreshing(self, cards: Iterable[str]) -> float:
        return sum(map(self.using_up, cards))

    def results(self, monster: Monster, mode: str, on: Binding) -> tuple[float, float]:
        won, lost = super().results(monster, mode, on)
        if monster.id == NECROMANCER and mode != "elude":
            if self.state.blights[self.hero.location]:
                won += self._best_removal([self.hero.location])
            elif RELIC in self.hero.items:
                won += self.weights.winning
        return won, lost

    def combat_results(self, combat: Combat, mode: str) -> tuple[float, float]:
        """Of winning and of failing."""
        seat, here = self.hero.seat, self.hero.location
        if combat.monster:
            return self.results(self.content.monsters[combat.monster], mode, Binding(seat, ""))
        return sum(self.places.spoils(here, b) for b in combat.blights), self.defenses(
            combat.blights
        )

    def defenses(self, blights: Iterable[str]) -> float:
        cards, seat = self.content.blights, self.hero.seat
        return sum(self.outcomes(cards[b].defense, Binding(seat, b, WITHIN)) for b in blights)

    def _best_removal(self, places: Iterable[str]) -> float:
        gains = [self.places.spoils(p, b) for p in places for b in self.state.blights[p]]
        return max(gains, default=0.0)

    def outcome(self, outcome: Outcome, on: Binding) -> float:
        if isinstance(outcome, ON_A_ROLL):
            if on.target == WITHIN or self._roll is None:
                return super().outcome(outcome, on)
            risks = outcome.for_each_one if isinstance(outcome, on_dice.AddDice) else ()
            risk = getattr(outcome, "count", 0) / 6 * self.outcomes(risks, on)
            return self._roll.change_by(outcome) + risk
        judge = _BY_MODULE.get(type(outcome).__module__)
        found = judge(self, outcome, on) if judge else None
        return super().outcome(outcome, on) if found is None else found

    @cached_property
    def _roll(self) -> RollInHand | None:
        roll, combat = self.state.find(Roll), self.state.find(Combat)
        if roll is None or roll.seat != self.hero.seat:
            return None
        w, plan, target = self.weights, self.places.plan, roll.target
        if combat and roll.purpose in ("fight", "elude"):
            won, lost = self.combat_results(combat, roll.purpose)
            stake = won - lost + w.sure_die * (self.has_a_sure_die and lost <= -w.death)
        elif roll.purpose == "search":
            stake = self.places.search(self.hero.location, 0) or w.find
        elif roll.purpose == "prediction":
            stake, target = (1 - plan.best_chance) * w.sure_slayer, self.saved_face
        else:
            stake = self.change("grace", 1) if roll.purpose == "pray" else w.event
        kept_for = w.sure_die * (self.has_a_sure_die and plan.slays)
        return RollInHand(self.at, self.hero, roll, target, stake, kept_for)

    def _on_heroes(self, outcome: Outcome, on: Binding) -> float | None:
        hero, places, here = self.hero, self.places, self.hero.location
        match outcome:
            case on_heroes.Gain(track, amount, up_to, to):
                who = self._recipient(to)
                return self.gain(who, track, amount, ceiling(self.at, who, track, up_to))
            case on_heroes.LoseAll(track):
                return self.change(track, -getattr(hero, track))
            case on_heroes.Bless(amount) if on.target in self.content.heroes:
                who = self.state.named(on.target)
                return self.gain(who, "grace", amount, ceiling(self.at, who, "grace", "default"))
            case on_heroes.Grant(modifier, to):
                return self._grant(modifier, self._recipient(to))
            case on_heroes.Move() if on.target in self.content.locations:
                return self.move(on.target)
            case on_heroes.Travel() if on.target in self.content.locations:
                return self.travel(on.target)
            case on_heroes.MayMoveOn() if on.target in self.content.locations:
                return self._moving_on(on.target)
            case on_heroes.Search(dice):
                return places.search(on.target if on.target in self.state.blights else here, dice)
            case on_heroes.TakeSearchResult():
                return places.search(here, 0)
            case on_heroes.AttackTwoBlights():
                gains = sorted(places.attack(here, each) for each in self.state.blights[here])
                return sum(gains[-2:]) * self.weights.further
        return None

    def _recipient(self, to: str) -> Hero:
        turn = self.state.find(Turn)
        hero = self.state.heroes[turn.seat] if turn and to == "turn_hero" else self.hero
        return hero if hero.sheet else self.hero

    def gain(self, hero: Hero, track: str, amount: int, most: int | None) -> float:
        room = amount if most is None else min(amount, most - getattr(hero, track))
        if room <= 0 or (track == "grace" and is_on(self.at, hero, "no_grace_gain")):
            return 0.0
        return self.places.change(hero, track, room)

    def _grant(self, modifier: Modifier, hero: Hero) -> float:
        w, worth = self.weights, self.modifier(modifier)
        if modifier.value == "ignores_blights":
            return sum(map(self.worth.harm, felt(self.at, hero))) * (1 if worth > 0 else -1)
        if hero.location == self.state.necromancer and self.places.plan.is_showdown:
            return worth * w.showdown
        return worth * (w.seldom if hero.location == MONASTERY else 1)

    def move(self, to: str) -> float:
        """Against staying."""
        places, here = self.places, self.hero.location
        if self.acts or self.state.phase != "action":
            return places.ending_in(to) - places.ending_in(here)
        toll = (
            places.ending_in(to) - self.weights.patience * places.prospect(to) + places.danger(to)
        )
        return places.prospect(to) - places.prospect(here) + toll

    def travel(self, to: str) -> float:
        gain = self.move(to) + self.gain(self.hero, "secrecy", 1, TRAVEL_SECRECY)
        goes_on = self.state.active and is_on(self.at, self.hero, "travel_steps")
        return gain + self._moving_on(to) if goes_on else gain

    def _moving_on(self, place: str) -> float:
        further = [
            each for each in self.content.board.neighbours(place) if each != self.hero.location
        ]
        ending_in = self.places.ending_in
        return max(map(ending_in, (place, *further))) - ending_in(place)

    def _on_world(self, outcome: Outcome, on: Binding) -> float | None:
        state, w, here = self.state, self.weights, self.hero.location
        match outcome:
            case on_world.ChangeDarkness(by):
                past_the_end = max(0, state.darkness + by - self.content.numbers.most_darkness)
                return -max(by, -state.darkness) * w.darkness - past_the_end * w.showdown
            case on_world.CreateBlight():
                spills = here == MONASTERY or not has_room_for_a_blight(self.at, here)
                crowd = w.monastery * (1 + len(state.blights[MONASTERY])) * spills
                return -2 * w.blight - crowd - w.clearing * (here == self.places.plan.meeting)
            case on_world.DestroyAnyBlight():
                return self._best_removal(state.blights)
            case on_world.ShiftBlights():
                is_in_the_way = here in (MONASTERY, self.places.plan.meeting)
                room = self.content.numbers.most_blights - len(state.blights.get(on.target, ()))
                gains = [self.places.removal(here, b) for b in state.blights[here][:room]]
                return sum(gains) * w.further if is_in_the_way and on.target != MONASTERY else 0.0
            case on_world.SummonNecromancer() if self.places.plan.hunts:
                return w.clearing * (here == self.places.plan.meeting != state.necromancer)
            case on_world.IgnoreBlight() if on.target != WITHIN:
                return self.worth.harm(counter(self.at, on)[1])
            case on_world.WeakenBlight(amount) if on.target != WITHIN:
                return self._roll.weakening(counter(self.at, on)[1], amount) if self._roll else 0.0
            case on_world.SkipDefense():
                combat = state.find(Combat)
                return -self.defenses(combat.blights) if combat and combat.dice else 0.0
            case on_world.BlindNecromancer():
                his = state.find(NecromancerTurn)
                is_seen = his is not None and not his.blind and bool(detected(self.at, his.roll))
                return is_seen * (-w.clearing if self.places.plan.hunts else w.near_him)
        return None

    def _on_cards(self, outcome: Outcome, on: Binding) -> float | None:
        at, hero, w = self.at, self.hero, self.weights
        match outcome:
            case on_cards.Activate() if on.target != WITHIN:
                return self._activation(outcome, on)
            case on_cards.Deactivate() if on.source in self.state.active:
                return -self.lasting(on.source) * w.keeping
            case on_cards.DeactivateFamily(family):
                return -sum(map(self.lasting, active_of_family(at, hero, family)))
            case on_cards.ExhaustThis():
                return -self.using_up(on.source)
            case on_cards.ExhaustAll():
                return -self.refreshing(ready_powers(at, hero))
            case on_cards.RefreshOthers():
                cards, spent = self.content.power_cards, exhausted_powers(at, hero)
                # Two that refresh each other would never stop.
                return self.refreshing(
                    c for c in spent if not any(find_all(type(outcome), cards[c]))
                )
            case on_cards.DrawPower() | on_cards.PickPower() | on_cards.DrawArtifact():
                return None if outcome.possible(at, on) else 0.0
            case on_cards.DiscardEvent(redraw):
                drawn = () if on.source in self.content.events else self.state.drawn_events[:1]
                return -sum(map(self.event, drawn)) - w.event * self.places.frailty * redraw
        return None

    def event(self, card: str) -> float:
        return self.outcomes(self.content.events[card].do, Binding(self.hero.seat, card))

    def lasting(self, card: str) -> float:
        """Of its being active. One that bars Grace is a burden to a hero who needs some."""
        bars = card in self.content.modifiers["no_grace_gain"].active.cards
        is_needy = bars and self.hero.grace <= self.weights.frail
        return self.worth.while_active(card) - is_needy * self.change("grace", 2)

    def _activation(self, activate: on_cards.Activate, on: Binding) -> float:
        state, hero, w = self.state, self.hero, self.weights
        before, worth = state.active.get(on.source), self.lasting(on.source)
        if activate.on in ("blight_here", "blight_type"):
            worth = self._relief(counter(self.at, on)[1], activate.on == "blight_type")
            return worth - (self._relief(before.blight, not before.target) if before else 0)
        if before and any(before.target in (each.sheet, each.location) for each in state.heroes):
            return 0.0
        if activate.on == "here":
            is_meeting = hero.location == self.places.plan.meeting
            return worth * (len(state.heroes_at(hero.location)) if is_meeting else w.condition)
        slayer = self.places.plan.slayer
        if self.places.plan.hunts and slayer and slayer.sheet == (on.target or hero.sheet):
            ready, active = holding_of(self.at, slayer)
            better = slaying_with(self.content, Holding(ready, (*active, on.source)))
            worth += w.sure_slayer * max(0, better.chance - self.places.plan.best_chance)
        return worth

    def _relief(self, blight: str, everywhere: bool) -> float:
        """Of cancelling a blight."""
        if not blight:
            return 0.0
        state, worth = self.state, self.worth
        heroes = [h for h in state.heroes if h.sheet and blight in state.blights[h.location]]
        counters = sum(there.count(blight) for there in state.blights.values())
        harm = worth.harm(blight) * (len(heroes) if everywhere else 1) * self.weights.blight_turns
        darkening = worth.darkening(blight) * (counters if everywhere else 1)
        return harm + darkening * self.weights.darkness_turns

    def _on_dice(self, outcome: Outcome, on: Binding) -> float | None:
        if not isinstance(outcome, on_dice.SaveDice):
            return None
        plan, face = self.places.plan, self.saved_face
        chance = chance_to_reach(max(1, outcome.count + self.places.kit.all_dice), face)
        return chance * (1 - plan.best_chance) * self.weights.sure_slayer * plan.slays

    @cached_property
    def saved_face(self) -> int:
        """The least that a die is worth saving with."""
        return slaying_with(self.content, holding_of(self.at, self.hero)).face

    @property
    def has_a_sure_die(self) -> bool:
        return bool(self.hero.saved_dice) and max(self.hero.saved_dice) >= self.saved_face


_BY_MODULE: Final = {
    on_heroes.__name__: Judge._on_heroes,
    on_world.__name__: Judge._on_world,
    on_cards.__name__: Judge._on_cards,
    on_dice.__name__: Judge._on_dice,
}
"""For each module of outcomes, what judges them. It gives `None` where the usual price holds."""
