"""`content`: exports, whole decks, slips and counts."""

import json
import re
import tomllib
from pathlib import Path

import jsonschema
import pytest

import tabletop_engine as tt
from tabletop_engine.cli.export import as_pack
from tabletop_engine.core.content.codec import plain
from tabletop_engine.core.content.shape import card_sections
from tests.toys import advance

DN, GLOOM, LIGHT = "darkest_night", "gloom_of_kilforth", "light_in_the_dark"
LAMP = '[items.lamp]\nname = "Lamp"\ncopies = 5\nstrength = 1\n'


def content_of(name, *sources):
    return tt.new_game(name, 0, content=sources).content


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("box", ["box", "box.xlsx"])
@pytest.mark.parametrize("name", tt.list_games())
def test_an_export_is_the_same_content_in_the_same_order_and_plays_the_same(run, name, box):
    run(f"content export {name} {box}")
    usual, exported = tt.new_game(name, 3), tt.new_game(name, 3, content=box)
    assert plain(exported.content, ordered=True) == plain(usual.content, ordered=True)
    assert advance(exported, 200).history == advance(usual, 200).history
    assert "already" in run(f"content export {name} {box}", status=1)
    assert "(original)" in run(f"content list {name}")
    validator = jsonschema.Draft7Validator(json.loads(run(f"content schema {name}")))
    for path in Path("box").glob("*.toml"):
        validator.validate(tomllib.loads(path.read_text(encoding="utf-8")))
    section = next(iter(card_sections(usual.rules.spec)))
    assert not validator.is_valid({section: {"card": {"colour_of_magic": 8}}})


def test_an_export_keeps_our_comments_and_takes_in_packs(run):
    Path("lamp.toml").write_text(LAMP)
    run(f"content export {LIGHT} ours")
    run(f"content export {LIGHT} mine --content lamp.toml")
    assert "# Names, copies and effects" in Path("ours/items.toml").read_text()
    assert content_of(LIGHT, "mine").items == content_of(LIGHT, "lamp.toml").items
    assert "a folder or an .xlsx" in run(f"content export {LIGHT} items.csv", status=2)


def test_a_pack_can_hold_all_of_a_section():
    whole = tt.Pack("box.toml", f'whole = ["Items"]\n{LAMP}')
    assert list(content_of(LIGHT, whole).items) == ["lamp"]
    assert len(content_of(LIGHT, tt.Pack("box.toml", LAMP)).items) == 12


def test_a_card_of_a_whole_section_inherits_nothing():
    whole = tt.Pack("box.toml", 'whole = ["items"]\n[items.firesword]\nname = "F"\ncopies = 1')
    sword = content_of(LIGHT, whole).items["firesword"]
    assert (sword.strength, sword.origin) == (0, "original")


def test_a_card_that_is_deleted_from_an_export_is_gone(run):
    run(f"content export {LIGHT} box")
    items = Path("box/items.toml")
    items.write_text(re.sub(r"(?s)\[items.firesword\].*?\n\n", "", items.read_text()))
    left = content_of(LIGHT, "box").items
    assert len(left) == 10 and "firesword" not in left


OLD_EXPORT = """#:schema ./pack.schema.json
[powers.charge]
replace = true
name = "Charge"
hero = "knight"
kind = "tactic"
starter = true
tactics = [{ mode = "fight", dice = 2 }]
"""


@pytest.mark.parametrize("export", ["new", "old"])
def test_a_pack_in_an_exported_folder_wins_whatever_its_name(run, export):
    if export == "new":
        run(f"content export {DN} box")
    else:
        Path("box").mkdir()
        Path("box/powers-knight.toml").write_text(OLD_EXPORT)
    for mine in map(Path, ("box/a.toml", "box/my_box.toml", "box/z.toml")):
        mine.write_text('[powers.charge]\nname = "Mine"\n[powers.sprint]\nname = "Run"')
        powers = content_of(DN, "box").powers
        assert (powers["charge"].name, powers["sprint"].name) == ("Mine", "Run")
        assert len(powers) == len(content_of(DN).powers)
        mine.unlink()


def test_a_spare_copy_in_an_old_export_is_read_in_order_of_name(run):
    Path("box").mkdir()
    Path("box/powers copy.toml").write_text(OLD_EXPORT)
    Path("box/powers.toml").write_text(OLD_EXPORT.replace("dice = 2", "dice = 5"))
    assert content_of(DN, "box").powers["charge"].tactics[0].dice == 5


