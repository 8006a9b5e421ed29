"""The Darkness: its Events, Filaments and Creatures, the Doom track, and the absorbed player."""
