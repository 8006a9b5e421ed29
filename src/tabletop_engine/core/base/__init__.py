"""Errors, records and small tools. Nothing here knows what a game is."""