def test_an_export_that_has_lost_its_first_lines_undoes_no_edit_silently(run):
    run(f"content export {DN} box")
    cards = Path("box/blights.toml").read_text().split("\n\n", 1)[1]
    edit = tt.Pack("mine.toml", "[blights.spies]\nmight = 9")
    with pytest.warns(tt.ContentWarning, match=r"blights.spies: this undoes what mine.toml"):
        content_of(DN, edit, tt.Pack("blights.toml", cards))


def test_no_edit_is_undone_silently(run):
    run(f"content export {DN} box")
    edit = tt.Pack("mine.toml", '[powers.charge]\nname = "Mine"')
    with pytest.raises(tt.ContentError, match=r"all of powers, so it undoes mine.toml"):
        content_of(DN, edit, "box")
    by_hand = OLD_EXPORT.partition("\n")[2]
    with pytest.warns(tt.ContentWarning, match=r"own.toml:1: powers.charge: this undoes what mine"):
        content_of(DN, edit, tt.Pack("own.toml", by_hand))
    with pytest.raises(tt.ContentError, match=r"knight.toml:2: powers.charge: this undoes what mi"):
        content_of(DN, edit, tt.Pack("powers-knight.toml", OLD_EXPORT))
    Path("box/mine.toml").write_text(edit.text)
    Path("box/own.toml").write_text(by_hand)
    with pytest.raises(tt.ContentError, match=r"own.toml:1 would undo what mine.toml:1 says of"):
        content_of(DN, "box")
    Path("box/own.toml").write_text("[powers.charge]\nstarter = true")
    assert content_of(DN, "box").powers["charge"].name == "Mine"
    Path("box/powers copy.toml").write_text(Path("box/powers.toml").read_text())
    with pytest.raises(tt.ContentError, match="both hold all of powers"):
        content_of(DN, "box")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('whole = ["item"]', "box.toml:1: whole: there is no section 'item'. Did you mean 'items'"),
        ("whole = true", "expected a list of sections"),
        ('\nwhole = ["heroes"]', "^box.toml.*: heroes: there must be at least 1"),
        ("\n[terrain.17]\nremove = true", "^box.toml:2: terrain: the cards must show exactly one"),
        ("[items.firesord]\nstrength = 3", "box.toml:1: items.firesord: Did you mean 'firesword'"),
    ],
)
def test_a_fault_names_its_place_and_its_cause(text, message):
    with pytest.raises(tt.ContentError, match=message):
        content_of(LIGHT, tt.Pack("box.toml", text))


@pytest.mark.parametrize(
    ("name", "text", "slip"),
    [
        (
            GLOOM,
            '[encounters.kobold]\nkeywords = ["humaniod"]',
            "box.toml:2: encounters.kobold.keywords: no other card has 'humaniod'. Did you mean",
        ),
        (LIGHT, "[enemies.wolf]\nstrength = -4", "box.toml:2: enemies.wolf.strength: -4 is below"),
        (LIGHT, '[enemies.wolf]\nname = " "', "box.toml:2: enemies.wolf.name: the name is empty"),
        (LIGHT, "# to do\n", "box.toml: there are no cards in it"),
    ],
)
def test_a_slip_opens_with_a_warning_and_fails_the_check(run, name, text, slip):
    Path("box.toml").write_text(text)
    with pytest.warns(tt.ContentWarning, match=re.escape(slip)):
        content_of(name, "box.toml")
    output = run(f"content check {name} box.toml", status=1)
    assert slip in output and "No problems" not in output


@pytest.mark.filterwarnings("error")
def test_a_new_keyword_is_no_slip_if_it_is_unlike_ours_or_on_two_cards():
    alike = '[encounters.{}]\nkeywords = ["humanoids"]\n'.format
    for text in (alike("kobold") + alike("bog_wight"), alike("kobold").replace("human", "clock")):
        assert content_of(GLOOM, tt.Pack("box.toml", text)).encounters["kobold"].keywords


def test_check_counts_whose_the_cards_are(run):
    run(f"content export {LIGHT} box")
    Path("box/mine.toml").write_text(LAMP + "[items.herb_mix]\nuses = 2")
    output = run(f"content check {LIGHT} box --games 1")
    # The box has 17 Items. Three are Herb Mix, and only the Firesword's figures are all known.
    assert re.search(r"items\W+8\W+14\W+13\W+22\W+17\W", output)


