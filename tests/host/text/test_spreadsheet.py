import io
import zipfile
from datetime import date, datetime

import pytest
from openpyxl import Workbook

from rollbox.base.errors import RollboxError
from rollbox.text.spreadsheet import files, sheet
from rollbox.text.spreadsheet.games import games_in
from rollbox_core.games import preset

FIRST = ("2025-03-08", {"Ann": 10350, "Bob": 8200, "Cy": 6400})
SECOND = ("2025-03-15", {"Ann": 7000, "Bob": 10100})
WIDE = "Date,Ann,Bob,Cy\n2025-03-08,10350,8200,6400\n2025-03-15,7000,10100,\n"
LONG = """Date,Player,Score
2025-03-08,Ann,10350
2025-03-08,Bob,8200
2025-03-08,Cy,6400
2025-03-15,Ann,7000
2025-03-15,Bob,10100
"""
ROWS = [
    ["Date", "Ann", "Bob", "Cy"],
    [date(2025, 3, 8), 10350, 8200.0, 6400],
    [datetime(2025, 3, 15), 7000, "10,100", None],
]


def read(content, rules="classic"):
    if isinstance(content, bytes):
        sheets = files.workbook_sheets(content, "old")
    else:
        sheets = [files.csv_sheet(content, "old", files.separator_of(content, "old") or ",")]
    return list(games_in(sheets, "old", preset(rules)))


def results(content):
    return [
        (game.when and str(game.when), dict(zip(game.game.players, game.game.totals, strict=True)))
        for game in read(content)
    ]


def workbook(**pages):
    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in pages.items():
        page = book.create_sheet(title)
        page.sheet_state = "hidden" if title == "hidden" else "visible"
        for row in rows:
            page.append(row)
    book.save(file)
    return file.getvalue()


def with_xml_changed(data, old, new):
    source, file = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as changed:
        for name in source.namelist():
            changed.writestr(name, source.read(name).replace(old, new))
    return file.getvalue()


SAME_GAMES = {
    "wide": WIDE,
    "long": LONG,
    "tabs": WIDE.replace(",", "\t"),
    "semicolons": "sep=;\n" + WIDE.replace(",", ";").replace("10350", "10,350"),
    "titles": "Our scores, kept by Mum\nYear,2025\n\n" + WIDE.replace("\n", "\n,,,\n"),
    "thousands": WIDE.replace("10350", '"10,350"')
    .replace("8200", "8 200")
    .replace("7000", "7000.0"),
    "full stops": WIDE.replace("10350", "10.350").replace("7000", "7.000"),
    "letter case": LONG.replace("15,Ann", "15, ANN "),
    "total as score": LONG.replace("Score", "Total"),
    "a count": WIDE.replace("Date,", "Date,Players,")
    .replace("08,", "08,3,")
    .replace("15,", "15,2,"),
    "a dash": WIDE.replace("10100,", "10100,-"),
    "totals": WIDE + "Total:,17350,18300,6400\nWins,1,1,0\n",
    "bare totals": WIDE + ",17350,18300,6400\n",
    "stale totals": WIDE + "Gesamt,17300,18300,6400\n",
    "long totals": LONG + "Total,Ann,17350\n,,42050\n",
    "more bare totals": WIDE + ",17350,18300,6400\n,10350,10100,6400\n",
    "running totals": "Date,Ann,Bob,Cy,Ann's total,Running Bob,Cy wins\n"
    "2025-03-08,10350,8200,6400,10350,8200,0\n2025-03-15,7000,10100,,17350,18300,0",
    "German totals": "Datum;Ann;Bob;Cy;Summe\n08.03.2025;10.350,00;8.200,00;6.400,00;24.950,00\n"
    "15.03.2025;7.000,00;10.100,00;;17.100,00",
    "true in German": "Date,Player,Score,Won\n2025-03-08,Ann,10350,WAHR\n,Bob,8200,FALSCH\n"
    ",Cy,6400,FALSCH\n2025-03-15,Ann,7000,FALSCH\n,Bob,10100,WAHR",
    "a unit": WIDE.replace("10350", '"10,350 pts"'),
    "two rows of headings": WIDE.replace("Date,", "Date,Scores,,\n,"),
    "standings beside": "Date,Ann,Bob,Cy,,Player,Wins\n2025-03-08,10350,8200,6400,,Ann,1\n"
    "2025-03-15,7000,10100,,,Bob,1\n,,,,,Cy,0",
    "records beside": "Date,Ann,Bob,Cy,,Record,Value\n2025-03-08,10350,8200,6400,,Best,10350\n"
    "2025-03-15,7000,10100",
    "totals first": "Date,Gesamt,Ann,Bob,Cy\n2025-03-08,24950,10350,8200,6400\n"
    "2025-03-15,17100,7000,10100",
    "a gap": "Date,Ann,Bob,,Cy\n2025-03-08,10350,8200,,6400\n2025-03-15,7000,10100",
    "a subtitle": WIDE.replace("\n2025-03-15", "\nHoliday\nDate,Ann,Bob,Cy\n2025-03-15"),
    "day first": WIDE.replace("2025-03-08", "08/03/2025").replace("2025-03-15", "15/03/2025"),
    "month first": WIDE.replace("2025-03-08", "3/8/2025").replace("2025-03-15", "3/15/2025"),
    "another heading": WIDE.replace("Date", "Datum").replace("Ann", "Ann's score"),
    "more columns": ",#,Day,Date,Host,Ann,Bob,Cy,Total,Winner\n"
    "0,1,Sat,2025-03-08,Gran,10350,8200,6400,24950,ann\n1,2,Sat,2025-03-15,Us,7000,10100,,17100,Bob",
    "a date once": LONG.replace("2025-03-08,B", ",B")
    .replace("2025-03-08,C", ",C")
    .replace("2025-03-15,B", ",B"),
    "by player": "Name,Points,When\nAnn,10350,8 March 2025\nAnn,7000,2025-03-15\n"
    "Bob,8200,2025-03-08\nBob,10100,2025-03-15\nCy,6400,2025-03-08\nCy,,2025-03-15",
    "xlsx": workbook(a=[["Scores"], [], *ROWS, [None, "=SUM(B4:B5)", "=SUM(C4:C5)", "=D4"]]),
    "sheets": workbook(
        sums=[["Player", "Score"], ["Ann", 17350]], a=ROWS[:2], b=ROWS[::2], hidden=ROWS
    ),
    "formulas": with_xml_changed(
        with_xml_changed(
            workbook(a=[*ROWS[:2], [date(2025, 3, 15), "=7*1000", 10100, "=T(1)"]]),
            b"1000</f><v />",
            b"1000</f><v>7000</v>",
        ),
        b'<c r="D3">',
        b'<c r="D3" t="str">',
    ),
}


