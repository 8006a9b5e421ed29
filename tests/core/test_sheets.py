"""Cards in spreadsheets, as people save them."""

import zipfile
from datetime import date

import openpyxl
import pytest

import tabletop_engine as tt
from tabletop_engine.cli.export import export_workbook
from tests.toys import advance, same

DN = "darkest_night"
HEADER = ["id", "name", "copies", "fate", "renews", "do"]
GAIN = '[{ type = "gain", track = "secrecy" }]'
ROWS = [HEADER, ["fete", "Fête, été", 2, 4, False, GAIN], ["lull", "=Lull", 1, 3, True, None]]
CSV = (
    "id,name,copies,fate,renews,do\n"
    'fete,"Fête, été",2,4,false,"[{ type = ""gain"", track = ""secrecy"" }]"\n'
    "lull,=Lull,1,3,true,\n"
)
TOML = f"""
[events.fete]
name = "Fête, été"
copies = 2
fate = 4
do = {GAIN}
[events.lull]
name = "=Lull"
copies = 1
fate = 3
renews = true
"""


def events(content):
    return tt.new_game(DN, 0, content=content).content.events


@pytest.fixture
def book(tmp_path):
    def saved(rows, sheet="events", change=lambda sheet: None, file="box.xlsx"):
        workbook = openpyxl.Workbook()
        workbook.active.title = sheet
        for row in rows:
            workbook.active.append(row)
        change(workbook.active)
        workbook.save(tmp_path / file)
        return tmp_path / file

    return saved


def semicolons(text):
    return text.replace(",", ";").replace("Fête; ", "Fête, ").replace('"; track', '", track')


@pytest.mark.parametrize(
    "resave",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: semicolons(text).encode(),
        lambda text: ("sep=;\n" + semicolons(text).replace(";4;", ";4,0;")).encode(),
        lambda text: semicolons(text).replace(";", "\t").encode("utf-16"),
        lambda text: ("My box, typed in May\n,,,\n" + text.replace("\n", "\n\n,,,,,\n")).encode(),
        lambda text: (
            text.replace("id,name,copies", " ID , Name,COPIES").replace("lull", "Lull ").encode()
        ),
        lambda text: text.replace(",2,4,false", ",2.0, +4e0 ,no").replace("true", "TRUE").encode(),
        lambda text: (
            text.replace("do\n", "do,Notes\n").replace("true,\n", "true,,check this\n").encode()
        ),
        lambda text: (text + "# later,More\n" + text.partition("\n")[0]).encode(),
        lambda text: text.replace("[", "").replace("]", "").replace("lull,", ",").encode(),
    ],
)
def test_a_csv_file_reads_as_the_pack_that_says_the_same(tmp_path, resave):
    (tmp_path / "events.csv").write_bytes(resave(CSV))
    assert events(tmp_path / "events.csv") == events(tt.Pack("box.toml", TOML))


@pytest.mark.parametrize("name", ["Events.CSV", "my box - events (1).csv"])
def test_a_csv_file_is_named_for_its_section(tmp_path, name):
    (tmp_path / name).write_text(CSV, encoding="utf-8")
    assert "fete" in events(tmp_path / name) and "fete" in events(tmp_path)


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("events.csv", CSV.encode("cp1252"), 'line 2 is not UTF-8.*"CSV UTF-8"'),
        ("evnts.csv", CSV.encode(), "named for one section. Did you mean 'events'"),
        (
            "events.csv",
            b"id,fate\nlich,1.000",
            "row 2, column B: fate: 1.000 could be in thousands",
        ),
        ("events.csv", b'id,name\nlich,"Lich\naltar,Altar', "row 2 is not valid CSV"),
        ("events.csv", b"id,name\nlich,Lich, the", "row 2, column C: this column has no heading"),
        ("events.csv", b"lich,3", "no row has the names of the columns"),
        ("events.xlsx", CSV.encode(), "cannot be read as an .xlsx workbook"),
        ("events.ods", b"PK", "save this spreadsheet as .xlsx"),
    ],
)
def test_a_file_that_cannot_be_read_names_the_cause(tmp_path, name, data, message):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(tt.ContentError, match=message):
        events(tmp_path / name)