def test_check_reports_problems_or_plays(run):
    Path("bad.toml").write_text("[blights.spies]\nmite = 1\n[heroes.seer]\ngrace = 1.5")
    output = run("content check darkest_night bad.toml", status=1)
    assert "Did you mean 'might'" in output and "bad.toml:4: heroes.seer.grace" in output
    Path("good.toml").write_text("[heroes.seer]\ngrace = 9")
    assert "Played 2 games" in run("content check darkest_night good.toml --games 2")
    assert "| `lose_turn` |" in run("content vocabulary darkest_night")


def test_printed_words_are_shown_as_typed_and_change_nothing(run):
    Path("box.toml").write_text('[items.firesword]\nprinted = "Gain 9 Strength. WIN!"')
    assert "Printed: Gain 9 Strength. WIN!" in run(f"content list {LIGHT} items --content box.toml")
    mine, ours = content_of(LIGHT, "box.toml"), content_of(LIGHT)
    assert mine.items["firesword"].text == ours.items["firesword"].text


def test_an_export_escapes_what_toml_must():
    cards = {"odd": {"name": 'a "b" \\ [c]\n[d]', "copies": 1}}
    assert tomllib.loads(as_pack(tt.new_game(LIGHT).rules.spec, "items", cards))["items"] == cards


def test_a_whole_deck_beside_an_old_export_of_it_is_refused(run):
    Path("box").mkdir()
    Path("box/powers-knight.toml").write_text(OLD_EXPORT)
    Path("box/mine.toml").write_text('whole = ["powers"]')
    with pytest.raises(tt.ContentError, match=r"mine.toml and powers-knight.toml both hold all"):
        content_of(DN, "box")


def test_a_changed_card_of_an_export_is_not_the_publishers(run):
    run(f"content export {LIGHT} box")
    for file, old, new in (("items", "strength = 2", "strength = 4"), ("numbers", "= 2", "= 3")):
        path = Path(f"box/{file}.toml")
        path.write_text(path.read_text().replace(old, new))
    mine = content_of(LIGHT, "box")
    assert (mine.items["firesword"].origin, mine.numbers.origin) == ("original", "original")
    assert mine.tokens["herb"].origin == "rulebook"


@pytest.mark.parametrize("box", ["box", "box.xlsx"])
@pytest.mark.parametrize(
    ("house", "place"),
    [
        ("[items.firesword]\nstrength = 4", "items.firesword"),
        ("[items.firesword]\nremove = true", "items.firesword"),
        (LAMP, "items.lamp"),
        ("[numbers]\nitem_limit = 5", "numbers.item_limit"),
    ],
)
def test_an_export_of_the_base_may_not_undo_a_variant(run, box, house, place):
    run(f"content export {LIGHT} {box}")
    rule = tt.Pack("sharp.toml", house)
    sharp = tt.variant(LIGHT, "sharp", content=rule)
    with pytest.raises(tt.ContentError, match=f"{place}: this would undo what sharp says"):
        content_of(sharp, box)
    both = tt.variant(LIGHT, "both", content=[box, rule])
    assert plain(content_of(both)) == plain(content_of(sharp))


def test_a_whole_deck_may_give_a_variants_card_a_figure_of_its_own():
    sharp = tt.variant(LIGHT, "sharp", content=tt.Pack("a.toml", "[numbers]\nitem_limit = 5"))
    mine = tt.Pack("b.toml", 'whole = ["numbers"]\n[numbers]\nitem_limit = 6')
    assert content_of(sharp, mine).numbers.item_limit == 6


@pytest.mark.filterwarnings("error")
def test_a_word_from_a_fields_own_list_is_no_slip():
    """Other cards have "fatigue" in a field of this name."""
    tonic = '[consumables.tonic]\nname = "Tonic"\nprice = 1\n'
    tonic += 'do = [{ type = "cure", what = "fatigued" }]'
    assert content_of("darklight", tt.Pack("a.toml", tonic)).consumables["tonic"].do


@pytest.mark.parametrize("later", ["box", "box.xlsx", "partial.toml"])
def test_an_edit_inside_an_export_is_not_undone_by_another(run, later):
    for name in ("mine", "box", "box.xlsx"):
        run(f"content export {LIGHT} {name}")
    items = Path("mine/items.toml")
    Path("partial.toml").write_text(re.sub("whole = .*", "", items.read_text()))
    items.write_text(items.read_text().replace("strength = 2", "strength = 7"))
    with pytest.raises(tt.ContentError, match=r"undoes (what )?items.toml"):
        content_of(LIGHT, "mine", later)
    assert (
        content_of(LIGHT, later.replace("partial.toml", "box"), "mine").items["firesword"].strength
        == 7
    )