@pytest.mark.parametrize("form", SAME_GAMES)
def test_a_sheet_as_people_keep_it_gives_the_same_games(form):
    assert results(SAME_GAMES[form]) == [FIRST, SECOND]


def test_the_date_is_optional():
    games = [(None, {"Max": 5, "Bob": 3}), (None, {"Max": 4, "Bob": 6})]
    assert results("Max,Bob\n5,3\n4,6") == games
    assert results("Player,Score\nMax,5\nBob,3\nMax,4\nBob,6") == games
    assert results("Max,Bob\n5,3\n4,6\n9,1")[2] == (None, {"Max": 9, "Bob": 1})


def test_a_merged_date_is_that_of_each_game_beside_it():
    rows = [ROWS[0], ROWS[1], [None, 1, 2], [], [None, 3, 4], [None, 5, 6]]
    merged = b'</sheetData><mergeCells><mergeCell ref="A2:A5"/></mergeCells>'
    games = results(with_xml_changed(workbook(a=rows), b"</sheetData>", merged))
    assert [day for day, _ in games] == [FIRST[0]] * 3 + [None]


def test_an_empty_date_below_another_is_told_of(capsys):
    assert results(WIDE + ",1,2,\n")[2] == (None, {"Ann": 1, "Bob": 2})
    assert "old has no date in row 4. If the date above is meant" in capsys.readouterr().err


def test_totals_of_each_month_and_of_all_are_no_games():
    april = "2025-04-01,1,2,\n2025-04-02,3,4,\n,4,6,0\n,17354,18306,6400\n"
    assert len(results(WIDE + ",17350,18300,6400\n" + april)) == 4


def test_a_game_number_parts_an_evenings_games():
    text = "Date,Game,Player,Score\n2025-03-08,1,Ann,5\n,,Bob,3\n,2,Cy,4\n,,Ann,6"
    assert results(text) == [(FIRST[0], {"Ann": 5, "Bob": 3}), (FIRST[0], {"Cy": 4, "Ann": 6})]


