"""A game's declaration, and the games and views that are made from it."""
