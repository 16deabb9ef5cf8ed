"""One game as the scorebook gives it back."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import NamedTuple

from rollbox.scorebook.dating import DAY_ALONE, NOON, UNDATED, Dating, moment_of
from rollbox.scorebook.entries import PAPER, Key
from rollbox.scorebook.people import Player
from rollbox.scorebook.play import Play
from rollbox.scorebook.tally import ABANDONED, FINISHED, FLAGGED, REOPENED
from rollbox.text.transcript import format_game
from rollbox_core import moves
from rollbox_core.game import Setup
from rollbox_core.moves import Move
from rollbox_core.replay import replay


class Result(NamedTuple):
    """Of one seat."""

    player: Player
    name: str  # differs from the player's where a merge put them in two seats
    total: int
    place: int | None  # from 1. Only a finished game has them.
    first: bool  # even with no opponent
    won: bool


@dataclass(frozen=True)
class StoredGame:
    row: int
    key: Key
    play: Play  # with the present names
    seats: list[Result]
    status: str
    problem: str | None
    device: str  # "" for a paper game
    synced_at: int
    corrected_at: int
    sitting: str  # the id of the first game of its power-up, if that is known
    evening: str  # the same for the games that are dated together, or ""
    dating: Dating
    note: str
    deleted: bool

    @property
    def id(self) -> str:
        return str(self.key)

    @property
    def on_paper(self) -> bool:
        return self.key.number == PAPER

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def seated(self) -> list[Player]:
        return [seat.player for seat in self.seats]

    @cached_property
    def setup(self) -> Setup:
        return self.play.setup()

    @cached_property
    def moves(self) -> list[Move]:
        return self.play.moves()

    @property
    def scores(self) -> dict[str, int]:
        return {seat.name: seat.total for seat in self.seats}

    @property
    def winners(self) -> list[str]:
        return [seat.name for seat in self.seats if seat.first]

    @property
    def results(self) -> list[Result]:
        """The best first."""
        return sorted(self.seats, key=lambda seat: (seat.place or 0, -seat.total))

    def when(self, form: str = "%Y-%m-%d %H:%M") -> str:
        """In local time. A game with no date is shown as before its sync."""
        if self.dating.by == DAY_ALONE:
            form = form.partition("%H")[0].rstrip(", ")
        return "before " * (self.dating.by == UNDATED) + self.dating.when.strftime(form)

    def result(self) -> str:
        """In a line, such as 'Ann 5150 (won), Bob 3200'."""
        line = ", ".join(f"{each.name} {each.total}" + " (won)" * each.won for each in self.results)
        return line + "".join(f" [{remark}]" for remark in self.remarks)

    @property
    def remarks(self) -> list[str]:
        play = self.play
        remarks = {
            "written": self.on_paper and not play.of_results,
            "final scores": play.of_results,
            "real dice": play.real_dice and not (self.on_paper or play.of_results),
            "ended early": self.status != REOPENED and self.moves[-1:] == [moves.END],
            "instant win": self._won_outright(),
            "abandoned": self.status == ABANDONED,
            "reopened": self.status == REOPENED,
            "does not add up": self.status == FLAGGED,
            "deleted": self.deleted,
        }
        return [remark for remark, holds in remarks.items() if holds]

    def _won_outright(self) -> bool:
        if self.status != FINISHED or "instant_win" not in self.setup.rules.values:
            return False
        return replay(self.setup, self.moves).why_won() == "outright"

    def described(self) -> str:
        return f"{self.id}, played {self.when()}: {self.result()}"

    def transcript(self) -> str:
        results = self.play.totals if self.play.of_results else ()
        return format_game(self.setup, self._writable_moves(), note=self.note, results=results)

    def _writable_moves(self) -> Iterator[Move]:
        """In a game that does not add up, a move may name a seat that is not there."""
        seats = len(self.setup.players)
        for kind, value in self.moves:
            seats += kind == moves.KIND_JOIN
            named = value if kind in (moves.KIND_LEAVE, moves.KIND_REJOIN) else 0
            if (value[0] if kind in (moves.KIND_TOTAL, moves.KIND_ADJUST) else named) < seats:
                yield kind, value

    def summary(self) -> dict[str, object]:
        """The game as JSON, less its transcript. These keys are promised to scripts."""
        play, dating = self.play, self.dating
        played_at = moment_of(datetime.combine(dating.when, NOON)) if dating.day else dating.latest
        seats = zip(play.players, play.styles, strict=True)
        return {
            "id": self.id,
            "rules": play.rules.name,
            "finished": self.status == FINISHED or (self.status == FLAGGED and play.finished),
            "scores": self.scores,
            "winners": self.winners,
            "played_at": _in_utc(played_at if dating.by else 0),
            "synced_at": _in_utc(self.synced_at),
            "device": self.device,
            "real_dice": play.real_dice,
            "computers": {name: style for name, style in seats if style},
            "problem": self.problem,
            "dated_by": dating.by or None,
            "sitting": self.sitting or None,
            "corrected_at": _in_utc(self.corrected_at),
            "day": dating.day or None,
            "played_after": _in_utc(0 if dating.by else dating.earliest),
            "players": [player.name for player in self.seated],
            "note": self.note,
            "reopened": self.status == REOPENED,
        }

    def in_full(self) -> dict[str, object]:
        return self.summary() | {"transcript": self.transcript()}


def _in_utc(unix: int) -> str | None:
    return datetime.fromtimestamp(unix, UTC).isoformat() if unix else None
