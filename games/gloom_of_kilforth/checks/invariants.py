"""What must always hold. Each id is an entry of the ledger."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from tabletop_engine.core import (
    HIDDEN,
    PhasePlayed,
    find_all,
    invariant,
    require,
    require_a_choice,
    require_no_order,
    require_same,
)

from ..aliases import Table, Transition
from ..cards import CITY, LOOT, NIGHT, REWARD_TYPES, TERRAINS, plot_deck
from ..events import Acted, Camped, ChapterCompleted, DayBegan, FateCalled, TurnBegan
from ..options import EARLY_GLOOM_CARDS
from ..queries.geometry import board_of, lay_out, list_moves, moves
from ..queries.table import cards_out, clashing_assets, enemies_at
from ..state import COMPLETE, FINALE, LIMIT, Engagement, Process, State
from ..vocabulary.effects.on_cards import KeepThis


def _conserved(table: Table, decks: Iterable[str]) -> None:
    content, out = table.content, cards_out(table.state)
    for name in decks:
        deck = table.state.decks[name]
        found = [*deck.with_discards, *[c for c in out if content.deck_of.get(c) == name]]
        require_same(found, content.decks[name], f"the {name} cards")


def _setting_up(table: Table) -> bool:
    return "setup" in table.state.phases


def _processes(state: State) -> Iterator[str]:
    return (scope.name for scope in state.scopes if isinstance(scope, Process))


@invariant("invariant.map-shape")
def the_map_holds_every_location(table: Table) -> None:
    layout = table.state.layout
    require(sorted(layout) == sorted(table.content.locations), "the map has other locations")
    require(layout[len(layout) // 2] == CITY, "Sprawl City is not in the middle")


@invariant("invariant.map-shape", on=PhasePlayed)
def the_map_never_moves(t: Transition[PhasePlayed]) -> None:
    require(t.event.name in ("setup", "map") or t.before.layout == t.after.layout, "the map moved")


@invariant("invariant.city-empty")
def the_city_is_safe(table: Table) -> None:
    state = table.state
    ancients = [each.location for each in state.ancients if each.location]
    for place in (*state.encounters.values(), *state.plots.values(), *ancients):
        require(place != CITY and place in table.content.locations, f"a card lies at {place!r}")


@invariant("invariant.encounter-conservation")
def encounters_are_conserved(table: Table) -> None:
    _conserved(table, TERRAINS)


@invariant("invariant.reward-conservation")
def rewards_are_conserved(table: Table) -> None:
    _conserved(table, REWARD_TYPES)


@invariant("invariant.night-conservation")
def night_cards_are_conserved(table: Table) -> None:
    _conserved(table, [NIGHT])


@invariant("invariant.plot-conservation")
def plots_are_conserved(table: Table) -> None:
    state, plots = table.state, table.content.plots
    used = [] if table.options.first_game else [plot_deck(each.card) for each in state.ancients]
    _conserved(table, used)
    for card in cards_out(state):
        require(card not in plots or table.content.deck_of[card] in used, f"{card} is not in use")
    require(state.plots.keys() <= plots.keys(), "something else lies on the map as a Plot")
    for ancient in state.ancients:
        own = all(plot in plots and plots[plot].ancient == ancient.card for plot in ancient.plots)
        require(own, f"{ancient.card} has another's Plot")


@invariant("invariant.loot-conservation")
def loot_is_conserved(table: Table) -> None:
    _conserved(table, [LOOT])
    for hero in table.state.heroes:
        for token in hero.loot:
            held = token in table.content.loot and table.content.loot[token].is_held
            require(held, f"{token} cannot be held")


@invariant("invariant.night-clock")
def the_night_deck_counts_the_days(table: Table) -> None:
    state = table.state
    if "daylight" in state.phases:
        days = len(table.content.nights) - EARLY_GLOOM_CARDS * table.options.early_gloom
        left = len(state.decks[NIGHT])
        require(0 < left == days + 1 - state.day, f"{left} Night cards on Day {state.day}")


@invariant("invariant.gloom-follows-night")
def gloom_follows_the_night_cards(table: Table) -> None:
    state, left = table.state, set(table.state.decks[NIGHT].cards)
    named = {card.location for card in table.content.nights.values() if card.id not in left}
    odd = named.symmetric_difference(state.gloom).difference(state.flipped)
    require(not odd, f"gloom and the Night cards disagree on {sorted(odd)}")


@invariant("invariant.one-weather")
def there_is_at_most_one_weather(table: Table) -> None:
    state, cards = table.state, table.content.encounter_cards
    out = [card for card in cards_out(state) if card in cards and cards[card].kind == "weather"]
    in_play = [card for card in out if card not in state.revealed]
    require(in_play == [*filter(None, [state.weather])], f"the Weather in play is {in_play}")


@invariant("invariant.no-event-on-map")
def events_do_not_stay(table: Table) -> None:
    cards = table.content.encounter_cards
    for card in table.state.encounters:
        require(card in cards and cards[card].kind != "event", f"{card} is on the map")
    for hero in table.state.heroes:
        for card in hero.hand:
            if card in cards and cards[card].kind == "event":
                require(any(find_all(KeepThis, cards[card])), f"the Event {card} is in a hand")


@invariant("invariant.hero-position")
def heroes_are_on_the_map(table: Table) -> None:
    for hero in table.state.clockwise(0):
        require(hero.location in table.content.locations, f"a hero is at {hero.location!r}")


@invariant("invariant.hp-range")
def hp_is_in_range(table: Table) -> None:
    engagement = table.state.find(Engagement)
    for hero in table.state.heroes:
        require(0 <= hero.hp <= hero.max_hp, f"seat {hero.seat} has {hero.hp} of {hero.max_hp} HP")
        may_be_down = hero.is_out or (engagement and engagement.checking)
        require(hero.hp or may_be_down, f"seat {hero.seat} stands with no HP")


@invariant("invariant.max-health")
def maximum_health_adds_up(table: Table) -> None:
    for hero in table.state.heroes:
        if hero.race:
            printed = table.content.races[hero.race].health
            due = printed + min(hero.chapter, FINALE) - 1 + hero.max_hp_change
            require(hero.max_hp == due, f"maximum health is {hero.max_hp}, not {due}")


@invariant("invariant.no-negatives")
def nothing_is_negative(table: Table) -> None:
    for hero in table.state.heroes:
        numbers = (hero.gold, hero.ap, hero.fate, *[each.successes for each in hero.attempts])
        require(min(numbers) >= 0, f"seat {hero.seat} has a negative count")
    require(all(n > 0 for n in table.state.obstacles.values()), "a pile of obstacles is empty")


@invariant("invariant.ap-within-hp")
def ap_is_within_hp(table: Table) -> None:
    for hero in table.state.heroes:
        require(hero.gained_ap or hero.total_ap <= hero.hp, f"seat {hero.seat} has more AP than HP")


@invariant("invariant.camped")
def camped_heroes_have_nothing_left(table: Table) -> None:
    for hero in table.state.heroes:
        if hero.camped:
            kept = [each for each in hero.attempts if each.card not in table.content.finales]
            require(not hero.total_ap and not kept, f"seat {hero.seat} camps with AP or successes")


@invariant("invariant.camped", on=TurnBegan)
def camped_heroes_take_no_turn(t: Transition[TurnBegan]) -> None:
    require(not t.before.heroes[t.event.seat].camped, "a camped hero takes a turn")


@invariant("invariant.defeated")
def defeated_heroes_lie_in_the_city(table: Table) -> None:
    for hero in table.state.heroes:
        if hero.defeated:
            found = (hero.location, hero.camped, hero.hidden, hero.hp, hero.gold)
            require(found == (CITY, True, False, 0, 0), f"defeated seat {hero.seat} has {found}")


@invariant("invariant.fresh-day", on=DayBegan)
def each_day_starts_fresh(t: Transition[DayBegan]) -> None:
    for hero in t.after.heroes:
        stale = hero.hidden or hero.defeated or hero.camped or hero.veiled
        require(not (stale or hero.attempts or hero.evaded), f"seat {hero.seat} is not fresh")


@invariant("invariant.limits-of-six")
def the_limits_of_six_hold(table: Table) -> None:
    if not any(_processes(table.state)):
        for hero in table.state.heroes:
            counts = (len(hero.assets), len(hero.hand), len(hero.loot))
            require(max(counts) <= LIMIT, f"seat {hero.seat} has {counts} assets, rumours and Loot")


@invariant("invariant.unique-keywords")
def unique_keywords_are_unique(table: Table) -> None:
    if "unique_keyword" not in _processes(table.state):
        for hero in table.state.heroes:
            require(not (clash := clashing_assets(table, hero)), f"{clash} share a keyword")


@invariant("invariant.asset-kinds")
def assets_and_rumours_are_of_their_kinds(table: Table) -> None:
    content = table.content
    for hero in table.state.heroes:
        totem = content.sagas[hero.saga].totem if hero.chapter == COMPLETE else ""
        for card in hero.assets:
            require(card in content.rewards or card == totem, f"{card} cannot be this hero's asset")
        for card in hero.hand:
            require(content.deck_of.get(card, LOOT) != LOOT, f"{card} cannot be a rumour")


@invariant("invariant.fate-once", on=FateCalled)
def fate_is_called_once_a_day(t: Transition[FateCalled]) -> None:
    before, after = t.before.heroes[t.event.seat], t.after.heroes[t.event.seat]
    require(not before.called_fate and (after.called_fate or t.cut_short), "Fate is called twice")


@invariant("invariant.saga-monotonic", phases=("daylight",))
def sagas_go_forwards(t: Transition[PhasePlayed]) -> None:
    pressed = Counter(each.seat for each in t.inside(ChapterCompleted) if each.by_pressure)
    for before, after in zip(t.before.heroes, t.after.heroes, strict=True):
        regaled = after.chapter - before.chapter - pressed[after.seat]
        require(0 <= regaled <= 1, f"seat {after.seat} Regaled {regaled} steps in a Day")


@invariant("invariant.skills")
def skills_match_the_chapters(table: Table) -> None:
    content, heroes = table.content, table.state.heroes
    held = [skill for hero in heroes for skill in hero.skills]
    require(len(held) == len(set(held)), "a skill is held twice")
    for hero in heroes:
        earned = [content.skills[each] for each in hero.skills if each not in hero.granted_skills]
        require(len({each.level for each in earned}) == len(earned), "two skills of one level")
        for skill in earned:
            own = skill.skill_type == content.classes[hero.hero_class].skill_type
            require(own and skill.level < hero.chapter, f"{skill.id} has not been earned")


@invariant("invariant.successes-local")
def successes_are_local(table: Table) -> None:
    content = table.content
    for hero in table.state.heroes:
        cards = [each.card for each in hero.attempts]
        require(len(cards) == len(set(cards)), "two attributes are used against one card")
        for card in cards:
            own = hero.chapter == FINALE and card == content.sagas[hero.saga].finale
            place = content.finales[card].location if own else table.state.encounters.get(card)
            require(place == hero.location, f"seat {hero.seat} has successes against {card}")


@invariant("invariant.enemy-tokens")
def enemy_tokens_lie_on_strangers(table: Table) -> None:
    for hero in table.state.heroes:
        require(len(hero.enemy_tokens) == len(set(hero.enemy_tokens)), "two tokens on one card")
        for card in hero.enemy_tokens:
            stranger = card in table.state.encounters and "stranger" in table.content.keywords[card]
            require(stranger, f"an Enemy token lies on {card}")


@invariant("invariant.foes-unhurt")
def only_a_battle_holds_damage(table: Table) -> None:
    """An Enemy's damage is kept in its engagement and nowhere else."""
    engagements = [scope for scope in table.state.scopes if isinstance(scope, Engagement)]
    require(len(engagements) <= 1, "two foes are engaged at once")
    require(all(each.in_battle or not each.damage for each in engagements), "a foe starts hurt")
    if table.asking in ("action", "after_action", "enemy"):
        require(not engagements, "a battle's damage outlasts it")


