"""Short stretches of play that can be repeated with other cards."""

from functools import cached_property
from itertools import count
from random import Random
from typing import Any, NamedTuple

from tabletop_engine.core.base.errors import InvariantError
from tabletop_engine.core.pieces.chance import Seeded, derive_seed
from tabletop_engine.core.play.arranging import arranging_of, checkpoint_at, quiet_state
from tabletop_engine.core.play.game import Game
from tabletop_engine.core.play.launch import find_rules
from tabletop_engine.core.play.tables import Table
from tabletop_engine.testing.steering import Leaning
from tabletop_engine.testing.styles import mixed_policy

DECISIONS = 40
MOST_OF_A_GAME = 40
"""How many stretches one game gives."""


class Stretch(NamedTuple):
    rules: Any
    start: Any
    """A checkpoint, or `None` for set-up."""
    wanted: frozenset = frozenset()
    seed: int = 0

    def played(self, content):
        """Each question that was put, and the table at the end."""
        rules = self.rules.with_max_decisions(self.rules.max_decisions)
        rules.content, lots, asked = content, Random(self.seed), []
        start = self.start or rules.start()._replace(
            state=rules.spec.new_state(content, rules.options)
        )

        def policy(decision):
            asked.append((decision.seat, decision.kind, tuple(decision.options)))
            kind = lots.choice([*dict.fromkeys(map(type, decision.options))])
            return lots.choice([each for each in decision.options if type(each) is kind])

        source = Leaning(self.seed, self.wanted, lots.choice((0, 1, -1)))
        game = Game.start(rules, start, source, None)
        result, state = game.rollout(policy, DECISIONS), rules.clone_state(game.state)
        state.lasting = ()  # it counts only if a rule reads it
        return asked, result, state


class Stretches:
    """Made when first needed, each from its own seed."""

    def __init__(self, spec, rare_positions):
        self._variants = [find_rules(spec, **options) for options in spec.variants]
        self._rare_positions = rare_positions
        self._staged, self._of_games, self._games = {}, [], count()

    def __getitem__(self, name):
        """`name` is a source, a number, and the card that is wanted."""
        source, number, card = name
        seed = derive_seed(*name)
        if source == "staged" and name not in self._staged:
            self._staged[name] = self._stage(card, Random(seed))
        if source == "set-up":
            found = Stretch(self._variants[number % len(self._variants)], None)
        elif source == "rare" and self._rare:
            found = self._rare[number % len(self._rare)]
        else:
            found = self._staged.get(name) or self._of_a_game(seed % (200 + number))
        return found._replace(wanted=frozenset([card]), seed=seed)

    @cached_property
    def _rare(self):
        return [
            Stretch(game.rules, game.bookmark().shortest()[0]) for game in self._rare_positions()
        ]

    def _stage(self, card, lots):
        busyness = lots.choice((0.2, 0.5, 0.9))

        def choose(items):
            return lots.choice(items) if lots.random() < busyness else items[0]

        for rules in lots.sample(self._variants, len(self._variants)):
            arranging, table = (
                arranging_of(rules),
                Table(quiet_state(rules), rules.content, rules.options),
            )
            if arranging.scatter:
                arranging.scatter(table, choose)
            if arranging.stage and (at := arranging.stage(table, card, lots.choice)):
                try:
                    return Stretch(rules, checkpoint_at(rules, table.state, at))
                except InvariantError:  # the card did not fit what was scattered
                    continue
        return None

    def _of_a_game(self, number):
        while len(self._of_games) <= number:
            seed = next(self._games)
            rules = self._variants[seed % len(self._variants)]
            game, found = Game.start(rules, rules.start(), Seeded(seed), None), []
            policy = mixed_policy(game, 4 * seed + (1, 3)[seed % 2])
            while game.rollout(policy, DECISIONS // 2) is None and len(found) < 200:
                found.append(Stretch(rules, game.bookmark().shortest()[0]))
            self._of_games += found[:: -(1 + len(found) // MOST_OF_A_GAME)]
        return self._of_games[number]
