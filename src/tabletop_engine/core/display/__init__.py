"""What a game is turned into: numbers for a model, and a picture."""