def _require_no_enemy(t: Transition[Any]) -> None:
    hero = t.before.heroes[t.event.seat]
    enemies = enemies_at(t.table_before, hero, hero.location)
    require(not enemies, f"seat {hero.seat} ignores {enemies}")


@invariant("invariant.no-action-beside-enemy", on=Acted)
def nobody_acts_beside_an_enemy(t: Transition[Acted]) -> None:
    _require_no_enemy(t)


@invariant("invariant.no-action-beside-enemy", on=Camped)
def nobody_chooses_to_camp_beside_an_enemy(t: Transition[Camped]) -> None:
    if not t.event.forced:
        _require_no_enemy(t)


@invariant("invariant.ancient-count")
def the_ancients_are_counted(table: Table) -> None:
    cards = {each.card for each in table.state.ancients}
    right = len(cards) == len(table.state.ancients) == table.options.ancient_count
    require(right or _setting_up(table), f"the Ancients are {sorted(cards)}")


@invariant("invariant.ancients-on-map")
def ancients_follow_the_first_finale(table: Table) -> None:
    arrived = any(hero.chapter == COMPLETE for hero in table.state.heroes)
    for ancient in table.state.ancients:
        due = table.content.ancients[ancient.card].location if arrived else ""
        require(ancient.location == ("" if ancient.defeated else due), f"{ancient.card} is astray")


