"""Reading a game's cards from TOML, with users' packs laid over them."""
