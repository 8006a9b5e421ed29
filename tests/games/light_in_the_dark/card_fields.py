"""What `python -m tests.card_fields` needs to know about this game."""

NOT_PLAYED = {r"terrain\.spaces\.[xy]": "where a space is drawn"}
