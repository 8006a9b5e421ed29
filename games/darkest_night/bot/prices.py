"""What the vocabulary of the cards is worth to an ordinary hero, in an ordinary position."""

from collections.abc import Iterable
from math import comb
from typing import Final

from tabletop_engine.core import Binding, Condition, Cost, Modifier, Outcome

from ..cards import CardAbility, Content, Mode, Monster, Tactic
from ..tools.odds import chance_to_reach
from ..vocabulary import conditions, costs
from ..vocabulary.effects import on_cards, on_dice, on_heroes, on_world
from .kit import USUAL_TARGET, Kit, change_by
from .weights import Weights

WITHIN: Final = "(within)"
"""The target while a monster's results or an active power's effects are priced, which may name the
monster or the power again."""
ORDINARY: Final = Kit(fight=(2, 0), elude=(2, 0))
_USUAL_DIFFICULTY: Final = 4
_EVERY_TURN: Final = ("turn_start", "turn_end")
_IN_ANY_TURN: Final = (
    "action", "any_time", "between_steps", "before_turn", "any_turn_start", "before_event",
    "event_drawn", "before_end", "before_roll", "after_roll", "necromancer_turn",
)  # fmt: skip
_ONCE: Final = (costs.Discard, on_cards.Activate, on_cards.Deactivate)


