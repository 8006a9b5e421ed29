"""Learning the chance to win from self-play. It needs NumPy, so it is imported only when used."""
