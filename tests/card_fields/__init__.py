"""Every field, value and outcome of a card, in every place, changes play or is refused."""
