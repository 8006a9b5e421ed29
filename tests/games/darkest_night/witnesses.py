"""Cards that show a clause at work, and the positions in which they do.

`test_nested_moments.py` plays each case, and `card_fields.py` excuses those claims and no others.
"""

from typing import NamedTuple

SET_OFF = ("hide", "search", "pray", "left", "entered", "learned", "tactic_used", "fight_won")
SET_OFF += ("elude_attempted", "combat_failed", "blight_created", "blight_destroyed")
SET_OFF += ("location_clear", "necromancer_turn_ends")
GRACE, LOSE = '{ type = "gain", track = "grace" }', '{{ type = "lose", track = "{}" }}'


def ability(when, do, only_if=""):
    chosen = "" if when in SET_OFF else 'optional = true\nlimit = { per = "turn" }'
    return f'when = "{when}"\n{chosen}\nconditions = [{only_if}]\ndo = [{do}]'


def card(name, clause, key="abilities", more=""):
    own = {"powers": 'hero = "knight"', "items": "copies = 2", "blights": "copies = 1\nmight = 5"}
    head = f'[{name}]\nname = "Witness"\n{own.get(name.partition(".")[0], "")}\n{more}'
    return f"{head}\n[[{name}.{key}]]\n{clause}" if clause else head


def choices(game, *wanted):
    """Choose each of `wanted` once, as soon as it is on offer. Otherwise do the least."""
    wanted = [*wanted]
    while game.decision.kind != "halt":
        yield game.decision
        label = next((each for each in wanted if each in game.labels), None)
        if label:
            wanted.remove(label)
        game.choose(label or ("pass" if "pass" in game.labels else game.labels[0]))


def go(game, *wanted):
    for _ in choices(game, *wanted):
        pass
    return game


def go_to(game, about, *steps):
    assert any(decision.about == about for decision in choices(game, *steps))
    return game


CONDITIONS = {
    "fate": ("fate_at_least", ", fate = 3"), "attacker": ("attacking", ""),
    "him": ("against_necromancer", ""), "tactic": ("another_tactic", ""),
    "hit": ("successes", ", least = 1"), "miss": ("successes", ", most = 0"),
    "one": ("rolled_a_one", ""), "roll": ("rolling", ', to = "fight"'),
}  # fmt: skip


def conditions(words):
    return ", ".join('{{ type = "{}"{} }}'.format(*CONDITIONS[each]) for each in words.split())


class Scene(NamedTuple):
    """The Knight stands in the Ruins with the Necromancer. The Altar gives a free action, as does
    beating him, and Anathema a combat with him."""

    holds: str
    """The conditions that hold in it."""
    event: str
    steps: tuple[str, ...]
    rolls: tuple[int, ...]


_DUEL = "attack necromancer", "fight charge"
WON = Scene("fate attacker him tactic hit one", "altar", (*_DUEL, "resolve win"), (1, 6))
ROLLED = WON._replace(holds=f"{WON.holds} roll")
LOST = Scene("fate attacker him tactic miss one", "altar", _DUEL, (1, 1))
ELUDED = Scene("fate him tactic hit one", "anathema", ("elude sprint",), (1, 6))
ATTACKED = Scene("fate attacker tactic miss one", "altar", ("attack spies", "fight charge"), (1, 4))
OMEN = Scene(WON.holds, "", ("attack necromancer", "fight omen", "resolve omen"), (1, 6))
"""The tactic `omen` draws an event."""

ON_A_ROLL = {
    "lose_grace": LOSE.format("grace"),
    "lose_secrecy": LOSE.format("secrecy"),
    "gain": '{ type = "gain", track = "grace", up_to = "default" }',
    "exhaust": '{ type = "exhaust_all" }',
    "choose": '{ type = "choose", options = [{ label = "a" }, { label = "b" }] }',
    "create": '{ type = "create_blight" }',
    "destroy": '{ type = "destroy_any_blight" }',
    "learn": '{ type = "pick_power" }',
    "look": '{ type = "look_up", by = "roll", rows = [] }',
}
"""What each of these items does when it is used after a roll."""


class Case(NamedTuple):
    scene: Scene
    step: str = ""
    """What brings the moment, or has the value read."""
    but: str = ""
    """Conditions of the scene that do not hold there."""
    add: int = 1
    key: str = ""
    """Where the clause stands, if not among a power's own."""
    blights: tuple[str, ...] = ()
    draws: tuple[str, ...] = ()
    rolls: tuple[int, ...] = ()

    @property
    def holds(self):
        return " ".join(each for each in self.scene.holds.split() if each not in self.but.split())