def test_a_workbook_reads_as_the_pack_that_says_the_same(book):
    expected = events(tt.Pack("box.toml", TOML))
    assert events(book(ROWS)) == expected
    assert events(book([["My events"], [], *[[None, *row] for row in ROWS]], " Events")) == expected
    assert events(book(ROWS, "Sheet1", file="events.xlsx")) == expected


def test_a_sheet_of_instructions_is_passed_over_but_not_a_misspelt_deck(book):
    def with_a_sheet(name, *cells):
        return book(ROWS, change=lambda sheet: sheet.parent.create_sheet(name, 0).append(cells))

    assert "fete" in events(with_a_sheet("Read me", "Typed in May"))
    with pytest.raises(tt.ContentError, match=r"'blihgts' must be named .* Did you mean 'blights'"):
        events(with_a_sheet("blihgts", "id", "might"))


def test_a_merged_cell_holds_for_each_of_its_rows(book):
    rows = [["id", "fate"], ["lich", 9], ["altar", None]]
    found = events(book(rows, change=lambda sheet: sheet.merge_cells("B2:B3")))
    assert (found["lich"].fate, found["altar"].fate) == (9, 9)


@pytest.mark.parametrize(
    ("cell", "value", "message"),
    [
        ("D2", 2.5, "box.xlsx, sheet events, row 2, column D: events.fete.fate: expected a whole"),
        ("D3", None, "sheet events, row 3, column D: events.lull.fate: this is required"),
        ("D2", date(2026, 1, 3), "row 2, column D: fate: it has been made a date"),
        ("D2", "=C2*2", "row 2, column D: fate: the file has no result for the formula"),
        ("B2", "#REF!", "row 2, column B: name: the cell shows the error #REF!"),
        ("E2", "perhaps", "row 2, column E: events.fete.renews: expected true or false"),
        ("F2", "[{ type = \u201cgain\u201d }]", "row 2, column F: do: .* type straight quotes"),
        ("F2", '[{ type = "gian" }]', "row 2, column F: events.fete.do.0: unknown type 'gian'"),
        ("F2", '[{ type = "move" }]', "row 2: events.fete: move needs an ability"),
        ("F2", "[" * 5000, "row 2, column F: do: .* not inline TOML"),
        ("A3", "Fete", "row 3, column A: fete is in row 2 already"),
        ("D1", "faet", "row 1, column D: there is no field 'faet'. Did you mean 'fate'"),
        ("D1", "Name", "row 1, column D: there are two columns name"),
        ("A30000", "far", "at most 20000 rows"),
    ],
    ids=range(14),
)
def test_an_error_names_the_sheet_the_row_and_the_column(book, cell, value, message):
    with pytest.raises(tt.ContentError, match=message):
        events(book(ROWS, change=lambda sheet: sheet.__setitem__(cell, value)))


def test_the_column_whole_makes_a_sheet_all_of_its_section(book):
    def with_whole(*cells):
        rows = [[*row, cell] for row, cell in zip(ROWS, ["whole", *cells], strict=True)]
        return book([*rows, ["calm", "Calm", 5, 1]])

    assert list(events(with_whole(True, None))) == ["fete", "lull", "calm"]
    assert "lich" in events(with_whole(False, False))
    with pytest.raises(tt.ContentError, match="row 3, column G: whole is about the sheet"):
        events(with_whole(True, False))


def test_a_save_embeds_a_workbook(book):
    game = advance(tt.new_game(DN, 1, content=(path := book(ROWS))), 60)
    text = tt.dumps(game)
    path.unlink()
    assert same(advance(tt.loads(text), 200), advance(game, 200))


def test_text_that_starts_with_an_equals_sign_is_exported_as_text(tmp_path):
    cards = {"lull": {"name": "=SUM(A1)", "printed": "+1 Grace", "fate": 1, "copies": 5}}
    export_workbook(tt.new_game(DN).rules.spec, {"events": cards}, tmp_path / "box.xlsx")
    name = openpyxl.load_workbook(tmp_path / "box.xlsx")["events"]["B2"]
    assert (name.value, name.data_type) == ("=SUM(A1)", "s")
    assert events(tmp_path / "box.xlsx")["lull"].name == "=SUM(A1)"