@invariant("invariant.one-first-hero")
def somebody_is_first_hero(table: Table) -> None:
    seats = [hero.seat for hero in table.state.clockwise(0)]
    require(table.result or table.state.first_hero in seats, "nobody is First Hero")


@invariant("invariant.team-shape")
def a_team_stands_together(table: Table) -> None:
    turn, heroes = table.state.turn, table.state.heroes
    if turn and turn.team:
        require(turn.seat not in turn.team, "the active hero is their own teammate")
        for hero in [heroes[seat] for seat in (turn.seat, *turn.team)]:
            fit = hero.location == heroes[turn.seat].location and not (hero.hidden or hero.is_out)
            require(fit, f"seat {hero.seat} cannot be in the Team")


@invariant("invariant.eliminated-empty")
def eliminated_heroes_have_nothing(table: Table) -> None:
    for hero in table.state.heroes:
        if hero.eliminated:
            cards = (*hero.hand, *hero.assets, *hero.skills, *hero.loot, *hero.enemy_tokens)
            tokens = hero.gold or hero.fate or hero.total_ap or hero.hp
            asked = table.decision is not None and table.decision.seat == hero.seat
            require(not (cards or tokens or hero.location or asked), f"seat {hero.seat} lingers")


@invariant("invariant.secrets")
def no_view_shows_a_secret(table: Table) -> None:
    state = table.state
    require_no_order(table)
    if table.options.competitive:
        seat = state.next_seat
        for hero in table.as_seen_by(seat).heroes:
            require(hero.hand.seen_by == 1 << hero.seat, f"the hand of seat {hero.seat} is open")
            shown = [each for each in hero.hand.items if each.card != HIDDEN]
            require(all(each.seen_by >> seat & 1 for each in shown), "a rival's rumour shows")


@invariant("invariant.progress")
def somebody_can_choose_until_the_end(table: Table) -> None:
    require_a_choice(table)


def check_caches(table: Table) -> None:
    content, layout = table.content, table.state.layout
    cached, fresh = board_of(table), lay_out(content, layout)
    for place in layout:
        require(
            moves(content, layout, place) == list_moves(content, layout, place),
            f"the cached Moves from {place} differ from the layout",
        )
        require(
            cached.adjacent.neighbours(place) == fresh.adjacent.neighbours(place)
            and cached.routes.neighbours(place) == fresh.routes.neighbours(place),
            f"the cached map differs from the layout at {place}",
        )
