"""What the text of cards calls things."""

from collections.abc import Iterable
from typing import Final

from tabletop_engine.core import (
    counted,
    describe,
    listed,
)

_COUNTED: Final = {
    "ap": ("Action Point", ""),
    "mana": ("Mana Petal", ""),
    "coins": ("Coin", ""),
    "urns": ("Elders' Urn", ""),
    "fame": ("Daily Fame", "Daily Fame"),
    "harm_supply": ("Harm supply", "Harm supply"),
    "contamination": ("Contamination card", ""),
    "relics": ("Relic", ""),
    "alliances": ("Allied Citadel", ""),
    "acolytes": ("Acolyte", ""),
    "moths": ("White Moth", ""),
    "equipment": ("Equipment card", ""),
    "traps": ("Trap card", ""),
    "encounters": ("Encounter card", ""),
    "spells": ("Spell card", ""),
}
_NAMES: Final = {
    "leader": "Leader of the Hunt",
    "priestess": "High Priestess",
    "temple": "Blood Temple",
    "lodge": "Entry to the Black Lodge",
    "path": "Path to the Winter Mountain",
    "stone": "Sigil's Stone",
    "lantern": "Spirits' Lantern",
    "urn": "Elders' Urn",
    "pool": "Dark Pool",
    "trap": "Trap token",
    "figure": "Guardian or Creature",
    "building": "Citadel or Blood Temple",
}
ANY_BUILDING: Final = "any one Citadel or Blood Temple"
MOMENTS: Final = {
    "turn": "on your turn",
    "battle": "in a battle",
    "before_roll": "before your battle roll",
    "after_roll": "after your battle roll",
    "ambush": "in your Ambush check",
    "magic_defence": "in your magic defence",
    "harm": "when you would suffer Harm",
    "trap": "when your Trap catches a target",
}
DEEDS: Final = {
    "quest": "complete a Quest",
    "declared_quest": "complete a declared Quest",
    "pool_removed": "remove a Dark Pool",
    "ambush_passed": "pass an Ambush check",
    "battle_survived": "survive a battle",
    "creature_kill": "kill a Creature",
    "guardian_kill": "kill a Guardian",
    "spell": "play a Spell",
    "encounter": "play an Encounter",
    "equip": "play an Equipment card",
    "trap_set": "place a Trap token",
    "trap_played": "play a Trap card",
    "alliance": "declare an Alliance",
    "filament_removed": "remove a Dark Filament",
    "lodge": "cross the Black Lodge",
    "forest": "activate a Forest",
    "citadel_travel": "travel from a Citadel",
    "crimsonfate": "use the Crimsonfate Power",
    "lure": "move a Creature",
}
TRIGGERS: Final = {
    "leaves": "leaves your token's Zone",
    "comes_beside": "enters a Zone beside your token",
    "ends_turn": "ends a turn in your token's Zone",
}
TERRAINS: Final = {
    "temple": "at Dawn, your Acolytes can gain you Fame here, or rid you of Contamination",
    "citadel": "here you can turn Daily Fame into an Alliance, or pay a Coin to travel",
    "forest": "here you can pay Mana Petals to exchange cards",
    "lodge": "from here you can cross to any other Entry",
    "lake": "here Spirits' Lanterns summon the Lake Spectre",
    "path": "no Trap token can be placed here",
    "winter_mountain": "to enter it is to battle the High Priestess",
    "monolith": "enter it with enough Sigil's Stones and pass an Ambush check, to win",
}
SPECIAL_ABILITIES: Final = {
    "black_feathers": "whenever you would suffer 1 Harm, you may pay 2 Mana Petals to prevent it",
    "blood_step": "once a phase, you may suffer 1 Harm to get back 1 Action Point",
    "magic_trick": "you may discard all your Supplies cards, at least one, to gain 2 Coins",
    "amplified_senses": "in a battle, you may roll 1 die fewer to gain 2 Swords",
}
MODIFIED: Final = {
    "creature_attacks": "each Creature's number of attacks",
    "creature_harm_supply": "each Creature's Harm supply",
    "battle_dice": "the number of dice in a battle",
    "ambush_dice": "the number of dice in an Ambush check",
}


def named(term: str) -> str:
    """Such as "Blood Temple" for "temple", or "Green Lake" for "green_lake"."""
    return _NAMES.get(term) or describe(term).title()


def any_one(terms: Iterable[str]) -> str:
    """Such as "an Elders' Urn", or "a Forest or Lake"."""
    words = listed(map(named, terms), "or") or "place of no kind"
    return f"{'an' if words[0] in 'AEIOU' else 'a'} {words}"


def amount_of(number: object, what: str) -> str:
    """Such as "2 Mana Petals", or "4 Melee"."""
    return counted(number, *_COUNTED.get(what, (named(what), named(what))))


def symbols_in_words(faces: tuple[str, ...]) -> str:
    """Such as "2 Swords and 1 Shield"."""
    counts = [
        counted(faces.count(face), named(face), "High Priestesses" * (face == "priestess"))
        for face in dict.fromkeys(faces)
    ]
    return listed(counts) or "no symbols"


def in_order(outcomes: Iterable[object]) -> str:
    """After "have the target ...", the next says "you", lest it seem the target's too."""
    words, of_another = "", False
    for each in map(describe, outcomes):
        was_of_another, of_another = of_another, each.startswith("have ")
        joint = ", and then you " if was_of_another and not of_another else ", then "
        words += joint * bool(words) + each
    return words or "do nothing"
