"""Questions about a position. Rules, bots and tests all use these, and none changes anything."""

from collections.abc import Mapping, Sequence

from ..aliases import Position
from ..cards import Difficulty, QuestCard, Stat
from ..state import Combat, MoveAction
from .geometry import BARE_TABLE, Board, board_of, steps_from, steps_from_open_edges
from .scoring import difficulty_of

# The map


_latest: list[tuple[object, object, Board]] = [(None, None, BARE_TABLE)]


def board(at: Position) -> Board:
    """The map as it now lies. The latest is kept at hand, since hashing a layout is slow."""
    content, layout, found = _latest[0]
    if layout is not at.state.layout or content is not at.content:
        found = board_of(at.content, at.state.layout)
        _latest[0] = at.content, at.state.layout, found
    return found


def neighbours(at: Position, space: str) -> tuple[str, ...]:
    """The spaces that one stretch of road joins to `space`."""
    return board(at).roads[space]


def distances(
    at: Position, space: str, *, through_villages: bool = False, avoiding: tuple[str, ...] = ()
) -> Mapping[str, int]:
    """The steps from `space` to each space that it can reach. Enemies are not in the way."""
    blocked = avoiding if through_villages else at.state.villages + avoiding
    return steps_from(board(at), space, blocked)


def distance(at: Position, start: str, goal: str, *, through_villages: bool = False) -> int | None:
    """The fewest steps, or `None` if there is no way."""
    return distances(at, start, through_villages=through_villages).get(goal)


def distances_onward(at: Position, *, through_villages: bool = False) -> Mapping[str, int]:
    """The steps to the nearest half-circle with no card beyond it, from where there is a way."""
    state = at.state
    blocked = () if through_villages else state.villages
    return steps_from_open_edges(board(at), blocked)


def way_on(
    at: Position, *, through_villages: bool = False, avoiding: tuple[str, ...] = ()
) -> Mapping[str, int]:
    """The steps from each space to the Boss, or until it appears to an open edge."""
    state = at.state
    blocked = avoiding if through_villages else state.villages + avoiding
    for space, enemy in state.enemies.items() if state.boss else ():
        if enemy == state.boss:
            return steps_from(board(at), space, blocked)
    return steps_from_open_edges(board(at), blocked)


def cards_left(at: Position) -> int:
    """How many Terrain cards have yet to be placed."""
    return len(at.content.terrain) - len(at.state.layout)


# The Hero


def room(at: Position, stat: Stat) -> int:
    """How far `stat` is below the top of its track."""
    hero = at.state.hero
    return at.content.heroes[hero.sheet].top[stat] - hero.stat(stat)


def points_left(at: Position) -> int:
    """Movement points. They follow Speed, even in the middle of a Move action."""
    move = at.state.find(MoveAction)
    return max(0, at.state.hero.speed - move.spent) if move else 0


def adjacent_enemies(at: Position) -> list[str]:
    """Where the Enemies stand that are next to the Hero."""
    state, adjacent = at.state, []
    if state.enemies:
        for space in board(at).roads[state.hero.space]:
            if space in state.enemies:
                adjacent.append(space)
    return adjacent


# Time, Quests and Renown


def total_rounds(at: Position) -> int:
    rounds, cards = 0, at.content.quests
    for quest in at.state.quests:
        rounds += cards[quest].rounds
    return rounds


def rounds_left(at: Position) -> int:
    """After the present one."""
    return total_rounds(at) - at.state.round


def time_marker(at: Position) -> tuple[QuestCard, int]:
    """The active Quest, and the space of its track that the marker is on, counted from 1."""
    space = at.state.round
    for quest in at.state.quests:
        card = at.content.quests[quest]
        if space <= card.rounds:
            return card, space
        space -= card.rounds
    raise LookupError(f"no Quest on the table has a space for round {at.state.round}")


def strength_rounds(at: Position) -> list[int]:
    """The rounds that begin with a Strength icon. The marker never arrives on the first space."""
    rounds, before = [], 0
    for quest in at.state.quests:
        card = at.content.quests[quest]
        rounds += [before + space for space in card.strength_icons if before + space > 1]
        before += card.rounds
    return rounds


def difficulty(at: Position) -> Difficulty:
    """The column of the score table that the three Quests make."""
    return difficulty_of(at.content, at.state.quests)


def winning_score(at: Position) -> int:
    """The Renown that defeating the Boss now would give."""
    return at.state.renown + at.content.heroes[at.state.hero.sheet].crowns + rounds_left(at)


# Combat


def hero_bonus(at: Position, enemy: str) -> int:
    """All that the Hero adds to the white dice against this type of Enemy, or this Boss."""
    hero, content = at.state.hero, at.content
    sheet = content.heroes[hero.sheet]
    bonus = hero.strength + (sheet.bonus if content.figures[enemy].type == sheet.specialty else 0)
    for held in hero.items:
        bonus += content.items[held.card].strength
    return bonus


def terrain_strength(at: Position, space: str) -> int:
    return board(at).strength[space]


def enemy_bonus(at: Position, space: str) -> int:
    """All that the Enemy on `space` adds to the black dice."""
    return _enemy_bonus(at, at.state.enemies[space], space)


def _enemy_bonus(at: Position, enemy: str, space: str) -> int:
    return at.content.figures[enemy].strength + at.state.modifier + terrain_strength(at, space)


def advantage(at: Position, space: str) -> int:
    """The Hero's bonus less that of the Enemy on `space`."""
    return hero_bonus(at, at.state.enemies[space]) - enemy_bonus(at, space)


def dice_total(dice: Sequence[int], charmed: bool = False) -> int:
    """The sum, or with a Warcharm twice the higher die; and 1 more for a double."""
    double = len(dice) == 2 and dice[0] == dice[1]
    return (2 * max(dice) if charmed else sum(dice)) + double


def totals(at: Position) -> tuple[int, int]:
    """The Hero's and the Enemy's, for the dice that lie on the table."""
    combat = at.state.current(Combat)
    return (
        dice_total(combat.white, combat.charmed) + hero_bonus(at, combat.enemy),
        dice_total(combat.black) + _enemy_bonus(at, combat.enemy, combat.space),
    )
