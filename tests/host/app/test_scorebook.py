"""The Scorebook shows what the commands show, and changes what they change."""

import html
import re
import sqlite3
import time
from contextlib import closing

import pytest

from rollbox.app.games.story import story_of
from rollbox.scorebook.selection import EVERYTHING
from rollbox.scorebook.store import FILE_NAME, Scorebook
from tests.support import scorebooks
from tests.support.games import DAY, EPOCH, evenings, store, written

PAPER = "rules classic\nplayers Ann, Bob\npoints 5000\npoints 400\n"


def words(page):
    """What a reader sees."""
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", getattr(page, "text", page))).split())


def links(reply):
    found = re.findall(r'href="(/scorebook[^"#]*)', reply.text)
    return {html.unescape(link) for link in found}


def two_games():
    games = ("Ann, Player 2; points 5000; bust", "Bobby, ann; points 5000; points 400")
    store(*(written(f"rules classic; players {game}", n) for n, game in enumerate(games, 1)))


def players():
    with Scorebook.open() as book:
        return book.sums.names(EVERYTHING)


@pytest.mark.parametrize(
    "scorebook", ["no_games", "nothing_finished", "odd_games", "awkward_crowd"]
)
def test_every_link_leads_to_a_page_on_which_names_stay_text(idle_app, scorebook):
    getattr(scorebooks, scorebook)()
    seen, waiting = set(), {"/scorebook"}
    while waiting:
        seen.add(link := waiting.pop())
        reply = idle_app.get(link)
        assert reply.status_code == 200, link
        if "/export/" not in link:
            assert not re.search("<img|</style>|<i>W", reply.text), link
            waiting |= {link for link in links(reply) - seen if "player=" not in link}
    assert len(seen) >= 4 + len(players())


def test_a_players_page_has_the_figures_of_the_stats_command(idle_app, rollbox):
    store(*evenings(20))
    (ann,) = rollbox("stats", "--player", "Ann", "--json").json["five_thousand"][0]["players"]
    page = words(idle_app.get("/scorebook/players/one?name=ann"))
    assert f"Games {ann['games']} Wins {ann['wins']} " in page
    assert f"Per turn {ann['points_per_turn']:,.0f} Best turn {ann['best_turn']:,}" in page


def test_the_figures_are_the_reports_and_follow_a_change_made_by_a_command(idle_app, rollbox):
    store(*evenings(8))
    for change in (("paths",), ("rename", "Ann", "Anne"), ("delete", "last", "--yes")):
        assert rollbox(*change).code == 0
        report = rollbox("report", "-o", "-").out
        page, luck = words(idle_app.get("/scorebook")), words(idle_app.get("/scorebook/luck"))
        sections = re.findall('<section id="(?!games).*?</section>', report, re.DOTALL)
        assert len(sections) > 4
        for section in sections:
            assert words(section) in f"{page} {luck}"


def test_a_games_page_has_its_turns_and_the_review_commands_figures(idle_app, rollbox):
    moves = "throw 11346; keep 1; throw 5551; keep 555; bank; throw 23466"
    store(written(f"rules classic; players Ann, Bob; {moves}"))
    with Scorebook.open() as book:
        first, second = story_of(book.find("last"))
    assert [[face for face, kept in throw if kept] for throw in first.throws] == [[1], [5, 5, 5]]
    assert (first.outcome, first.total, second.outcome) == ("banked 600", 600, "threw garbage")
    page = words(idle_app.get("/scorebook/games/last")).replace(",", "")
    ann = rollbox("review", "last", "--json").json["players"][0]["points"]
    par, cost = round(ann["par"]), round(-ann["decisions"])
    assert f"Ann 1 {par} +{600 - par + cost} \N{MINUS SIGN}{cost} 600" in page
    assert "The costliest choices" in page


