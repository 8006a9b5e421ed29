"""Planting a fault in a function, for the length of a test."""

import inspect
import textwrap
from importlib import import_module


def plant(monkeypatch, where, right, wrong):
    module, _, name = where.rpartition(".")
    function = getattr(import_module(f"tabletop_engine.games.darkest_night.{module}"), name)
    source = textwrap.dedent(inspect.getsource(function))
    assert source.count(right) == 1, f"{right!r} is no longer in {where}"
    scope = dict(function.__globals__)
    exec("from __future__ import annotations\n" + source.replace(right, wrong), scope)
    monkeypatch.setattr(function, "__code__", scope[name].__code__)
