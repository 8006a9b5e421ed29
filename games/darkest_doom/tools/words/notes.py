"""What has no card of its own, told as if it had one."""

from collections.abc import Iterator

from tabletop_engine.core import Note, counted, paragraph

from ...actions import Lure
from ...aliases import View
from ...cards import LEVELS, PRIESTESS, Level, Line, named
from ...queries.dice import creature_line, priestess_line
from .names import own


def notes(view: View) -> Iterator[Note]:
    """The Priestess, and whatever else is in play."""
    content, me = view.content, own(view)
    if me.role == "absorbed" or content.leader_card in me.hand:
        yield Note(id="leader_power", name="The Leader's power", words=content.leader_power.text)
    yield _priestess(view)
    levels = {each.level for each in view.state.creatures}
    yield from (_creature(view, level) for level in LEVELS if level in levels)
    if Lure() in view.legal_actions():
        yield Note(id="player_board", name="Player board", words=content.player_board.text)


def _span(numbers: list[int]) -> str:
    least, most = min(numbers), max(numbers)
    return str(least) if least == most else f"{least} to {most}"


def _strength(lines: list[Line]) -> str:
    attacks, supply = [each.attacks for each in lines], [each.harm_supply for each in lines]
    return f"{counted(_span(attacks), 'attack')} and {_span(supply)} Harm supply"


def _priestess(view: View) -> Note:
    lines = [priestess_line(view, card) for card in view.content.creature_attacks.values()]
    words = paragraph(
        "enter the Winter Mountain to battle her, and win the game if you defeat her and survive",
        f"with the card that is drawn for her, she now has {_strength(lines)}",
        "each round she gains 1 attack and loses 1 Harm supply",
    )
    return Note(id=PRIESTESS, name=named(PRIESTESS), words=words)


def _creature(view: View, level: Level) -> Note:
    lines = [creature_line(view, card, level) for card in view.content.creature_attacks.values()]
    words = paragraph(f"a Creature with {_strength(lines)}, by the card that is drawn for it")
    return Note(id=level, name=named(level), words=words)