def test_the_list_is_paged_and_filtered_as_history_is(idle_app, rollbox):
    store(*(written("rules drop-dead; players Ann; points 1", n) for n in range(1, 33)))
    store(written("rules classic; players Bob; points 5000", 33))

    def listed(query):
        return re.findall(r'/([^/]+)">See the game', idle_app.get(f"/scorebook/games?{query}").text)

    history = [game["id"] for game in rollbox("history", "--limit", 99, "--json").json]
    assert listed("") + listed("page=2") == history
    assert (listed("page=99"), listed("page=x")) == (history[30:], history[:30])
    assert listed("player=Bob&rules=") == listed("rules=5000") == history[:1]


def test_a_refused_filter_stays_in_its_form_and_never_reads_a_file(idle_app, tmp_path):
    two_games()
    reply = idle_app.get("/scorebook?since=2024-02-01&until=2023-01-01")
    assert "The period starts after it ends" in reply.text
    assert 'value="2024-02-01"' in reply.text
    (tmp_path / "ours.toml").write_text("target = 5000")
    for page in ("", "/games", "/export/json"):
        assert (
            "Choose from the list"
            in idle_app.get(f"/scorebook{page}?rules={tmp_path}/ours.toml").text
        )


def test_a_merge_is_asked_about_and_can_be_taken_back(idle_app):
    two_games()
    form, page = {"do": "rename", "old": "Bobby", "new": "Ann"}, "/scorebook/players/one?name=Bobby"
    question = idle_app.post(page, **form)
    assert "There is a player 'Ann' already. Are they the same person?" in words(question)
    assert "Also played as Bobby" in words(idle_app.post(page, **form, merge="yes"))
    assert "Bobby" not in players()
    idle_app.post("/scorebook/players", do="rename", old="Bobby", new="Bobby", merge="yes")
    assert "Bobby" in players()


@pytest.mark.parametrize("old", ["ann", "Player 2"])
def test_each_change_that_the_list_of_players_offers_to_take_back_is_taken_back(idle_app, old):
    two_games()
    before = players()
    assert "Are ann and Ann the same person?" in words(idle_app.get("/scorebook/players"))
    reply = idle_app.post("/scorebook/players", do="rename", old=old, new="Ann", merge="yes")
    assert f"Take back that {old} is Ann" in reply.text
    idle_app.post("/scorebook/players", do="take_back", old=old, new="Ann")
    assert players() == before


def test_a_game_is_dated_given_away_deleted_and_brought_back(idle_app, rollbox):
    two_games()
    page = "/scorebook/games/" + rollbox("history", "--json").json[0]["id"]
    refusal = idle_app.post(page, do="date", day="2999-01-01", time="19:30")
    assert (refusal.status_code, 'value="19:30"' in refusal.text) == (422, True)
    assert (
        "Dated 2 games"
        in idle_app.post(page, do="date", day="2020-03-04", time="", sitting="on").text
    )
    assert "Cy won at 5000" in words(idle_app.post(page, do="give", old="Bobby", new="Cy"))

    assert "Bring it back" in idle_app.post(page, do="delete").text
    assert len(rollbox("history", "--json").json) == 1
    assert page in links(idle_app.get("/scorebook/games?deleted"))
    idle_app.post(page, do="undelete")
    assert len(rollbox("history", "--json", "--until", "2020").json) == 2


@pytest.mark.parametrize("form", ["json", "scores"])
def test_an_export_is_the_commands(idle_app, rollbox, tmp_path, form):
    two_games()
    rollbox("export", "--format", form, "--player", "Bobby", "-o", tmp_path / "out")
    reply = idle_app.get(f"/scorebook/export/{form}?player=Bobby")
    assert reply.data == (tmp_path / "out").read_bytes()


def test_damage_is_noticed_after_the_figures_have_been_kept(idle_app, home):
    two_games()
    assert idle_app.get("/scorebook").status_code == 200
    with closing(sqlite3.connect(home / FILE_NAME, isolation_level=None)) as sql:
        sql.execute("DELETE FROM entries WHERE id = 1")
    assert "is damaged" in idle_app.get("/scorebook").text


