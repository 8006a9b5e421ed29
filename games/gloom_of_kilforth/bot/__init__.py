"""A bot that hunts keywords, Regales and Assaults, from its view and the public queries alone."""

from .choices import HeuristicBot

__all__ = ["HeuristicBot"]
