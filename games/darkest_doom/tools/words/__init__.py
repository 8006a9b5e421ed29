"""The game in words, for people and for language models."""

from collections.abc import Iterator
from typing import Final

from tabletop_engine.core import Card, Pick, Words, counted

from ... import actions as a
from ...aliases import View
from ...cards import Content
from ...options import Options
from ...queries.hands import quest_of, supplies_in_hand, top_card
from ...state import State, Turn
from .essentials import essentials
from .lines import explain
from .names import own
from .neighbourhood import ways_out
from .news import tell
from .notes import notes
from .questions import prompt
from .typed import typed

__all__ = ["WORDS"]


def goal(view: View) -> str:
    numbers, ap = view.content.numbers, view.content.tracks.action_points
    if own(view).role == "absorbed":
        return (
            "You have joined the Darkness as the Leader of the Hunt. You win if every building "
            f"gets {counted(numbers.filament_limit, 'Filament')} before another wins. Each night "
            "you move towards a target and attack it. If you are killed, you are out."
        )
    return (
        f"One Guardian wins: by passing an Ambush check at the Monolith with "
        f"{counted(numbers.stones_for_mosh, 'Stone')}, by defeating the Priestess on the Winter "
        f"Mountain, or by the most Daily Fame plus Alliance points after round {numbers.rounds}. "
        f"All lose if every building gets {counted(numbers.filament_limit, 'Filament')}. A round "
        f"gives you a Dawn and a Nightfall turn of {ap} AP (a step costs 1), and a Quest, which "
        "can find a Relic such as a Stone. Declare it to all while you are "
        f"{counted(numbers.declaring_distance, 'Zone')} or more away, and completing it gives "
        f"{numbers.declared_quest_fame} Fame, not {numbers.quest_fame}. "
        "Daily Fame is lost each round: keep it as an Alliance "
        "at a Citadel. Entering a figure's Zone starts a battle of Melee dice: Swords, "
        "Priestesses and the face of this phase hit, and Shields parry. In an Ambush check your "
        "dice must show a Contamination card's symbols. Discarding a card turns a die to its face."
    )


def cards(view: View) -> Iterator[Card]:
    state, content, me = view.state, view.content, own(view)
    named = [view.about.card if isinstance(view.about, a.Fork) else view.about]
    for option in view.legal_actions():
        if isinstance(option, a.ChooseGuardian):
            yield content.guardians[option.sheet]
        elif isinstance(option, a.Draw):
            named.append(top_card(view, option.deck))
        elif isinstance(option, Pick):
            named.append(option.name)
        elif isinstance(option, a.Claim | a.Use):
            named.append(option.card)
    named += [*supplies_in_hand(me), *(each.card for each in me.equipment)]
    named += [each.card for each in me.achievements]
    for card in (each for each in named if isinstance(each, str)):
        if found := content.supplies.get(card) or content.achievements.get(card):
            yield found
    if quest := quest_of(view, me):
        yield quest
    if me.sheet:
        yield content.guardians[me.sheet]
    if me.spectre or "lantern" in me.relics:
        yield content.spectre_card
    if state.event:
        yield content.events[state.event]
    yield from notes(view)


def turn(view: View) -> str:
    state = view.state
    now = state.find(Turn)
    whose = f", {state.guardians[now.seat].name}" if now else ""
    return f"Round {state.round}, {state.time.title()}{whose}"


WORDS: Final[Words[State, Content, Options]] = Words(
    goal=goal,
    prompt=prompt,
    explain=explain,
    tell=tell,
    essentials=essentials,
    ways_out=ways_out,
    cards=cards,
    turn=turn,
    typed=typed,
)
