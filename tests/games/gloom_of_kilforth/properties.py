"""What must be true across each event, in any game."""

from tabletop_engine.games import gloom_of_kilforth as gk
from tabletop_engine.testing import whenever


def was(t):
    return t.before.heroes[t.event.seat]


def now(t):
    return t.after.heroes[t.event.seat]


def steps(layout, a, b):
    (ay, ax), (by, bx) = divmod(layout.index(a), 5), divmod(layout.index(b), 5)
    return abs(ay - by) + abs(ax - bx)


@whenever(
    gk.Moved, cases={"shortcut": lambda t: steps(t.before.layout, t.event.left, t.event.to) > 1}
)
def a_move_is_a_step_or_a_shortcut(t):
    left, to = (t.content.locations[place] for place in (t.event.left, t.event.to))
    assert steps(t.before.layout, left.id, to.id) == 1 or "" != left.shortcut == to.shortcut


@whenever(gk.Moved, cases={"occupied": lambda t: t.before.encounters_at(t.event.to)})
def a_move_draws_only_at_an_empty_wild_location(t):
    drew = t.inside(gk.EncounterPlaced) or t.inside(gk.EventResolved)
    assert bool(drew) == (t.event.to != gk.CITY and not t.before.encounters_at(t.event.to))


@whenever(gk.Acted, cases={"hide": lambda t: t.event.kind == "hide"})
def an_action_needs_an_ap(t):
    assert was(t).total_ap > 0 and not was(t).camped
    if t.event.kind == "hide":
        assert now(t).hidden and now(t).total_ap == was(t).total_ap - 1


@whenever(gk.HpLost, cases={"with AP": lambda t: was(t).ap, "with none": lambda t: not was(t).ap})
def ap_go_with_hp(t):
    assert now(t).hp == was(t).hp - t.event.amount
    assert now(t).total_ap == (max(0, was(t).total_ap - t.event.amount) if now(t).hp else 0)


@whenever(gk.Healed, cases={"capped": lambda t: was(t).hp + t.event.amount > was(t).max_hp})
def healing_is_capped_and_gives_no_ap(t):
    assert now(t).hp == min(was(t).max_hp, was(t).hp + t.event.amount)
    assert now(t).total_ap == was(t).total_ap


@whenever(gk.DayBegan)
def a_day_starts_with_ap_equal_to_hp(t):
    assert all(hero.total_ap == hero.hp for hero in t.after.heroes)


@whenever(gk.Camped, cases={"later": lambda t: any(hero.camped for hero in t.before.heroes)})
def the_first_to_camp_takes_the_marker(t):
    later = any(hero.camped for hero in t.before.heroes) or t.before.marker_taken
    assert t.after.first_hero == (t.before.first_hero if later else t.event.seat)


@whenever(gk.Tested, cases={"easy": lambda t: t.options.easy_tests})
def a_test_counts_its_high_dice(t):
    high = sum(face > (3 if t.options.easy_tests else 4) for face in t.event.dice)
    assert t.event.successes == high + t.before.find(gk.Roll).added


@whenever(gk.FoeTested)
def a_foe_needs_fives(t):
    assert t.event.successes == t.event.dice.count(5) + t.event.dice.count(6)


@whenever(gk.FateCalled, cases={"rumour": lambda t: t.event.paid_with == "rumour"})
def fate_costs_one_token_or_one_rumour(t):
    assert now(t).fate + len(now(t).hand) == was(t).fate + len(was(t).hand) - 1


@whenever(gk.EncounterDefeated, cases={"slain": lambda t: t.event.encounter in was(t).enemy_tokens})
def a_defeated_encounter_leaves_the_map(t):
    card = t.event.encounter
    assert t.before.encounters[card] == was(t).location and card not in t.after.encounters
    assert not any(hero.attempt(card) for hero in t.after.heroes)


@whenever(gk.HeroDefeated, cases={"with a card": lambda t: was(t).hand or was(t).assets})
def defeat_costs_the_gold_and_a_card(t):
    had = len(was(t).hand) + len(was(t).assets)
    assert (now(t).gold, now(t).location, now(t).loot) == (0, gk.CITY, was(t).loot)
    assert len(now(t).hand) + len(now(t).assets) == max(0, had - 1)


@whenever(gk.Escaped)
def an_escape_ends_in_camp(t):
    assert now(t).camped and t.event.to != was(t).location
    assert not any(
        t.content.encounter_cards[c].kind == "enemy" for c in t.after.encounters_at(t.event.to)
    )


@whenever(gk.ChapterCompleted)
def a_chapter_adds_one_health(t):
    assert (now(t).chapter, now(t).max_hp) == (was(t).chapter + 1, was(t).max_hp + 1)
    assert now(t).total_ap == was(t).total_ap


@whenever(gk.Exchanged)
def an_exchange_makes_and_loses_nothing(t):
    def wealth(state):
        things = [thing for hero in state.heroes for thing in (*hero.assets, *hero.loot)]
        return sum(hero.gold for hero in state.heroes), sorted(things)

    assert wealth(t.before) == wealth(t.after) and not was(t).hidden


@whenever(gk.Sold)
def a_sale_pays_half(t):
    assert now(t).gold - was(t).gold == t.content.cards[t.event.card].gold // 2


@whenever(gk.PlotPlaced)
def plots_follow_the_gloom(t):
    assert t.event.location in t.before.gloom


@whenever(gk.Assaulted, cases={"with Plots": lambda t: t.after.ancient(t.event.ancient).plots})
def an_assault_takes_the_ancients_plots_alone(t):
    others = {plot for plot in t.before.plots if t.content.plots[plot].ancient != t.event.ancient}
    assert set(t.after.plots) == others and was(t).chapter == gk.COMPLETE


@whenever(gk.Recovered)
def the_defeated_wake_with_two_hp(t):
    assert now(t).hp == min(was(t).max_hp, 2 + was(t).dawn_hp)


ALL = [each for each in list(globals().values()) if hasattr(each, "cases")]
