"""The data of a game: its state, actions, decisions and events."""