def test_rules_times_and_notes_are_read():
    games = read(
        "Date,Time,Game,Ann,Bob,Notes\n2025-03-08,7:30 pm,Drop Dead,5,3,'=wet\n,,5000,1,1,\n"
        ',,"classic (target 3000, opening 0)",1,2,\n,,,1,2,Total',
        "farkle",
    )
    assert [game.game.rules.name for game in games] == ["drop-dead", "farkle", "classic", "farkle"]
    assert dict(games[2].game.rules.differences(preset("classic"))) == {
        "target": 3000,
        "opening": 0,
    }
    assert (games[0].when, games[0].note) == (datetime(2025, 3, 8, 19, 30), "=wet")


REFUSED = [
    (WIDE.replace("8200", "82OO"), "cell C2: '82OO' is not a whole number"),
    (WIDE.replace("7000", "7.000"), "cell B3: '7.000' is not a whole number"),
    (WIDE.replace("7000", "-50"), "cell B3: a final score cannot be -50"),
    (WIDE.replace("7000", "7,000"), "cell B3: .* if 7,000 is one score, write it 7000"),
    (WIDE.replace("2025-03-08", "08/03/2025"), "cell A2: '08/03/2025' could be"),
    (WIDE.replace("2025-03-08", "yesterday"), "cell A2: 'yesterday' will be another day"),
    (WIDE.replace("Cy", "ann"), "cell D1: ann has column B already"),
    (WIDE.replace("Bob", ""), "cell C1: this column has scores but no heading"),
    (WIDE.replace("Cy", "C" * 41), "cell D1: .* 40 characters at most"),
    (WIDE.replace("6400", '"6400'), "line 2: a quote"),
    ("Ann,Bob,Winner\n5,3,Bob", "cell C2: the winner is given as 'Bob', but Ann has the highest"),
    ("Player,Score,Won\nAnn,5,0\nBob,3,1", "cell C3: the winner is given as 'Bob'"),
    ("Rules,Ann,Bob\nfarkel,5,3", "cell A2: unknown preset 'farkel': did you mean 'farkle'"),
    (LONG.replace("15,Ann", "08,Ann"), "cell B5: Ann has two scores"),
    (LONG.replace("2025-03-08,Cy", ",Cy"), "cell A4: this score belongs to no game"),
    ("Player 1,Score 1,Player 2,Score 2\nAnn,5,Bob,3", "cell B1: 'Score 1' is no player's name"),
    (",".join("ABCDEFGHIJK") + "\n" + "1," * 10 + "1", "cell K2: .* too many players"),
    ("Player,2025-03-08,2025-03-15\nAnn,5,3", "has no table of scores"),
    (LONG.replace("Player,Score", "Spieler,Punkte"), "does not say who scored what"),
    ("Date,Ann,Bob", "no final scores beneath them"),
    (workbook(a=[*ROWS, [date(2025, 4, 1), 10.351]]), "cell B4: '10.3510' is not a whole"),
    (workbook(a=ROWS, b=[ROWS[0], [date(2025, 4, 1), "=5"]]), "sheet 'b', cell B2: this formula"),
    (workbook(a=ROWS)[:900], "old is damaged"),
]


@pytest.mark.parametrize(("content", "message"), REFUSED, ids=range(len(REFUSED)))
def test_what_is_wrong_or_ambiguous_is_named(content, message):
    with pytest.raises(RollboxError, match=message):
        read(content)


def test_what_is_left_out_is_told(capsys):
    for form in ("more columns", "bare totals", "sheets"):
        read(SAME_GAMES[form])
    assert capsys.readouterr().err.splitlines() == [
        "old: column C, 'Day', is left out.",
        "old: column E, 'Host', is left out.",
        "old: column I, 'Total', is left out.",
        "old: taken for totals, and left out: row 4.",
        "old, sheet 'sums' is left out: it has no table of games with a Date column.",
    ]


def test_a_sheet_past_the_limits_is_refused(monkeypatch):
    padded = with_xml_changed(workbook(a=ROWS), b"</sheetData>", b" " * files.MAX_UNPACKED_BYTES)
    with pytest.raises(RollboxError, match="48 MiB as it unpacks"):
        read(padded)
    monkeypatch.setattr(sheet, "MAX_ROWS", 2)
    for content in (WIDE, workbook(a=ROWS)):
        with pytest.raises(RollboxError, match="the limit is 2 rows"):
            read(content)
