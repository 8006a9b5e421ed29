"""Fitting a model to traces by TD(λ), with Adam."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from math import inf
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tabletop_engine.bots.learning.traces import Trace, is_held_out

Array = NDArray[Any]


class Method(NamedTuple):
    hidden: int = 16
    """How many units the network has beside its linear part."""
    epochs: int = 10
    last_lambda: float = 0.5
    """λ falls to this from 1, at which results reach the first positions at once."""
    rate: float = 0.2
    """Adam's first, times the root of the number of steps. It falls to 0."""
    decay: float = 3
    """Of the observation's weights, with up to two traces for each input: more need less. Those of
    the signs, which are few, decay a tenth as fast."""
    batch: int = 400
    """About how many positions, in whole traces."""
    rare: float = 0.02
    """An input that is in a smaller share of the traces gets no weights."""


class Fit(NamedTuple):
    bias: tuple[float, ...]
    mix: tuple[float, ...]
    weights: dict[str, tuple[float, ...]]
    log_loss: float
    """On the held-out games."""
    constant_log_loss: float
    """Of always giving their win rate."""


_LEAST_STEPS: Final = 600
_MOST_TRACES_IN_A_BATCH: Final = 16
_DIGITS: Final = 4


class _Inputs:
    """The inputs that get weights, with their means and scales."""

    def __init__(self, traces: Sequence[Trace], rare: float) -> None:
        seen = Counter(name for trace in traces for name in trace.names)
        self.names = sorted(name for name, count in seen.items() if count >= rare * len(traces))
        self.traces = len(traces)
        self._places = {name: place for place, name in enumerate(self.names)}
        self._kept: dict[int, Array] = {}
        size = len(self.names) + 1  # the last is for all the others
        sums, squares, self.is_sign = np.zeros(size), np.zeros(size), np.zeros(size, bool)
        for trace in traces:
            self.is_sign[self._own(trace)] = trace.is_sign
            columns = self._own(trace)[trace.columns]
            sums += np.bincount(columns, trace.values, size)
            squares += np.bincount(columns, trace.values**2, size)
        count = sum(len(trace.strayed) for trace in traces)
        spread = np.sqrt(np.maximum(squares / count - (sums / count) ** 2, 0))[:-1]
        self.mean, self.is_sign = (sums / count)[:-1].astype(np.float32), self.is_sign[:-1]
        self.scale = np.maximum(spread, np.where(self.is_sign, 0.1, 1)).astype(np.float32)[:, None]

    def _own(self, trace: Trace) -> Array:
        if id(trace) not in self._kept:
            self._kept[id(trace)] = np.array([self._places.get(n, -1) for n in trace.names])
            self._kept[id(trace)] %= len(self.names) + 1
        return self._kept[id(trace)]

    def dense(self, traces: Sequence[Trace]) -> Array:
        lengths = [len(trace.strayed) for trace in traces]
        table = np.zeros((sum(lengths), len(self.names) + 1), np.float32)
        for start, trace in zip(np.cumsum([0, *lengths]), traces, strict=False):
            table[start + trace.rows, self._own(trace)[trace.columns]] = trace.values
        return table[:, :-1]


