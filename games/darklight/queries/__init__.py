"""What can be read from a position. Nothing here changes it."""
