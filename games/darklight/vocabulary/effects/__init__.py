"""What cards do. An outcome acts on the character that its binding has as `target`."""

from tabletop_engine.core import Outcome, defined_in

from . import flow, on_campaign, on_characters, on_world

OUTCOMES = defined_in(Outcome, flow, on_characters, on_world, on_campaign)