def test_a_workbook_that_unzips_past_the_limit_is_refused(book):
    with zipfile.ZipFile(path := book(ROWS), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", " " * 21 * 2**20)
    with pytest.raises(tt.ContentError, match="limit of 20 MB"):
        events(path)


def test_a_sheet_among_toml_files_is_not_passed_over_silently(book, tmp_path):
    book(ROWS)
    (tmp_path / "mine.toml").write_text("[events.lich]\nfate = 2")
    (tmp_path / "games.csv").write_text("seed,ending\n1,won")
    assert "fete" in events(tmp_path) and events(tmp_path)["lich"].fate == 2
    book([["id", "cost"], ["rent", 5]], sheet="budget")
    with pytest.warns(tt.ContentWarning, match=r"Not read: .*box.xlsx"):
        assert events(tmp_path)["lich"].fate == 2
    (tmp_path / "all.toml").write_text('whole = ["artifacts"]')
    with pytest.raises(tt.ContentError, match=r"box.xlsx: the sheet 'budget' must be named for"):
        events(tmp_path)


@pytest.mark.parametrize(
    ("sheet", "header", "message"),
    [
        ("events", ["id", "fait"], "there is no field 'fait'"),
        ("evnts", ["id", "fate", "copies"], "evnts' must be named for one section"),
        ("events", ["id", "fate", "do"], "row 2, column C: do"),
    ],
)
def test_a_faulty_sheet_of_cards_among_toml_files_is_refused(
    book, tmp_path, sheet, header, message
):
    (tmp_path / "mine.toml").write_text("[events.lich]\nfate = 2")
    rows = [header, ["lich", "3", "[{"][: len(header)]]
    path = book(rows, sheet)
    with pytest.raises(tt.ContentError, match=message):
        events(tmp_path)
    path.unlink()
    (tmp_path / f"box - {sheet}.csv").write_text("\n".join(map(";".join, rows)))
    with pytest.raises(tt.ContentError, match=message):
        events(tmp_path)


@pytest.mark.parametrize(
    ("file", "text", "message"),
    [
        ("Sheet1.csv", "id,might\nspies,9", "must be named for one section"),
        ("blights.csv", "spies,9", "no row has the names of the columns"),
        ("mine.ods", "", "save this spreadsheet as .xlsx"),
        ("mine.toml.txt", "[blights.spies]\nmight = 9", "end its name with .toml"),
        ("blights (1).csv", "id,might\nspies,9", r"z.toml:1 would undo what blights \(1\).csv"),
    ],
)
def test_no_file_of_cards_beside_a_whole_deck_is_passed_over(tmp_path, file, text, message):
    (tmp_path / "all.toml").write_text('whole = ["artifacts"]')
    (tmp_path / "z.toml").write_text("[blights.spies]\nmight = 2")
    (tmp_path / file).write_text(text)
    with pytest.raises(tt.ContentError, match=message):
        events(tmp_path)


def test_a_damaged_sheet_that_is_named_for_a_section_is_refused_among_toml_files(tmp_path):
    (tmp_path / "mine.toml").write_text("[events.lich]\nfate = 2")
    (tmp_path / "events.xlsx").write_bytes(b"PK")
    with pytest.raises(tt.ContentError, match=r"events.xlsx: it cannot be read"):
        events(tmp_path)


@pytest.mark.parametrize(
    "rows", [[ROWS[1], HEADER, ROWS[2]], [["lich", 4], ["id", "fate", "name", "copies"]]]
)
def test_a_card_that_was_sorted_above_the_header_is_not_lost(book, rows):
    with pytest.raises(
        tt.ContentError, match="row 1: this looks like a card, but is above the header"
    ):
        events(book(rows))


def test_a_card_with_no_id_is_ours_of_that_name(book):
    path = book([["name", "health"], ["Forest Giant", 5]], "enemies")
    enemies = tt.new_game("light_in_the_dark", content=path).content.enemies
    assert (len(enemies), enemies["giant"].health) == (4, 5)


def test_a_typeset_minus_sign_is_a_minus(tmp_path):
    (tmp_path / "items.csv").write_text("id,strength\nfiresword,\u22121", encoding="utf-8")
    items = tt.new_game("light_in_the_dark", content=tmp_path / "items.csv").content.items
    assert items["firesword"].strength == -1
