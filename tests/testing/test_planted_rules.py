"""The kit can fail: it finds faults planted in Darkest Night, and shrinks them to a short test."""

import pytest

from tabletop_engine.testing import RuleFailure, check
from tests.games.darkest_night import properties

from .planting import plant

FAULTS = {
    "travel gains up to 6": ("rules.movement.travel", "up_to=TRAVEL_SECRECY", "up_to=6"),
    "he wins ties": ("queries.table.detected", "roll > hero.secrecy", "roll >= hero.secrecy"),
    "he chases the farthest": ("rules.necromancer._pursuit", "hero: steps[", "hero: -steps["),
    "arriving home earns Secrecy": (
        "rules.phases.end_step",
        "not turn.left_monastery",
        "hero.location == MONASTERY",
    ),
    "death leaves Darkness alone": (
        "rules.death.die",
        "change_darkness(ctx, ctx.content.numbers.darkness_per_death)",
        "pass",
    ),
    "a replacement has full Grace": (
        "rules.setup._bring_in",
        ".grace - hero.replacement",
        ".grace",
    ),
    "a used item is not returned": ("rules.items.discard", "ctx.state.stock[item] += 1", "pass"),
    "a relic has no upkeep": ("rules.phases.start_step", "if RELIC in hero.items", "if False"),
    "at 20 only a 1 adds a blight": ("rules.necromancer.blight_step", "in (1, 2)", "in (1,)"),
    "at 25 might stays the same": ("queries.table.mights", "modified_by(is_dark", "modified_by(0"),
    "past 30 one blight at most": (
        "rules.blights.change_darkness",
        "range(excess)",
        "range(min(1, excess))",
    ),
    "two Dark Fogs count as one": (
        "queries.reach.reaching",
        "among(felt(at, hero, location))",
        "among(dict.fromkeys(felt(at, hero, location)))",
    ),
    "a Shroud fails in a crowd": (
        "queries.table.can_destroy",
        "if blight in shields",
        "if blight in shields or len(at.state.blights[location]) == 4",
    ),
    "a blessing outlives its target": ("rules.death.die", " or active.target == hero.sheet", ""),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_found_and_shrunk(monkeypatch, fault):
    plant(monkeypatch, *FAULTS[fault])
    with pytest.raises(RuleFailure) as raised:
        check("darkest_night", *properties.ALL)
    failure = raised.value
    assert failure.test and failure.facts <= 10 and failure.steps <= 15, str(failure)
    assert f"seed {failure.seed}" in str(failure)
    pasted = {each.name: each for each in properties.ALL}
    exec(failure.test, pasted)
    with pytest.raises(type(failure.__cause__)) as again:
        pasted["test_shrunk"]()
    assert type(again.value) is type(failure.__cause__)
