"""The dungeon's part of a Round: Darkness, Exploration and Events, and the end of a Quest."""
