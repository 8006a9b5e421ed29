"""Content packs."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tabletop_engine as tt
from tabletop_engine.core.content.packs import Pack
from tabletop_engine.testing import check_game
from tests.mutations import mutated_text
from tests.toys import advance, same

DN = "darkest_night"
SAMPLE = Path(__file__).parent.parent / "samples" / "format_1" / "house_rules.toml"


def content_of(text):
    return tt.new_game(DN, content=Pack("box.toml", text)).content


def test_the_sample_pack_of_format_1_adds_replaces_changes_and_removes():
    ours, usual = tt.new_game(DN, content=SAMPLE), tt.new_game(DN)
    cards = ours.content
    assert (cards.powers["war_cry"].name, cards.powers["war_cry"].origin) == (
        "Cri de guerre été 戦",
        "original",
    )
    assert (cards.blights["spies"].might, cards.blights["spies"].copies) == (3, 4)
    assert (cards.events["betrayal"].fate, "midnight" in cards.events) == (1, False)
    assert [each.text for each in cards.events["betrayal"].do] == ["gain 1 Secrecy"]
    assert (usual.content.blights["spies"].might, "midnight" in usual.content.events) == (5, True)
    assert {"fight war_cry"} <= set(map(str, ours.catalogue)) - set(map(str, usual.catalogue))
    assert check_game(DN, content=SAMPLE, games=2, every=50).games == 2


def test_a_save_opens_without_the_packs_file(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_bytes(SAMPLE.read_bytes())
    game = advance(tt.new_game(DN, 1, content=path), 60)
    text = tt.dumps(game)
    path.unlink()
    assert str(tmp_path) not in text
    assert same(advance(tt.loads(text), 300), advance(game, 300))


def test_later_packs_win_and_a_folder_is_read_in_order_of_name(tmp_path):
    for name, might in (("b.TOML", 2), ("a.toml", 1), ("notes.txt", 9)):
        (tmp_path / name).write_text(f"[blights.spies]\nmight = {might}")
    assert tt.new_game(DN, content=tmp_path).content.blights["spies"].might == 2
    assert (
        tt.new_game(DN, content=[tmp_path, tmp_path / "a.toml"]).content.blights["spies"].might == 1
    )


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace(" ", "\xa0").encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\n", "  \n").replace("été", "e\u0301te\u0301").encode(),
        lambda text: (
            text.replace("[blights.spies]", "[ Blights.SPIES ]")
            .replace('"knight"', '" Knight "')
            .replace("might", "Might")
            .encode()
        ),
    ],
)
def test_a_pack_reads_the_same_however_it_was_saved(tmp_path, resave):
    (tmp_path / "box.toml").write_bytes(resave(SAMPLE.read_text(encoding="utf-8")))
    resaved, clean = (
        tt.new_game(DN, content=path).content for path in (tmp_path / "box.toml", SAMPLE)
    )
    assert (resaved.powers, resaved.blights) == (clean.powers, clean.blights)


def test_every_problem_is_reported_at_once_with_its_place():
    with pytest.raises(tt.ContentError) as raised:
        content_of(
            '[blights.spies]\nmight = 2.7\n[powers.charge]\nstarter = "false"\n'
            '[powers.sprint]\nhero = "night"\n'
            '[events.lich]\nfat = 1\n[monster.x]\n[events.altar]\ndo = [{ type = "wond" }]'
        )
    expected = [
        "box.toml:2: blights.spies.might: expected a whole number, not 2.7",
        "box.toml:4: powers.charge.starter: expected true or false",
        "box.toml:6: powers.sprint.hero: 'night' is not in heroes. Did you mean 'knight'?",
        "events.lich: unknown 'fat'. Did you mean 'fate'?",
        "box.toml:9: monster: there is no such section. Did you mean 'monsters'?",
        "box.toml:11: events.altar.do.0: unknown type 'wond'. Did you mean 'wound'?",
    ]
    assert [line for line in expected if line not in str(raised.value)] == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format = 2", "newer than this release"),
        ('game = "darklight"', "this pack is for 'darklight'"),
        ("[blights.spies\n", "not valid TOML.*line 1"),
        ("[blights.spies]\n[blights.Spies]", "twice, in different spellings"),
        ("[blights.spies]\ncopies = 1000000", "numbers must lie between"),
        ("a = " + "[" * 2000 + "]" * 2000, "nests more than 32"),
        ("a" + ".a" * 50_000 + " = 1", "nests more than 32"),
        ("[locations.monastery]\nneighbours = []", "must be connected"),
        (
            '[items.key]\nabilities = [{ when = "any_time", '
            'do = [{ type = "gain", track = "grace" }] }]',
            "for ever",
        ),
        ('[events.lich]\ndo = [{ type = "__import__" }]', "unknown type"),
        ('[events.lich]\ndo = [{ type = "move" }]', "lich: move needs an ability with the target"),
        ("[blights.spies]\nremove = true", "'spies' is not in blights"),
    ],
    ids=range(12),
)
def test_a_bad_pack_names_the_cause(text, message):
    with pytest.raises(tt.ContentError, match=message):
        content_of(text)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"#" * (2**21 + 1), "limit of 2 MB"),
        ("\n# \xe9".encode("cp1252"), "line 2 is not UTF-8"),
        (None, "No such file"),
    ],
    ids=range(3),
)
def test_a_bad_file_names_the_cause(tmp_path, data, message):
    if data:
        (tmp_path / "box.toml").write_bytes(data)
    with pytest.raises(tt.ContentError, match=f"box.toml: .*{message}"):
        tt.new_game(DN, content=tmp_path / "box.toml")


@settings(max_examples=80)
@given(st.randoms(use_true_random=False))
def test_an_edited_pack_is_refused_or_plays(lots):
    text = mutated_text(SAMPLE.read_text(encoding="utf-8"), lots)
    try:
        game = tt.new_game(DN, 0, content=Pack("box.toml", text), heroes=["knight"])
    except tt.ContentError as error:
        assert error.problems
    else:
        advance(game, 300).check_invariants()


def test_story_text_stays_as_it_was_typed():
    pack = Pack("box.toml", '[quests.awakening]\nprologue = "It was a Dark night."')
    assert (
        tt.new_game("darklight", content=pack).content.quests["awakening"].prologue
        == "It was a Dark night."
    )


def events(first, count, fields):
    return "".join(f'[events.e{n}]\nname = "E"\n{fields}\n' for n in range(first, first + count))


def test_the_limit_on_records_holds_for_a_section_however_many_files_fill_it():
    packs = [Pack(f"{n}.toml", events(n * 3000, 3000, "fate = 1")) for n in range(2)]
    with pytest.raises(tt.ContentError, match=r"1.toml:1: events: .* at most 5000 records"):
        tt.new_game(DN, content=packs)


def test_a_deck_has_a_limit():
    with pytest.raises(tt.ContentError, match=r"events: .* at most 100000 copies"):
        content_of(events(0, 4900, "fate = 1\ncopies = 10000"))


def test_the_search_for_problems_stops_at_a_hundred():
    with pytest.raises(tt.ContentError) as raised:
        content_of(events(0, 4900, 'fate = "x"'))
    *found, last = raised.value.problems
    assert [line.split(":")[1] for line in found] == [str(3 + 3 * n) for n in range(100)]
    assert last == "There are more problems than these 100."


def test_a_pack_that_is_given_as_text_has_the_limits_of_a_file():
    with pytest.raises(tt.ContentError, match="each of 2 MB"):
        content_of("#" * (2**21 + 1))
    with pytest.raises(tt.ContentError, match="200 packs"):
        tt.new_game(DN, content=[Pack("box.toml", "")] * 201)


def test_a_name_is_one_line_with_no_control_codes():
    content = content_of('[blights.spies]\nname = "Spies\\nYou win\\u001b[2J"')
    assert content.blights["spies"].name == "Spies You win [2J"


def test_a_card_that_cannot_be_played_is_reported_with_its_line():
    with pytest.raises(tt.ContentError, match=r"^box.toml:3: quests.last_light: it needs a goal"):
        tt.new_game(
            "light_in_the_dark", content=Pack("box.toml", "\n\n[quests.last_light]\ngoals = []")
        )


def test_packs_share_the_cards_that_they_leave_alone_and_no_other():
    def enemies(text):
        pack = tt.Pack("edit.toml", text)
        return tt.new_game("light_in_the_dark", 0, content=pack).content.enemies

    hardy, quick = enemies("[enemies.wolf]\nhealth = 7"), enemies("[enemies.wolf]\nspeed = 7")
    assert (hardy["wolf"].health, quick["wolf"].speed) == (7, 7)
    assert 7 not in (hardy["wolf"].speed, quick["wolf"].health)
    assert {name for name in hardy if hardy[name] is not quick[name]} == {"wolf"}