_SPIES, _TAINT = {"blights": ("spies",)}, {"blights": ("taint",)}
MOMENTS = {
    "action": Case(WON),
    "hide": Case(WON, "hide"),
    "search": Case(WON, "search"),
    "pray": Case(WON, "pray"),
    "left": Case(WON, "travel village"),
    "entered": Case(WON, "travel village"),
    "fight_won": Case(WON),
    "tactic_used": Case(WON, but="hit one"),
    "combat_failed": Case(LOST),
    "companion_wounded": Case(LOST, key="companion"),
    "elude_attempted": Case(ELUDED),
    "attack_failed": Case(ATTACKED, **_SPIES),
    "event_drawn": Case(OMEN, draws=("midnight",)),
    "grace_loss": Case(ROLLED, "use lose_grace"),
    "secrecy_loss": Case(ROLLED, "use lose_secrecy"),
    "grace_gain": Case(ROLLED, "use gain"),
    "blight": Case(ROLLED, "use gain", **_TAINT),
    "exhaustion": Case(ROLLED, "use exhaust"),
    "cost": Case(ROLLED, "use choose"),
    "learned": Case(ROLLED, "use learn", key="deck"),
    "before_roll": Case(ROLLED, "use look", but="roll"),
    "blight_created": Case(ROLLED, "use create"),
    "no_bonuses": Case(ROLLED, "use create", draws=("map_3",)),  # a Corruption in the Ruins
    "no_grace_gain": Case(ROLLED, "use create", draws=("map_4",)),  # a Taint
    "blight_destroyed": Case(ROLLED, "use destroy", **_SPIES),
    "location_clear": Case(ROLLED, "use destroy", key="active_abilities", **_SPIES),
}
VALUES = {
    "all_dice": Case(WON, "search"),
    "search_dice": Case(WON, "search"),
    "search_difficulty": Case(WON, "search", add=9, rolls=(6,)),
    "search_cards": Case(WON, "search", rolls=(6,)),
    "pray_dice": Case(WON, "pray"),
    "each_prayer_die": Case(WON, "pray", add=-9),
    "may_pray": Case(WON, add=-1),
    "event_dice": Case(WON, "use omen"),
    "prediction_dice": Case(WON, "use prediction"),
    "monastery_closed": Case(WON),
    "rooted": Case(WON, key="active_modifiers"),
    "travel_steps": Case(WON, "travel village"),
    "highest_fight_die": Case(WON, add=-9),
    "fight_dice": Case(WON, but="hit one"),
    "elude_dice": Case(ELUDED, but="hit one"),
    "attack_dice": Case(ATTACKED, but="miss one", **_SPIES),
    "might": Case(ATTACKED, but="miss", add=-1, key="active_modifiers", **_SPIES),
    "waive_exposure": Case(ATTACKED, **_SPIES),
    "event_cards": Case(OMEN, but="fate", draws=("midnight",)),
    "default_grace": Case(ROLLED, "use gain", add=-9),
    "no_grace_gain": Case(ROLLED, "use gain"),
    "waive_grace": Case(ROLLED, "use lose_grace"),
    "intercession": Case(ROLLED, "use lose_grace", key="shared_modifiers"),
    "waive_secrecy": Case(ROLLED, "use lose_secrecy"),
    "grace_for_secrecy": Case(ROLLED, "use lose_secrecy"),
    "blight_cards": Case(ROLLED, "use create", key="active_modifiers"),
    "ignores_blights": Case(ROLLED, "use gain", key="active_modifiers", **_TAINT),
    "cancels_blight": Case(ROLLED, "use gain", key="active_modifiers", **_TAINT),
    "no_tactics": Case(ROLLED, key="blight"),
    "no_bonuses": Case(ROLLED, key="blight"),
    "shields_others": Case(ROLLED, "use destroy", key="blight", **_SPIES),
}
REDRAWN_AT = ("action", "attack_failed", "blight", "no_grace_gain")
"""Moments of `MOMENTS` at which a hero can choose to swap the event in progress for another."""
IN_A_FREE_MOVE = ("grace_gain", "blight", "learned", "secrecy_loss", "location_clear")
"""The moments that the box's own cards can bring in any window."""
OF_A_WINDOW = ("skip_defense", "blind_necromancer", "discard_event")


def claims_shown():
    for name, cases in (("an ability at {!r}", MOMENTS), ("a modifier of {} if", VALUES)):
        for where, case in cases.items():
            yield from (f"{name.format(where)}: {CONDITIONS[e][0]}" for e in case.holds.split())
    yield from (f"an ability at {when!r}: discard_event" for when in REDRAWN_AT)
    yield from (f"an ability at {w!r}: {tag}" for w in IN_A_FREE_MOVE for tag in OF_A_WINDOW)
