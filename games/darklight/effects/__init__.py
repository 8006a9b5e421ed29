"""What cards do. An outcome acts on the character that its binding has as `target`."""

from tabletop_engine.core import Outcome, defined_in

from . import flow, on_campaign, on_characters, on_dungeon

OUTCOMES = defined_in(Outcome, flow, on_characters, on_dungeon, on_campaign)
