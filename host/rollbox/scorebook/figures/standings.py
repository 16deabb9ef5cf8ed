"""The figures of `rollbox stats`. The field names of these classes are its JSON keys."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace

from rollbox.base.formatting import counted
from rollbox.scorebook.figures.leagues import League, leagues
from rollbox.scorebook.people import Player
from rollbox.scorebook.selection import EVERYTHING, Selection
from rollbox.scorebook.store import Scorebook
from rollbox.scorebook.store.sums import alphabetical
from rollbox.scorebook.tally import ABANDONED, FLAGGED, REOPENED
from rollbox_core.games import GAMES
from rollbox_core.kind import GameKind


@dataclass(frozen=True)
class Rivalry:
    """How often a player met this one, and finished ahead or behind. The rest were ties."""

    name: str
    computer: bool
    games: int
    ahead: int
    behind: int

    @property
    def player(self) -> Player:
        return Player(self.name, self.computer)


@dataclass(frozen=True)
class Standing:
    name: str
    computer: bool
    games: int
    contests: int  # games with an opponent: only these can be won
    wins: int
    turns: int
    best_turn: int | None
    points_per_turn: float | None
    head_to_head: list[Rivalry]
    feats: dict[str, float | None]  # the game's own counts and rates, by their JSON keys

    @property
    def player(self) -> Player:
        return Player(self.name, self.computer)


@dataclass(frozen=True)
class TurnScores:
    """Of a game that ranks single turns."""

    turns: int = 0
    best: int | None = None
    average: float | None = None
    histogram: dict[int, int] = field(default_factory=dict)  # turns, by score


@dataclass(frozen=True)
class LeagueTable:
    league: League
    players: list[Standing]  # the most wins first
    scores: TurnScores = TurnScores()

    @property
    def kind(self) -> GameKind:
        return self.league.kind

    @property
    def rules(self) -> str:
        return self.league.label

    @property
    def games(self) -> int:
        return self.league.finished


@dataclass(frozen=True)
class Wins:
    """Across all games and rules."""

    name: str
    computer: bool
    contests: int
    wins: int

    @property
    def player(self) -> Player:
        return Player(self.name, self.computer)


@dataclass(frozen=True)
class Figures:
    games: int
    abandoned: int
    flagged: int
    undated: int
    tables: list[LeagueTable]

    def standings(self) -> Iterator[Standing]:
        """Every player's line in every table."""
        for table in self.tables:
            yield from table.players

    @property
    def overall(self) -> list[Wins]:
        """Everyone who has had an opponent: the most wins first, and then the fewest tries."""
        contests, wins = Counter[Player](), Counter[Player]()
        for row in self.standings():
            contests[row.player] += row.contests
            wins[row.player] += row.wins
        ranked = sorted(+contests, key=lambda p: (-wins[p], contests[p], _by_name(p)))
        return [Wins(*player, contests[player], wins[player]) for player in ranked]

    def as_json(self) -> dict[str, object]:
        """Each game has a key: a list of tables or, if it ranks turns, its one table."""
        data = {name: value for name, value in vars(self).items() if name != "tables"}
        data["overall"] = [asdict(row) for row in self.overall]
        for kind in GAMES:
            tables = [table for table in self.tables if table.kind is kind]
            if kind.ranks_turns:
                empty = LeagueTable(League(kind, "", EVERYTHING, 0), [])
                data[kind.package] = _table_as_json((*tables, empty)[0])
            else:
                data[kind.package] = [_table_as_json(table) for table in tables]
        return data


def work_out(
    book: Scorebook, selection: Selection, combine: bool = False, only: str | None = None
) -> Figures:
    """The figures of everyone, or `only` of one player, who is still compared with the rest."""
    counts, games = book.sums.games(selection), Counter[str]()
    for count in counts:
        games[count.status] += count.games
    tables = [
        LeagueTable(league, _standings(book, league, only), _turn_scores(book, league, only))
        for league in leagues(book, selection, counts, combine)
    ]
    unfinished, undated = games[ABANDONED] + games[REOPENED], sum(c.undated for c in counts)
    return Figures(games.total(), unfinished, games[FLAGGED], undated, tables)


def may_belong(book: Scorebook, selection: Selection) -> str:
    """What to say of the undated games among those of a period, if there is anything."""
    undated = book.count(replace(selection, undated=True)) if selection.has_period else 0
    if not undated:
        return ""
    return f"That includes {counted(undated, 'game')} with no date that may belong to this period."


def _turn_scores(book: Scorebook, league: League, only: str | None) -> TurnScores:
    histogram = book.sums.ranked_turns(league.selection, only) if league.kind.ranks_turns else {}
    if not histogram:
        return TurnScores()
    turns, points = sum(histogram.values()), sum(score * n for score, n in histogram.items())
    return TurnScores(turns, max(histogram), points / turns, histogram)


def _standings(book: Scorebook, league: League, only: str | None) -> list[Standing]:
    rivals = _rivalries(book, league)
    standings = [
        Standing(
            *row.player,
            games=row.games,
            contests=row.contests,
            wins=row.wins,
            turns=row.turns,
            best_turn=row.best_turn if row.turns else None,
            points_per_turn=_share(row.points, row.turns),
            head_to_head=rivals[row.player],
            feats={
                key: _share(times, row.turns) if is_rate else times
                for (key, _, is_rate), times in zip(league.kind.feats, row.feats, strict=False)
            },
        )
        for row in book.sums.players(league.selection)
        if (row.games or row.turns) and only in (None, row.player.name)
    ]
    return sorted(standings, key=lambda r: (-r.wins, -(r.points_per_turn or 0), _by_name(r.player)))


def _rivalries(book: Scorebook, league: League) -> defaultdict[Player, list[Rivalry]]:
    ahead, tied = book.sums.meetings(league.selection)
    met = ahead + tied
    met += Counter({(b, a): n for (a, b), n in met.items()})
    rivals = defaultdict(list)
    for one, other in sorted(met, key=lambda pair: _by_name(pair[1])):
        rivals[one].append(Rivalry(*other, met[one, other], ahead[one, other], ahead[other, one]))
    return rivals


def _by_name(player: Player) -> tuple[object, ...]:
    return *alphabetical(player.name), player.computer


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def _table_as_json(table: LeagueTable) -> dict[str, object]:
    players = [asdict(standing) | standing.feats for standing in table.players]
    for player in players:
        del player["feats"]
    own = asdict(table.scores) if table.kind.ranks_turns else {"rules": table.rules}
    return {"games": table.games, **own, "players": players}
