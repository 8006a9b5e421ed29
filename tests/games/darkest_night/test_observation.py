"""An observation shows the table and the question, under labels that say what they are."""

import tabletop_engine as tt

from .table import active, blights, event, hero, pack, start


def seen(game):
    observation = game.view(game.decision.seat).encode()
    return {k: v for k, v in zip(observation.layout.labels, observation.flat(), strict=True) if v}


def test_each_part_has_a_true_shape_and_keeps_its_labels_when_a_card_is_added():
    layout = tt.new_game("darkest_night", 0).view(0).encode().layout
    assert (layout.parts["items"].shape, layout.parts["blights"].shape) == ((4, 12), (7, 15))
    assert not [name for name, part in layout.parts.items() if "index" in part.axes]
    more = tt.new_game("darkest_night", 0, content=pack("items.rope", 'name = "Rope"'))
    assert set(layout.labels) < set(more.view(0).encode().layout.labels)


def test_it_shows_marks_active_powers_and_a_roll():
    rogue = hero("rogue", "forest", "sap", "ambush", items=["bottled_magic", "vanishing_cowl"])
    prince = hero("prince", "swamp", "scouts", "inspire", seat=1)
    table = active("scouts", "ruins"), active("inspire"), blights("forest", "lich", "spies")
    game = start("action", rogue, prince, *table, rolls=[1, 2, 2])
    game.choose("use sap lich", "use vanishing_cowl spies", "attack lich", "fight ambush")
    now = seen(game.pass_until("after_roll"))
    assert now.keys() >= {
        "marked[weakened][lich]", "marked[ignored][spies]", "marked_in[forest]", "marked_by[0]",
        "used[vanishing_cowl]", "locked[0][vanishing_cowl]", "active_there[ruins][scouts]",
        "active_on[1][inspire]", "tactic[ambush]", "flags[attacker]", "flags[fight]",
        "attacked[lich]", "about[after_roll]", "status[1][waiting]",
    }  # fmt: skip
    assert (now["figures[target]"], now["dice[2]"]) == (0.4, 0.5)


def test_it_shows_what_a_question_is_about():
    loss = seen(event("lich", hero()).choose("concede"))
    assert (loss["about_figures[grace]"], loss["about_figures[spent]"]) == (0.1, 1)
    pair = hero(), hero("rogue", seat=1, items=["key"])
    request = seen(start("action", *pair).choose("take key rogue"))
    assert request.keys() >= {"asked_by[0]", "about[take]", "about[key]"}


def test_it_shows_a_card_that_has_been_seen_on_top_of_a_deck():
    wizard = hero("wizard", "forest", "rune_of_clairvoyance"), active("rune_of_clairvoyance")
    game = start("start", *wizard, draws=["midnight"]).choose("use rune_of_clairvoyance events")
    assert seen(game).keys() >= {"on_top[midnight]", "about[events]"}
