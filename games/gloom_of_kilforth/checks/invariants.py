"""What must always hold. Each id is an entry of the ledger."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, Final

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
from ..queries.geometry import board_of, lay_out, list_moves, moves
from ..queries.table import cards_out, clashing_assets, days_left, enemies_at
from ..state import COMPLETE, FINALE, Engagement, Process, State
from ..vocabulary.effects.on_cards import KeepThis

_GONE_AT_DAWN: Final = ("hidden", "defeated", "camped", "veiled", "attempts", "evaded")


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
    require_same(layout, table.content.locations, "the locations of the map")
    middle = layout[len(layout) // 2]
    require(middle == CITY, "Sprawl City is not in the middle", middle=middle)


@invariant("invariant.map-shape", on=PhasePlayed)
def the_map_never_moves(t: Transition[PhasePlayed]) -> None:
    before, after = t.before.layout, t.after.layout
    dealt = t.event.name in ("setup", "map")
    require(dealt or before == after, "the map moved", before=before, after=after)


@invariant("invariant.city-empty")
def the_city_is_safe(table: Table) -> None:
    state = table.state
    ancients = [(each.card, each.location) for each in state.ancients if each.location]
    for card, place in (*state.encounters.items(), *state.plots.items(), *ancients):
        wild = place != CITY and place in table.content.locations
        require(wild, "a card lies outside the wilds", card=card, at=place)


@invariant("invariant.map-marks")
def marks_lie_on_locations(table: Table) -> None:
    state, known = table.state, table.content.locations.keys()
    for what in ("gloom", "flipped", "obstacles"):
        places = getattr(state, what)
        right = len(known & places) == len(places)
        require(right, "a location is unknown or named twice", **{what: places})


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
    others = [card for card in state.plots if card not in plots]
    require(not others, "something else lies on the map as a Plot", cards=others)
    for ancient in state.ancients:
        own = all(plot in plots and plots[plot].ancient == ancient.card for plot in ancient.plots)
        require(own, f"{ancient.card} has another's Plot", plots=ancient.plots)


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
        early = table.content.numbers.early_gloom_cards * table.options.early_gloom
        days = len(table.content.nights) - early
        left = len(state.decks[NIGHT])
        require(0 < left == days + 1 - state.day, f"{left} Night cards on Day {state.day}")
        require(days_left(table) > 0, f"the game goes on to Day {state.day}")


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
        require(
            hero.location in table.content.locations, f"seat {hero.seat} is at {hero.location!r}"
        )


@invariant("invariant.hp-range")
def hp_is_in_range(table: Table) -> None:
    engagement, heroes = table.state.find(Engagement), table.state.heroes
    rewarding = not {"reward", "limit"}.isdisjoint(_processes(table.state))
    asked = table.decision
    one_falls = asked and asked.kind == "discard" and heroes[asked.seat].defeated
    for hero in heroes:
        require(0 <= hero.hp <= hero.max_hp, f"seat {hero.seat} has {hero.hp} of {hero.max_hp} HP")
        may_be_down = hero.is_out or (engagement and engagement.checking) or rewarding or one_falls
        require(hero.hp or may_be_down, f"seat {hero.seat} stands with no HP")


@invariant("invariant.max-health")
def maximum_health_adds_up(table: Table) -> None:
    for hero in table.state.heroes:
        if hero.race:
            printed = table.content.races[hero.race].health
            due = printed + min(hero.chapter, FINALE) - 1 + hero.max_hp_change
            require(
                hero.max_hp == due, f"maximum health is {hero.max_hp}, not {due}", seat=hero.seat
            )


@invariant("invariant.no-negatives")
def nothing_is_negative(table: Table) -> None:
    for hero in table.state.heroes:
        counts = {"gold": hero.gold, "ap": hero.ap, "fate": hero.fate}
        require(min(counts.values()) >= 0, "a count is negative", seat=hero.seat, **counts)
        for each in hero.attempts:
            require(each.successes >= 0, "successes are negative", seat=hero.seat, attempt=each)
    for place, count in table.state.obstacles.items():
        require(count > 0, "a pile of obstacles is empty", at=place, count=count)


@invariant("invariant.ap-within-hp")
def ap_is_within_hp(table: Table) -> None:
    for hero in table.state.heroes:
        within = hero.gained_ap or hero.total_ap <= hero.hp + table.content.numbers.extra_ap
        require(within, "more AP than HP", seat=hero.seat, ap=hero.total_ap, hp=hero.hp)


@invariant("invariant.camped")
def camped_heroes_have_nothing_left(table: Table) -> None:
    for hero in table.state.heroes:
        if hero.camped:
            kept = [each for each in hero.attempts if each.card not in table.content.finales]
            require(not hero.total_ap, "a camped hero has AP", seat=hero.seat, ap=hero.total_ap)
            require(not kept, "a camped hero has successes", seat=hero.seat, attempts=kept)
            require(table.state.marker_taken, "a hero camps and leaves the marker", seat=hero.seat)


@invariant("invariant.camped", on=TurnBegan)
def camped_heroes_take_no_turn(t: Transition[TurnBegan]) -> None:
    require(
        not t.before.heroes[t.event.seat].camped, "a camped hero takes a turn", seat=t.event.seat
    )


@invariant("invariant.defeated")
def defeated_heroes_lie_in_the_city(table: Table) -> None:
    for hero in table.state.heroes:
        if hero.defeated:
            found = (hero.location, hero.camped, hero.hidden, hero.hp)
            require(found == (CITY, True, False, 0), f"defeated seat {hero.seat} has {found}")


def _require_fresh(state: State) -> None:
    for hero in state.heroes:
        stale = {name: value for name in _GONE_AT_DAWN if (value := getattr(hero, name))}
        require(not stale, "a hero is not fresh", seat=hero.seat, **stale)


@invariant("invariant.fresh-day", phases=("night",))
def night_leaves_everybody_fresh(t: Transition[PhasePlayed]) -> None:
    """It blames the Night itself, so that a shrunk test does not start from the stale table."""
    if not t.cut_short:
        _require_fresh(t.after)


@invariant("invariant.fresh-day", on=DayBegan)
def each_day_starts_fresh(t: Transition[DayBegan]) -> None:
    _require_fresh(t.after)


@invariant("invariant.limits-of-six")
def the_limits_hold(table: Table) -> None:
    most = table.content.numbers
    limits = (most.asset_limit, most.hand_limit, most.loot_limit)
    if not any(_processes(table.state)):
        for hero in table.state.heroes:
            counts = (len(hero.assets), len(hero.hand), len(hero.loot))
            within = all(count <= limit for count, limit in zip(counts, limits, strict=True))
            require(within, f"seat {hero.seat} has {counts} assets, rumours and Loot")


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
    require(not before.called_fate, "Fate is called twice", seat=before.seat)
    require(after.called_fate or t.cut_short, "a call on Fate is forgotten", seat=after.seat)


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
    require(len(held) == len(set(held)), "a skill is held twice", skills=held)
    for hero in heroes:
        earned = [content.skills[each] for each in hero.skills if each not in hero.granted_skills]
        levels = {each.level for each in earned}
        require(len(levels) == len(earned), "two skills of one level", skills=hero.skills)
        granted = hero.granted_skills
        held_once = len(set(granted).intersection(hero.skills)) == len(granted)
        require(held_once, "a granted skill is not held", seat=hero.seat, granted=granted)
        for skill in earned:
            own = skill.skill_type in content.classes[hero.hero_class].skill_types
            require(own and skill.level < hero.chapter, f"{skill.id} has not been earned")


@invariant("invariant.successes-local")
def successes_are_local(table: Table) -> None:
    content = table.content
    for hero in table.state.heroes:
        cards = [each.card for each in hero.attempts]
        require(
            len(cards) == len(set(cards)), "two attributes are used against one card", cards=cards
        )
        for card in cards:
            own = hero.chapter == FINALE and card == content.sagas[hero.saga].finale
            place = content.finales[card].location if own else table.state.encounters.get(card)
            require(place == hero.location, f"seat {hero.seat} has successes against {card}")


@invariant("invariant.enemy-tokens")
def enemy_tokens_lie_on_strangers(table: Table) -> None:
    for hero in table.state.heroes:
        tokens = hero.enemy_tokens
        require(len(tokens) == len(set(tokens)), "two tokens on one card", tokens=tokens)
        for card in tokens:
            stranger = card in table.state.encounters and "stranger" in table.content.keywords[card]
            require(stranger, f"an Enemy token lies on {card}")


@invariant("invariant.foes-unhurt")
def only_a_battle_holds_damage(table: Table) -> None:
    """An Enemy's damage is kept in its engagement and nowhere else."""
    engagements = [scope for scope in table.state.scopes if isinstance(scope, Engagement)]
    require(len(engagements) <= 1, "two foes are engaged at once", engagements=engagements)
    for each in engagements:
        require(each.in_battle or not each.damage, "a foe starts hurt", engagement=each)
    if table.asking in ("action", "after_action", "enemy"):
        require(not engagements, "a battle's damage outlasts it", engagements=engagements)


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
        right = ancient.location == ("" if ancient.defeated else due)
        require(right, "an Ancient is astray", ancient=ancient)


