"""The figures and lists of games as text for a terminal."""

import math
import shlex
from collections.abc import Callable, Iterable, Sequence

from rollbox.base.formatting import amount, counted, percent
from rollbox.base.printable import printable
from rollbox.base.progress import note
from rollbox.cli.output import print_table
from rollbox.scorebook.figures.bands import BANDS, banded
from rollbox.scorebook.figures.standings import Figures, LeagueTable, Standing
from rollbox.scorebook.rule_sets import rules_label
from rollbox.scorebook.selection import DELETED, EVERYTHING, Selection
from rollbox.scorebook.stored import StoredGame
from rollbox.text.names import written_name

_BAR_WIDTH = 40
_WIDEST_GRID = 8  # players


def print_figures(figures: Figures) -> None:
    counts = [counted(figures.games, "game")]
    if figures.abandoned:
        counts.append(f"{figures.abandoned:,} unfinished")
    if figures.flagged:
        counts.append(f"{figures.flagged:,} left out for not adding up")
    print(", ".join(counts))
    if figures.overall:
        print("\nWins in all games\n")
        print_table(
            ["Player", ">Wins", ">Out of", ">Share"],
            (
                [
                    row.player,
                    amount(row.wins),
                    amount(row.contests),
                    percent(row.wins / row.contests),
                ]
                for row in figures.overall
            ),
        )
    for table in figures.tables:
        if table.players:
            (_print_turns if table.kind.ranks_turns else _print_games)(table)
            _print_head_to_head(table.players)


def why_empty(selection: Selection) -> str:
    if selection == EVERYTHING:
        return "No games yet: play some, then run 'rollbox sync'."
    if selection == DELETED:
        return "There are no deleted games."
    return f"No {'deleted' if selection.deleted else 'stored'} game passes these filters."


def print_history(games: Iterable[StoredGame]) -> None:
    """Undated games are numbered by their sitting, the latest first."""
    sittings: dict[str, int] = {}
    rows = []
    for game in games:
        undated = game.evening and not game.dating.by
        sitting = sittings.setdefault(game.evening, len(sittings) + 1) if undated else ""
        result = game.result() + f" \u2013 {game.note}" * bool(game.note)
        rows.append([game.id, game.when(), sitting, rules_label(game.play.rules), result])
    if sittings:
        print_table(["ID", "Played", ">Sitting", "Rules", "Result"], rows)
        note("'rollbox date ID DATE --sitting' dates all the games of a sitting.")
    else:
        print_table(["ID", "Played", "Rules", "Result"], (row[:2] + row[3:] for row in rows))


def suggest_merges(merges: Iterable[tuple[str, str]]) -> None:
    for old, new in merges:
        old, new = written_name(old), written_name(new)
        command = f"rollbox rename {_quoted(old)} {_quoted(new)} --merge"
        note(f"If {old} and {new} are one person, run: {command} (if not, use --apart)")


def _quoted(name: str) -> str:
    """For pasting into a shell. Double quotes work in all of them, but let some letters act."""
    return shlex.quote(name) if set(name) & set('"$`!\\') else f'"{name}"'


def _print_turns(table: LeagueTable) -> None:
    heading, scores = f"\n{table.kind.title}: {counted(table.games, 'finished game')}", table.scores
    if scores.turns:
        print(
            f"{heading}. Best {scores.best}, average {amount(scores.average, 2)}"
            f" over {counted(scores.turns, 'turn')}\n"
        )
        _print_histogram(scores.histogram)
    else:
        print(f"{heading}. No person threw a turn on the device, so there is no best or average")
    print()
    _print_standings(
        table,
        [">Turns", ">Best", ">Average"],
        lambda row: [amount(row.turns), amount(row.best_turn), amount(row.points_per_turn, 2)],
    )


def _print_histogram(histogram: dict[int, int]) -> None:
    turns = banded(histogram.items())
    rows = [
        [band, amount(count), "#" * math.ceil(_BAR_WIDTH * count / max(turns))]
        for band, count in zip(BANDS, turns, strict=True)
    ]
    print_table([">Score", ">Turns", ""], rows)


def _print_games(table: LeagueTable) -> None:
    games = counted(table.games, "finished game")
    print(f"\n{table.kind.title}, {printable(table.rules)}: {games}\n")
    _print_standings(
        table,
        [">Best turn", ">Per turn"],
        lambda row: [amount(row.best_turn), amount(row.points_per_turn)],
    )


def _print_standings(
    table: LeagueTable, headings: list[str], cells: Callable[[Standing], list[str]]
) -> None:
    feats = table.kind.feats
    print_table(
        ["Player", ">Games", ">Wins", *headings, *(">" + heading for _, heading, _ in feats)],
        (
            [
                row.player,
                amount(row.games),
                f"{row.wins:,} of {row.contests:,}" if row.contests else "-",
                *cells(row),
                *((percent if is_rate else amount)(row.feats[key]) for key, _, is_rate in feats),
            ]
            for row in table.players
        ),
    )
    if any(0 < row.contests < row.games for row in table.players):
        print("Wins are out of the games that had an opponent.")


def _print_head_to_head(standings: Sequence[Standing]) -> None:
    """A grid for a few players, a list for one, and a pointer to that list for a crowd."""
    rivals = [row for row in standings if row.head_to_head]
    if not rivals:
        return
    print()
    if len(rivals) > _WIDEST_GRID:
        print("Too many players for a head-to-head grid: choose one with --player.")
    elif len(rivals) == 1:
        print_table(
            [f"{rivals[0].player} against".lstrip(">"), ">Games", ">Ahead", ">Behind"],
            (
                [other.player, other.games, other.ahead, other.behind]
                for other in rivals[0].head_to_head
            ),
        )
    else:
        _print_grid(rivals)


def _print_grid(rivals: list[Standing]) -> None:
    scores = {
        (row.player, other.player): f"{other.ahead}-{other.behind}"
        for row in rivals
        for other in row.head_to_head
    }
    players = [row.player for row in rivals]
    print_table(
        ["Ahead-behind", *(f">{number}" for number in range(1, len(players) + 1))],
        (
            [f"{number} {player}", *(scores.get((player, other), "-") for other in players)]
            for number, player in enumerate(players, start=1)
        ),
    )