class Prices:
    """`Judge` overrides those that depend on the position."""

    def __init__(self, content: Content, weights: Weights, kit: Kit = ORDINARY) -> None:
        self.content, self.weights, self._kit = content, weights, kit

    def chance(self, mode: Mode, target: int | None) -> float:
        return self._kit.chance(mode, target)

    def tapered(self, count: int) -> float:
        """So many dice or points, of which each adds less than the one before."""
        share = self.weights.further
        return sum(share**each for each in range(min(abs(count), 20))) * (1 if count > 0 else -1)

    def outcomes(self, outcomes: Iterable[Outcome], on: Binding) -> float:
        return sum([self.outcome(each, on) for each in outcomes])

    def deal(self, ability: CardAbility, on: Binding) -> float:
        """One use, less its costs."""
        return self.outcomes(ability.do, on) - sum([self.cost(each, on) for each in ability.costs])

    def cost(self, cost: Cost, on: Binding) -> float:
        """To use a card up is no cost here: it limits how often the card counts."""
        match cost:
            case costs.Spend(track, amount):
                return -self.change(track, -amount)
            case costs.Exhaust() | costs.Discard():
                return 0.0
        return self.weights.exhaustion

    def change(self, track: str, by: int) -> float:
        return by * (self.weights.grace if track == "grace" else self.weights.secrecy)

    def wound(self) -> float:
        return self.weights.grace

    def outcome(self, outcome: Outcome, on: Binding) -> float:
        w = self.weights
        match outcome:
            case on_heroes.Wound():
                return -self.wound()
            case on_heroes.Gain(track, amount, up_to):
                return self.change(track, amount) * (1 if up_to is None else w.condition)
            case on_heroes.Lose(track, amount):
                return self.change(track, -amount)
            case on_heroes.LoseAll(track):
                return self.change(track, -3)
            case on_heroes.Bless(amount):
                return self.change("grace", amount)
            case on_heroes.Encounter(monster):
                is_nested = on.target == WITHIN
                return -w.event if is_nested else self.combat(self.content.monsters[monster], on)
            case on_heroes.Choose(options):
                return max(self.deal(each, on) for each in options if self.can_pay(each, on))
            case on_dice.LookUp():
                return self._look_up(outcome, on)
            case on_heroes.Grant(modifier):
                return self.modifier(modifier)
            case on_heroes.LoseTurn():
                return -w.turn
            case on_heroes.FreeAction() | on_heroes.AttackTwoBlights():
                return w.turn
            case on_heroes.Move() | on_heroes.Travel():
                return w.leap if on.target == "elsewhere" else w.step
            case on_heroes.MayMoveOn() | on_heroes.MoveAnywhere():
                return w.leap - w.step
            case on_heroes.Search(dice) if dice:
                return w.find * chance_to_reach(max(1, dice), _USUAL_DIFFICULTY)
            case on_heroes.Search() | on_heroes.TakeSearchResult():
                return w.find
            case on_world.ChangeDarkness(by):
                return -by * w.darkness
            case on_world.CreateBlight():
                return -2 * w.blight
            case on_world.DestroyAnyBlight():
                return w.clearing
            case on_world.DestroyNewBlight(on_roll):
                return w.clearing * chance_to_reach(1, on_roll)
            case on_world.SummonNecromancer():
                return -w.near_him
            case on_world.ReplaceBlights():
                return 0.0
            case on_world.SkipDefense() | on_world.IgnoreBlight() | on_world.WeakenBlight():
                return w.die
        return self._on_cards_and_dice(outcome, on)

    def _on_cards_and_dice(self, outcome: Outcome, on: Binding) -> float:
        w = self.weights
        match outcome:
            case on_cards.Activate():
                return 0.0 if on.target == WITHIN else self.while_active(on.source)
            case on_cards.Deactivate() | on_cards.DeactivateFamily():
                return 0.0
            case on_cards.ExhaustThis():
                return -w.exhaustion
            case on_cards.ExhaustAll():
                return -3 * w.exhaustion
            case on_cards.RefreshOthers():
                return 2 * w.exhaustion
            case on_cards.DrawPower(choose_from):
                return choose_from and w.power * (w.choice - (w.choice - 1) / choose_from)
            case on_cards.PickPower():
                return w.power * w.choice
            case on_cards.DrawArtifact():
                return w.artifact
            case on_cards.DrawEvents(count):
                return -count * w.event
            case on_cards.DiscardEvent(redraw):
                return w.event * (1 if redraw else 2)
            case on_dice.AddDice(count, for_each_one):
                return w.die * self.tapered(count) + count / 6 * self.outcomes(for_each_one, on)
            case on_dice.AddToHighestDie(amount):
                return w.die * self.tapered(amount)
            case on_dice.Reroll() | on_dice.TurnToSuccess() | on_dice.UseSavedDice():
                return 2 * w.die
            case on_dice.SaveDice(count):
                return w.sure_slayer * w.condition * chance_to_reach(max(1, count), 6)
        return w.trick

    def can_pay(self, option: CardAbility, on: Binding) -> bool:
        return True

    def readings(self, by: str) -> Iterable[int]:
        """What a look-up may read, each as likely as the next."""
        return {"darkness": (5, 15), "blights": (0, 1, 2, 3)}.get(by, range(1, 7))

    def _look_up(self, table: on_dice.LookUp, on: Binding) -> float:
        worth = {}
        readings = [
            max((row.least for row in table.rows if row.least <= each), default=None)
            for each in self.readings(table.by)
        ]
        for row in table.rows:
            if row.least in readings:
                worth[row.least] = readings.count(row.least) * self.outcomes(row.do, on)
        return sum(worth.values()) / len(readings)

    def results(self, monster: Monster, mode: str, on: Binding) -> tuple[float, float]:
        """Of winning and of failing."""
        on, eludes = Binding(on.actor, monster.id, WITHIN), mode == "elude"
        failure = monster.elude_failure if eludes else None
        return (
            self.outcomes(monster.elude_win if eludes else monster.fight_win, on),
            self.outcomes(monster.failure if failure is None else failure, on),
        )

    def combat(self, monster: Monster, on: Binding) -> float:
        def by(mode: Mode, target: int | None) -> float:
            (won, lost), chance = self.results(monster, mode, on), self.chance(mode, target)
            return chance * won + (1 - chance) * lost

        return max(by("fight", monster.strength), by("elude", monster.awareness))

    def side_effects(self, tactic: Tactic, on: Binding, dice: int, target: int) -> float:
        """All that a tactic brings besides its dice."""
        worth = self.outcomes(tactic.on_use, on) - sum(self.cost(c, on) for c in tactic.costs)
        for effect in tactic.after:
            chance = 1.0
            for condition in effect.conditions:
                chance *= self._chance_after_a_roll(condition, min(max(1, dice), 20), target)
            worth += chance * self.outcomes(effect.do, on)
        return worth

    def _chance_after_a_roll(self, condition: Condition, dice: int, target: int) -> float:
        match condition:
            case conditions.RolledAOne():
                return chance_to_reach(dice, 6)
            case conditions.Successes(least, most):
                hit, top = chance_to_reach(1, target), dice if most is None else min(most, dice)
                counts = range(least, top + 1)
                return sum(comb(dice, n) * hit**n * (1 - hit) ** (dice - n) for n in counts)
        return self.weights.condition

    def tactic(self, card: str, tactic: Tactic, to_beat: float) -> float:
        """Over the game, for a hero whose chance is `to_beat` without it."""
        w, dice = self.weights, max(1, tactic.dice)
        chance = chance_to_reach(dice, USUAL_TARGET, tactic.highest_die, tactic.first_die)
        gain = (chance - to_beat) * (w.fights if tactic.mode == "fight" else w.flights)
        gain += w.often * self.side_effects(tactic, Binding(0, card, WITHIN), dice, USUAL_TARGET)
        is_spent = any(isinstance(each, costs.Exhaust) for each in tactic.costs)
        turns = w.refreshes / w.often if is_spent else w.turns
        return max(0.0, gain) * turns * w.condition ** len(tactic.conditions)

    def modifier(self, modifier: Modifier) -> float:
        """For one turn."""
        rate: float = getattr(self.weights, modifier.value, self.weights.trick)
        likelihood = self.weights.condition ** len(modifier.conditions)
        return rate * self.tapered(change_by(modifier)) * likelihood

    def edge(self, ability: CardAbility, on: Binding) -> float:
        """What one use gains over doing without."""
        gain = self.deal(ability, on) - self.weights.turn * (ability.when == "action")
        return max(0.0, gain) if ability.is_chosen else gain

    def ability(self, ability: CardAbility, on: Binding, turns: float) -> float:
        w, parts, limit = self.weights, (*ability.costs, *ability.do), ability.limit
        if ability.when == "learned" or (limit and limit.per == "game"):
            uses = 1.0
        elif any(isinstance(each, _ONCE) for each in parts):
            uses = 1.0 if ability.is_chosen else w.condition
        elif any(isinstance(each, (costs.Exhaust, on_cards.ExhaustThis)) for each in parts):
            uses = w.refreshes
        elif ability.when in _EVERY_TURN and not ability.is_chosen:
            uses = turns
        else:
            uses = turns * (w.often if ability.when in _IN_ANY_TURN else w.seldom)
        return self.edge(ability, on) * uses * w.condition ** len(ability.conditions)

    def while_active(self, card: str) -> float:
        power, turns = self.content.power_cards[card], self.weights.active_turns
        on = Binding(0, card, WITHIN)
        abilities = sum(self.ability(each, on, turns) for each in power.active_abilities)
        return abilities + turns * sum(map(self.modifier, power.active_modifiers))
