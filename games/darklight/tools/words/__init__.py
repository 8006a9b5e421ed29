"""The game in words: its goal, each question and option, and the news."""

from typing import Final

from tabletop_engine.core import Words

from ...cards import Content
from ...options import Options
from ...state import State
from .lines import explain
from .news import tell
from .prompts import prompt
from .screen import cards, essentials, goal, turn, ways_out
from .typing_in import typed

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
