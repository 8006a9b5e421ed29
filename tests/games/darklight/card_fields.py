"""What `python -m tests.card_fields` needs to know about this game."""

SPLIT_BY = {"items": "slot"}
