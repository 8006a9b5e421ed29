"""The keywords of `new_game`: the mode, the party and the rulebook's variants."""

from typing import Final, Literal

from attrs import frozen

from tabletop_engine.core import GameOptions

MAX_HEROES: Final = 4


@frozen(kw_only=True)
class Options(GameOptions):
    players: int = 1
    """How many heroes there are, from 1 to 4. Each has a seat."""
    mode: Literal["cooperative", "solo", "competitive"] = "cooperative"
    """A solo game is a cooperative one in which one player holds every seat."""
    first_game: bool = False
    """No Ancient Abilities or Plots, and sagas by class."""
    early_gloom: bool = False
    """Three Night cards are discarded in set-up, and their locations start in gloom."""
    random_ancient_abilities: bool = False
    """Each Ancient is dealt any Abilities card."""
    easy_tests: bool = False
    """Heroes succeed on a 4 too."""
    scaled_chapter_cost: bool = False
    """Chapters cost 2, 4, 6 and 8 gold."""
    gather_for_finale: bool = False
    """A Finale is completed only with every hero there. Not for competitive play."""
    auto_evade: bool = False
    """A Hidden hero with more Sneak than the foe may evade without rolling."""
    races: tuple[str, ...] = ()
    """The races of the first seats. The others are chosen in the game."""
    classes: tuple[str, ...] = ()
    """The classes of the first seats."""
    sagas: tuple[str, ...] = ()
    """The sagas of the first seats. The others go by class."""
    ancients: tuple[str, ...] = ()
    """Ancients to use in place of drawn ones."""
    random_races: bool = False
    """Races are drawn, not chosen."""
    random_classes: bool = False
    """Classes are drawn, not chosen."""
    random_sagas: bool = False
    """Sagas are drawn, not matched to classes."""

    @property
    def seats(self) -> int:
        return self.players

    @property
    def competitive(self) -> bool:
        return self.mode == "competitive"

    @property
    def ancient_count(self) -> int:
        return 1 if self.competitive else self.players
