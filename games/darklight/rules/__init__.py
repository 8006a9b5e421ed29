"""The rules. `phases` is the sequence of play, and the rest follow the rulebook's topics."""
