"""Search for any game: the heuristic's best options race on shared deals and dice."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import count
from math import inf
from numbers import Real
from os import PathLike
from statistics import fmean
from time import process_time
from typing import Any, Final

from tabletop_engine.bots.analysis import Analysis, Appraisal, Belief
from tabletop_engine.bots.simple import RandomBot
from tabletop_engine.bots.tree import Descent, Node
from tabletop_engine.core.base.errors import SetupError, brief
from tabletop_engine.core.flow.tape import legal_action
from tabletop_engine.core.judging.heuristic import Heuristic, own_decision
from tabletop_engine.core.judging.inputs import declared_signs
from tabletop_engine.core.judging.value import Model, read_model
from tabletop_engine.core.model.actions import Action
from tabletop_engine.core.model.decision import Decision
from tabletop_engine.core.pieces.chance import SharedDice, derive_seed
from tabletop_engine.core.play.game import Game
from tabletop_engine.core.play.spec import Bot
from tabletop_engine.core.play.view import View

_WITH_A_HEURISTIC: Final = Belief(-0.005, 0.035)
_WITHOUT: Final = Belief(0.0, 0.5)
_HORIZON_WITHOUT_TURNS: Final = 16
_LONGEST_TURN: Final = 300


class SearchBot:
    """Plays each of the heuristic's best options to the end of the turn, in samples of its view.

    The options race on the same deals and dice, and drop out as they fall behind. A few lucky deals
    are weak evidence, so the heuristic has the benefit of the doubt. In a game with no heuristic,
    it tries every option, and grows a tree of choices below each.

    Args:
        iterations: The most for one decision: by default the game's own figure, or less where
            little is at stake. Every option that is tried gets at least two.
        seconds: The most processor time for one decision. Such a bot may not repeat itself.
        horizon: The most decisions in an iteration. It is 16 in a game that declares no turns.
        margin: The least gain for which it overrules the heuristic: by default the game's own.
        seed: Mixed with the seed that `reset` is given.
        guide: A bot in place of the game's heuristic. It is asked for every seat.
        value: A model from `train`, or its file, in place of the game's `evaluate`.
    """

    def __init__(
        self,
        iterations: int | None = None,
        seconds: float | None = None,
        horizon: int | None = None,
        margin: float | None = None,
        seed: int = 0,
        *,
        guide: Bot | None = None,
        value: Model | str | PathLike[str] | None = None,
    ) -> None:
        for name, size in (("iterations", iterations), ("seconds", seconds), ("horizon", horizon)):
            if size is not None and not (isinstance(size, Real) and float(size) > 0):
                raise SetupError(f"{name} must be a number above 0, not {brief(size)}.")
        if guide is not None and (isinstance(guide, type) or not hasattr(guide, "choose")):
            raise SetupError(f"guide must be a bot, such as HeuristicBot(), not {brief(guide)}.")
        if not isinstance(value, (Model, str, PathLike, type(None))):
            raise SetupError(f"value must be a model from train, or its file, not {brief(value)}.")
        self.iterations = iterations or (inf if seconds else None)
        self.seconds, self.horizon, self.margin = seconds or inf, horizon, margin
        self.guide = guide
        self.value = value if value is None or isinstance(value, Model) else read_model(value)
        self._own_seed = self._seed = seed

    def reset(self, seat: int, seed: int) -> None:
        self._seed = derive_seed(self._own_seed, seed)

    def choose(self, view: View[Any]) -> Action:
        decision, planning, guide = own_decision(view), view.rules.spec.planning, self._guide(view)
        if len(decision.options) == 1:
            return decision.options[0]
        matters = planning.matters is None or decision.kind in planning.matters
        if guide and not (matters and planning.when(view)):
            return _advice(guide, view)
        options = best_options(guide, view, planning.close_call, planning.width)
        if not options[1:]:
            return options[0]
        if not (guide and planning.by_stakes) or self.iterations:
            return self._race(view, guide, options, True).choice
        if (stakes := self._stakes(view)) * planning.iterations < 2 * len(options):
            return options[0]
        return self._race(view, guide, options, True, stakes).choice

    def analyse(self, view: View[Any], options: Iterable[Action | str] | None = None) -> Analysis:
        """The value, the doubt and the count of each option, which all share the budget equally.

        Args:
            view: At any decision of its seat.
            options: Those to try beside the heuristic's choice. By default, all.
        """
        decision, guide = own_decision(view), self._guide(view)
        wanted = [legal_action(str(each), decision) for each in options or decision.options]
        usual = [_advice(guide, view)] if guide else []
        return self._race(view, guide, [*dict.fromkeys([*usual, *wanted])], False)

    def _guide(self, view: View[Any]) -> Bot | None:
        spec = view.rules.spec
        if self.value and self.value.game not in (spec.name, *spec.based_on):
            raise SetupError(f"This model is for {brief(self.value.game)}, not {spec.name}.")
        if self.value and self.value.party and not spec.cooperative(view.options):
            raise SetupError("This model is for a party that shares one result. Train another.")
        return self.guide or (spec.heuristic() if spec.heuristic else None)

    def _stakes(self, view: View[Any]) -> float:
        """1 in an even game. It falls, as every gain does, towards a sure win or loss."""
        chance = self._prospects(view.sample(self._seed))[view.seat]
        return 4 * chance * (1 - chance)

    def _race(
        self,
        view: View[Any],
        guide: Bot | None,
        options: Sequence[Action],
        drops: bool,
        stakes: float = 1,
    ) -> Analysis:
        planning, seed = view.rules.spec.planning, derive_seed(self._seed, view.key())
        margin = planning.margin * stakes if self.margin is None else self.margin
        prior, margin = (_WITH_A_HEURISTIC, margin) if guide else (_WITHOUT, 0.0)
        prior = Belief(prior.mean * stakes, prior.doubt * stakes)
        usual, *rivals = options
        values: dict[Action, list[float]] = {option: [] for option in options}
        beliefs: dict[Action, Belief] = {}
        trees = {option: Node() for option in options}
        guess = guide or RandomBot(seed)
        left = (self.iterations or planning.iterations) * stakes
        deadline = process_time() + self.seconds
        for deal in count():
            sample = view.sample(seed + deal)
            turn = sample.turn
            for option in (usual, *rivals):
                game = sample.clone()
                game.settle_chance(SharedDice(seed, deal))
                tree = None if guide else trees[option]
                values[option].append(self._play_out(game, turn, option, guess, tree)[view.seat])
            left -= 1 + len(rivals)
            if not deal:
                continue
            for option in rivals:
                evidence = Belief.from_gains(values[option], values[usual], stakes)
                beliefs[option] = prior.after(evidence)
            if drops and guide:  # without one there is no cheaper answer to fall back on
                to_beat = max(margin, *(beliefs[option].mean for option in rivals))
                rivals = [option for option in rivals if sum(beliefs[option]) > to_beat]
                if len(rivals) == 1 and _is_clearly_above(beliefs[rivals[0]], margin):
                    break
            if (drops and not rivals) or left <= 0 or process_time() >= deadline:
                break
        return _analysis(usual, values, beliefs, margin)

    def _play_out(
        self, game: Game[Any], turn: object, first: Action, guide: Bot, tree: Node | None
    ) -> Sequence[float]:
        """Each seat's prospects when `first` has been played, and the rest of the turn."""
        spec, waiting = game.rules.spec, [first]

        def advice(decision: Decision) -> Action:
            options = decision.options
            return _advice(guide, game.view(decision.seat)) if options[1:] else options[0]

        descent = Descent(tree, advice) if tree else None
        follow = descent.policy if descent else advice

        def policy(decision: Decision) -> Action:
            return waiting.pop() if waiting else follow(decision)

        horizon = self.horizon or (_LONGEST_TURN if spec.planning.turn else _HORIZON_WITHOUT_TURNS)
        game.rollout(policy, horizon, until=lambda _: not waiting and game.turn != turn)
        values = self._prospects(game)
        if descent:
            descent.learn(values)
        return values

    def _prospects(self, game: Game[Any]) -> Sequence[float]:
        if self.value is None or (game.result and not game.result.truncated):
            return game.evaluate()
        spec = game.rules.spec
        return self.value.chances(game.table(), game.seats, spec.encode, declared_signs(spec))