def test_each_period_is_one_click_and_keeps_the_other_filters(idle_app):
    now, game = int(time.time()), "rules classic; players {}; points 5000; bust"
    store(written(game.format("Bob, Ann"), 1, time=now - 800 * DAY), synced_at=now - 700 * DAY)
    store(written(game.format("Ann, Bob"), 2), synced_at=now)
    page = idle_app.get("/scorebook?player=Ann").text
    periods = re.findall(r'<a class="button[^"]*" href="(/scorebook\?[^"]*)"[^>]*>([^<]*)', page)
    names = ["Tonight", "This week", "This month", "This year", "All time"]
    assert [name for _, name in periods] == names
    for link, name in periods:
        seen = words(idle_app.get(html.unescape(link)))
        assert "player=Ann" in link
        assert ("Ann 1 win of 2" if name == "All time" else "Ann 1 win of 1") in seen
        assert ("includes 1 game with no date" in seen) == (name != "All time")


def test_undated_evenings_are_asked_about_and_dated_one_by_one(idle_app, rollbox):
    games = (written("rules drop-dead; players Ann; points 1", n) for n in (1, 2, 3))
    store(*games, sittings=[(EPOCH, 1), (EPOCH, 3)])
    assert "2 evenings of games came with no date" in words(idle_app.get("/scorebook"))
    asked = re.findall('name="game" value="(.*?)"', idle_app.get("/scorebook/evenings").text)
    for game, said in zip(asked, ("Dated 1 game.", "Dated 2 games."), strict=True):
        assert (
            said
            in idle_app.post("/scorebook/evenings", do="date", game=game, day="2023-05-06").text
        )
    assert [game["day"] for game in rollbox("export").json] == ["2023-05-06"] * 3
    assert "no date" not in words(idle_app.get("/scorebook"))


def test_no_is_an_answer_to_a_suggested_merge(idle_app):
    two_games()
    reply = idle_app.post("/scorebook/players", do="apart", old="ann", new="Ann", merge="yes")
    assert "same person" not in words(reply)
    assert {"ann", "Ann"} < set(players())


def test_also_played_as_has_the_earlier_names_alone(idle_app, rollbox):
    two_games()
    rollbox("rename", "Bobby", "Ann", "--merge")
    rollbox("rename", "Ann", "Annie")
    assert "Also played as Ann , Bobby ." in words(
        idle_app.get("/scorebook/players/one?name=Annie")
    )


def test_the_date_form_keeps_the_stored_time(idle_app, rollbox):
    two_games()
    rollbox("date", "2", "2023-05-06 19:30")
    page = idle_app.get("/scorebook/games/2").text
    assert 'value="2023-05-06"' in page and 'value="19:30"' in page


def test_a_games_page_draws_the_chances_and_names_the_turn_that_decided_it(idle_app):
    played = "points 400; points 3000; points 4600; points 2050"
    store(written(f"rules classic; players Ann, Bob; {played}"))
    page = idle_app.get("/scorebook/games/last")
    assert "Bob \u2019s turn 2 decided the game." in words(page)
    assert "Bob \u2019s chance went from 2% to 100%." in words(page)
    assert re.search(r'winner" points="0.0,53\.\d+( \S+){3} 100.0,0.0 "', page.text)
    assert page.text.count("<li class=deciding>") == 1
    assert "Greatest comeback 50 to 1 against" in words(idle_app.get("/scorebook"))


def test_the_full_copy_is_the_whole_scorebook(idle_app, rollbox, tmp_path, monkeypatch):
    two_games()
    rollbox("delete", "1")
    (link,) = (link for link in links(idle_app.get("/scorebook/files")) if "copy" in link)
    (tmp_path / "copy").write_bytes(idle_app.get(link).data)
    monkeypatch.setenv("ROLLBOX_HOME", str(tmp_path / "new"))
    assert rollbox("import", tmp_path / "copy").out == "1 new game, 1 deleted.\n"


def test_a_game_with_no_decisions_has_no_table_of_them(idle_app):
    store(written("rules drop-dead; players Ann; throw 13461; throw 22555"))
    assert "ecisions" not in words(idle_app.get("/scorebook/games/last"))
