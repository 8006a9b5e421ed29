"""The words that the text of a card is made of. "You" is the hero whom the card reaches."""

from collections.abc import Iterable
from typing import Final

from tabletop_engine.core import Modifier, counted, describe, listed

TIMINGS: Final = {
    "action": "as an action",
    "any_time": "at any time",
    "between_steps": "between the steps of your turn",
    "learned": "when you learn this",
    "before_turn": "just before your turn",
    "any_turn_start": "at the start of any hero's turn",
    "turn_start": "at the start of your turn",
    "before_event": "before your Event step",
    "caught": "when the Necromancer is about to attack you",
    "event_drawn": "when you have drawn an event",
    "before_end": "before your End step",
    "turn_end": "at the end of your turn",
    "hide": "when you hide",
    "search": "when you search",
    "pray": "when you pray",
    "left": "when you leave a location",
    "entered": "when you enter a location",
    "before_roll": "before you roll",
    "after_roll": "after you roll",
    "tactic_used": "when you use a tactic",
    "elude_attempted": "when you try to elude",
    "fight_won": "when you win a fight",
    "combat_failed": "when you fail a combat",
    "attack_failed": "when your attack on a blight fails",
    "grace_loss": "when you are about to lose Grace",
    "secrecy_loss": "when you are about to lose Secrecy",
    "grace_gain": "when you are about to gain Grace",
    "exhaustion": "when all your powers are about to be exhausted",
    "cost": "when a card gives you a choice",
    "companion_wounded": "when another hero in your location is wounded",
    "no_bonuses": "when a blight that stops bonus powers is about to appear in your location",
    "no_grace_gain": "when a blight that stops gains of Grace is about to appear in your location",
    "blight": "when a blight is about to affect you",
    "blight_created": "when a blight is created",
    "blight_destroyed": "when you destroy a blight",
    "location_clear": "when your location has no blights",
    "necromancer_turn": "at the start of the Necromancer's turn",
    "necromancer_roll": "after the Necromancer rolls to move",
    "necromancer_turn_ends": "when the Necromancer ends his turn there",
}
TARGETS: Final = {
    "hero_here": "a hero in your location",
    "neighbour": "an adjacent location",
    "neighbour_with_room": "an adjacent location with room for a blight",
    "elsewhere": "any other location",
    "searchable": "any location that can be searched",
    "blight_here": "a blight in your location",
    "blight_felt": "a blight that affects you",
    "blight_type": "a type of blight",
    "deck": "any deck",
}
_ROLLS: Final = {
    "all_dice": "in every roll",
    "fight_dice": "when fighting",
    "attack_dice": "when attacking blights",
    "elude_dice": "when eluding",
    "search_dice": "when searching",
    "pray_dice": "when praying",
    "event_dice": "for an event",
    "prediction_dice": "when saving dice",
    "necromancer_rolls": "to choose from for the Necromancer's movement",
}
_DRAWS: Final = {
    "search_cards": ("map card", "in a successful search"),
    "event_cards": ("card", "for each event"),
    "blight_cards": ("map card", "for each new blight there"),
}
_FIGURES: Final = {
    "highest_fight_die": "your highest die in a fight",
    "each_prayer_die": "each of your dice in a prayer",
    "default_grace": "your default Grace",
    "travel_steps": "the number of moves in your Travel",
    "search_difficulty": "the search difficulty",
    "might": "the might of each blight there",
    "extra_darkness": "the rise of Darkness in each of the Necromancer's turns",
}
_SWITCHES: Final = {
    "no_grace_gain": "you cannot gain Grace",
    "waive_grace": "you may ignore any loss or payment of Grace",
    "waive_secrecy": "you may ignore any loss or payment of Secrecy",
    "waive_exposure": (
        "you may keep the Secrecy lost for attacking a blight or for starting a turn with the "
        "Necromancer"
    ),
    "grace_for_secrecy": "you may spend 1 Grace in place of losing or spending Secrecy",
    "intercession": "this card's holder may pay the Grace that you would lose or spend",
    "may_pray": "you may pray outside the Monastery",
    "rooted": "your action can only be to hide or to use a power from this card's deck",
    "monastery_closed": "you cannot enter the Monastery",
    "no_tactics": "your tactics have no effect",
    "no_bonuses": "your bonus powers have no effect",
    "shields_others": "blights of other types cannot be destroyed",
    "ignores_blights": "you ignore the effects of blights",
    "cancels_blight": "the target has no effect",
}


def name_of(card: str) -> str:
    return describe(card).title().replace(" Of ", " of ")


def names_of(cards: Iterable[str]) -> str:
    return listed(f"the {name_of(card)}" for card in cards)


def dice(count: int) -> str:
    return counted(count, "die", "dice")


def in_order(outcomes: Iterable[object]) -> str:
    return ", then ".join(map(describe, outcomes)) or "do nothing"


def effect_of(modifier: Modifier) -> str:
    """A clause, such as "you roll 1 more die when fighting"."""
    value, add = modifier.value, modifier.add
    only_adds = add and (modifier.set, modifier.minimum, modifier.maximum) == (None, None, None)
    more = "more" if add > 0 else "fewer"
    if only_adds and value in _ROLLS:
        amount = counted(abs(add), f"{more} die", f"{more} dice")
        return f"you roll {amount} {_ROLLS[value]}{modifier.proviso}"
    if only_adds and value in _DRAWS:
        card, when = _DRAWS[value]
        return (
            f"you draw {counted(abs(add), f'{more} {card}')} {when}, and keep one{modifier.proviso}"
        )
    if only_adds and value in _SWITCHES:
        lifts = "" if add > 0 else "it is no longer so that "
        return f"{lifts}{_SWITCHES[value]}{modifier.proviso}"
    if value in _ROLLS:
        return modifier.about(f"the number of dice {_ROLLS[value]}")
    return modifier.about(_FIGURES.get(value, describe(value)))
