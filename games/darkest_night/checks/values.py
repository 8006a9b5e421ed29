"""What each value that a modifier can name means, for the reference."""

from collections.abc import Mapping
from typing import Final

VALUES: Final[Mapping[str, str]] = {
    "all_dice": "The dice of every roll that the hero makes.",
    "fight_dice": "The dice of a roll to fight, attacks on blights included.",
    "attack_dice": "The dice of an attack on blights.",
    "elude_dice": "The dice of a roll to elude.",
    "search_dice": "The dice of a search.",
    "pray_dice": "The dice of a prayer.",
    "event_dice": "The dice of a roll whose result is looked up on a card, such as an event.",
    "prediction_dice": "The dice that are rolled to be saved for later.",
    "highest_fight_die": "What is added to the highest die of a roll to fight.",
    "each_prayer_die": "What is added to each die of a prayer.",
    "default_grace": "The hero's default Grace, at which most gains stop.",
    "no_grace_gain": "Above 0, the hero gains no Grace.",
    "waive_grace": "The hero may waive any loss or payment of Grace.",
    "waive_secrecy": "The hero may waive any loss or payment of Secrecy.",
    "waive_exposure": (
        "The hero may waive the Secrecy lost for attacking a blight, or for starting a turn with "
        "the Necromancer."
    ),
    "grace_for_secrecy": "The hero may spend 1 Grace in place of losing or spending Secrecy.",
    "intercession": "The card's holder may pay the Grace that another hero there loses or spends.",
    "may_pray": "Above 0, the hero may pray outside the Monastery.",
    "rooted": "The hero's action can only be to hide, or to use a power from this card's deck.",
    "monastery_closed": "Above 0, the hero cannot enter the Monastery.",
    "travel_steps": "How many further moves the hero may make after travelling.",
    "search_difficulty": "What a die must reach in a search.",
    "search_cards": "How many map cards a successful search draws, of which the hero keeps one.",
    "event_cards": "How many cards the hero draws for an event, of which one is resolved.",
    "blight_cards": (
        "How many map cards are drawn for a new blight where the power is active. Its owner picks."
    ),
    "necromancer_rolls": "How many more dice are rolled for his movement. The hero picks one.",
    "might": "The might of each blight where the power is active.",
    "no_tactics": "On a blight: the tactics of the heroes whom it affects do not work.",
    "no_bonuses": "On a blight: the bonus powers of the heroes whom it affects do not work.",
    "shields_others": "On a blight: those of other types in its location cannot be destroyed.",
    "extra_darkness": "On a blight: what it adds to Darkness in each of the Necromancer's turns.",
    "ignores_blights": "Above 0, no blight's effect applies to the hero. Defenses still do.",
    "cancels_blight": "The blight, or type of blight, on which the power is active has no effect.",
}
