"""The rules. `phases` is the sequence of play, and each other module is a topic of the rulebook."""
