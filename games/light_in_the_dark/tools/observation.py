"""A position as numbers for learners."""

from tabletop_engine.core import D6, Features

from ..aliases import View
from ..cards import CURED, EXPLORED, STATS, TOKENS, Content
from ..queries.table import points_left, rounds_left
from ..state import Combat, EnemyPhase, MoveAction


def encode(view: View, features: Features) -> None:
    _encode_map(view, features)
    _encode_hero(view, features)
    _encode_time(view, features)
    state, content = view.state, view.content
    for deck, cards in ((state.enemy_deck, content.enemies), (state.item_deck, content.items)):
        for card in cards.values():
            features.number(f"{deck.name}_discards", deck.discards.count(card.id), card.copies or 1)
    combat = state.find(Combat) or Combat("", "", 0)
    features.one_hot("opponent", combat.enemy, content.figures)
    features.one_hot("opponent_space", combat.space, content.icons)
    features.number("enemy_health", combat.health, max(f.health for f in content.figures.values()))
    features.counts("white_dice", combat.white, D6.faces, 2)
    features.counts("black_dice", combat.black, D6.faces, 2)
    features.one_hot("about", view.about, content.icons)


def _encode_map(view: View, features: Features) -> None:
    state = view.state
    content: Content = view.content
    spaces, reach = content.icons, len(content.terrain)
    squares = {card: (column, row) for card, column, row in state.layout}
    features.counts("placed", squares, content.terrain)
    for card in content.terrain:
        for coordinate in squares.get(card, (0, 0)):
            features.number("squares", coordinate, reach, -reach)
    icons = [space for space, icon in spaces.items() if icon in TOKENS]
    features.counts("tokens", (*state.herbs, *state.items, *state.villages), icons)
    features.one_hot("hero_space", state.hero.space, spaces)
    features.one_hot("boss", state.boss, content.bosses)
    for enemy in (*content.enemies, state.boss):
        features.counts("enemies", [s for s, e in state.enemies.items() if e == enemy], spaces)
    move, phase = state.find(MoveAction), state.find(EnemyPhase)
    features.counts("jumped", move.jumped if move else (), spaces)
    features.counts("waiting", phase.waiting if phase else (), spaces)


def _encode_hero(view: View, features: Features) -> None:
    hero = view.state.hero
    content: Content = view.content
    top = max(max(card.top.values()) for card in content.heroes.values())
    features.one_hot("hero", hero.sheet, content.heroes)
    for stat in STATS:
        features.number(stat, hero.stat(stat), top)
    features.number("points", points_left(view), top)
    features.number("moves_left", view.state.moves_left, view.content.numbers.move_actions)
    features.number("herbs", hero.herbs, content.supply["herb"] or 1)
    features.counts(
        "items",
        [held.card for held in hero.items],
        content.items,
        view.content.numbers.item_limit + 1,
    )
    for card in content.items.values():
        uses = [held.uses for held in hero.items if held.card == card.id]
        features.number("uses", max(uses, default=0), card.uses or 1)


def _encode_time(view: View, features: Features) -> None:
    state = view.state
    content: Content = view.content
    longest = sum(max(content.quests[q].rounds for q in pile) for pile in content.piles.values())
    most = max(goal.count for quest in content.quests.values() for goal in quest.goals)
    features.number("round", state.round, longest)
    features.number("rounds_left", rounds_left(view), longest)
    features.number("modifier", state.modifier, view.content.numbers.strength_modifiers)
    features.counts("quests", state.quests, content.quests)
    features.counts("completed", state.completed, content.quests)
    features.counts("deeds", state.deeds, (CURED, EXPLORED, *content.enemies), most)
    features.number("games_played", len(state.records), len(content.ladder))
