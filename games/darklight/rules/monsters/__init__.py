"""How Monsters spawn, move and attack, by themselves or for the Dark Master."""