def best_options(guide: Bot | None, view: View[Any], within: float, most: int) -> list[Action]:
    """The guide's choice, and then what it scores highest. All, if it gives no scores."""
    options = view.legal_actions()
    if guide is None:
        return options
    if not hasattr(guide, "scores"):
        return [*dict.fromkeys([_advice(guide, view), *options])]
    scores = guide.scores(view)
    by_scores = type(guide).choose is Heuristic.choose
    usual = max(scores, key=scores.__getitem__) if by_scores else _advice(guide, view)
    least = max(scores.values()) - within
    close = [option for option in options if scores.get(option, -inf) >= least]
    close.sort(key=lambda option: -scores.get(option, -inf))
    return [*dict.fromkeys([usual, *close])][:most]


def _advice(guide: Bot, view: View[Any]) -> Action:
    choice = guide.choose(view)
    return choice if isinstance(choice, Action) else legal_action(choice, own_decision(view))


def _is_clearly_above(belief: Belief, margin: float) -> bool:
    return belief.mean - 2 * belief.doubt > margin


def _analysis(
    usual: Action, values: dict[Action, list[float]], beliefs: dict[Action, Belief], margin: float
) -> Analysis:
    level, options = fmean(values[usual]), []
    for option, played in values.items():
        gain, doubt = Belief.from_gains(played, values[usual]) if option in beliefs else (0.0, 0.0)
        options.append(Appraisal(option, min(1.0, max(0.0, level + gain)), doubt, len(played)))
    options.sort(key=lambda each: -each.value)
    best = max(beliefs, key=beliefs.__getitem__, default=usual)
    choice = best if best in beliefs and beliefs[best].mean > margin else usual
    return Analysis(choice, usual, tuple(options))