@invariant("invariant.ancient-cards")
def ancients_have_their_cards(table: Table) -> None:
    ancients, content, options = table.state.ancients, table.content, table.options
    arrived = any(hero.chapter == COMPLETE for hero in table.state.heroes)
    for ancient in ancients:
        if options.first_game:
            right = not ancient.abilities
        elif options.random_ancient_abilities:
            holders = sum(each.abilities == ancient.abilities for each in ancients)
            right = ancient.abilities in content.ancient_abilities and holders == 1
        else:
            right = ancient.abilities == content.ancients[ancient.card].abilities_card
        require(right, "an Ancient has the wrong Abilities card", ancient=ancient)
        require(ancient.damage >= 0, "an Ancient's damage is negative", ancient=ancient)
        fought = ancient.damage or ancient.plots or ancient.defeated
        require(arrived or not fought, "an Ancient was Assaulted too soon", ancient=ancient)


@invariant("invariant.one-first-hero")
def somebody_is_first_hero(table: Table) -> None:
    seats = [hero.seat for hero in table.state.clockwise(0)]
    first = table.state.first_hero
    require(table.result or first in seats, "nobody is First Hero", first_hero=first)


@invariant("invariant.team-shape")
def a_team_stands_together(table: Table) -> None:
    turn, heroes = table.state.turn, table.state.heroes
    if turn and turn.team:
        require(turn.seat not in turn.team, "the active hero is their own teammate", turn=turn)
        for hero in [heroes[seat] for seat in (turn.seat, *turn.team)]:
            fit = hero.location == heroes[turn.seat].location and not (hero.hidden or hero.is_out)
            require(fit, "a hero cannot be in the Team", hero=hero)


@invariant("invariant.eliminated-empty")
def eliminated_heroes_have_nothing(table: Table) -> None:
    for hero in table.state.heroes:
        if hero.eliminated:
            cards = (*hero.hand, *hero.assets, *hero.skills, *hero.loot, *hero.enemy_tokens)
            tokens = hero.gold or hero.fate or hero.total_ap or hero.hp
            require(
                not (cards or tokens or hero.location or table.asks(hero.seat)),
                "an eliminated hero lingers",
                hero=hero,
            )


@invariant("invariant.secrets")
def no_view_shows_a_secret(table: Table) -> None:
    state = table.state
    require_no_order(table)
    if table.options.competitive:
        seat = state.next_seat
        for hero in table.as_seen_by(seat).heroes:
            require(hero.hand.seen_by == 1 << hero.seat, f"the hand of seat {hero.seat} is open")
            shown = [each for each in hero.hand.items if each.card != HIDDEN]
            leaked = [each.card for each in shown if not each.seen_by >> seat & 1]
            require(not leaked, "a rival's rumour leaks", to_seat=seat, rumours=leaked)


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
