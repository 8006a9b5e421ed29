"""Dice pools and decks, the chance behind them, and who sees what."""
