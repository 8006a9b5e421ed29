"""Proving that a game which skips a window takes no choice away."""
