"""Darkest Doom."""