class _Network:
    """It learns on inputs that are centred and scaled, and gives weights for them as they are."""

    def __init__(self, inputs: _Inputs, method: Method, lots: np.random.Generator) -> None:
        self._inputs, self._steps = inputs, 0
        start = np.where(inputs.is_sign, 0.1, 0.01)[:, None]
        weights = start * lots.standard_normal((len(inputs.names), 1 + method.hidden))
        weights[:, 0] = 0
        mix = 0.1 * lots.standard_normal(method.hidden)
        self._parts = [each.astype(np.float32) for each in (weights, np.zeros(1 + len(mix)), mix)]
        self._moments = [(np.zeros_like(each), np.zeros_like(each)) for each in self._parts]
        decay = method.decay * min(1, len(inputs.names) / 100)  # a few inputs cannot learn by heart
        decay *= min(1, 2 * len(inputs.names) / inputs.traces) ** 0.5
        self._decay = decay * np.where(inputs.is_sign, 0.1, 1).astype(np.float32)[:, None]

    def plain(self) -> tuple[Array, Array, Array]:
        weights, bias, mix = self._parts
        weights = weights / self._inputs.scale
        return weights, bias - self._inputs.mean @ weights, mix

    def forward(self, table: Array) -> tuple[Array, Array]:
        """The chances, and the sums that they came from."""
        weights, bias, mix = self.plain()
        sums = table @ weights + bias
        return (1 + np.tanh((sums[:, 0] + np.maximum(sums[:, 1:], 0) @ mix) / 2)) / 2, sums

    def learn(self, table: Array, sums: Array, errors: Array, rate: float) -> None:
        inputs, errors = self._inputs, (errors / len(errors)).astype(np.float32)[:, None]
        by_sum = np.hstack([errors, errors * self._parts[2] * (sums[:, 1:] > 0)])
        by_bias = by_sum.sum(0)
        by_weight = (table.T @ by_sum - np.outer(inputs.mean, by_bias)) / inputs.scale
        gradients = by_weight, by_bias, (errors * np.maximum(sums[:, 1:], 0)).sum(0)
        self._steps += 1
        size = rate * (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for part, gradient, (mean, square) in zip(
            self._parts, gradients, self._moments, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient**2 - square)
            part -= size * mean / (np.sqrt(square) + 1e-5)
        self._parts[0] *= 1 - rate * self._decay


def lambda_returns(
    chances: Sequence[float], strayed: Sequence[bool], won: bool, lam: float
) -> list[float]:
    """What each position should have been worth. What follows a straying move teaches nothing."""
    targets, ahead = [], float(won)
    for chance, is_cut in zip(reversed(chances), reversed(strayed), strict=True):
        targets.append(chance if is_cut else ahead)
        ahead = lam * targets[-1] + (1 - lam) * chance
    return targets[::-1]


def log_loss(chances: Any, won: Any) -> float:
    return abs(float(np.log(np.clip(np.where(won, chances, 1 - chances), 1e-6, 1)).mean()))


def fit(traces: Sequence[Trace], method: Method, seed: int) -> Fit:
    """It keeps the weights of the epoch that does best on the held-out games."""
    held_out = [trace for trace in traces if is_held_out(trace.seed)]
    taught = [trace for trace in traces if not is_held_out(trace.seed)]
    inputs, lots = _Inputs(taught, method.rare), np.random.default_rng(seed % 2**63)
    network = _Network(inputs, method, lots)
    positions = sum(len(trace.strayed) for trace in taught)
    size = min(-(-method.batch * len(taught) // positions), _MOST_TRACES_IN_A_BATCH)
    batches = -(-len(taught) // size)
    epochs = max(method.epochs, min(100, _LEAST_STEPS // batches))
    won = np.concatenate([np.full(len(trace.strayed), trace.won) for trace in held_out])
    least, best, rate = inf, network.plain(), method.rate / (epochs * batches) ** 0.5
    for epoch in range(epochs):
        order = lots.permutation(len(taught))
        for number in range(batches):
            done = (epoch + number / batches) / epochs
            lam = max(method.last_lambda, 1 - (1 - method.last_lambda) * 3 * done)
            some = [taught[place] for place in order[number * size : (number + 1) * size]]
            _step(network, inputs.dense(some), some, lam, rate * (1 - done))
        if epoch < epochs // 2:  # these are too noisy to trust a lucky one
            continue
        tests = (held_out[start : start + size] for start in range(0, len(held_out), size))
        chances = np.concatenate([network.forward(inputs.dense(some))[0] for some in tests])
        if (loss := log_loss(chances, won)) < least:
            least, best = loss, tuple(map(np.copy, network.plain()))  # type: ignore[assignment]
    weights, bias, mix = best
    rows = dict(zip(inputs.names, map(_rounded, weights), strict=True))
    return Fit(_rounded(bias), _rounded(mix), rows, least, log_loss(won.mean(), won))


def _step(
    network: _Network, table: Array, traces: Sequence[Trace], lam: float, rate: float
) -> None:
    chances, sums = network.forward(table)
    targets: list[float] = []
    for trace in traces:
        own = chances[len(targets) : len(targets) + len(trace.strayed)]
        targets += lambda_returns(own.tolist(), trace.strayed.tolist(), trace.won, lam)
    network.learn(table, sums, chances - np.array(targets), rate)


def _rounded(values: Array) -> tuple[float, ...]:
    return tuple(round(value, _DIGITS) + 0.0 for value in values.tolist())
