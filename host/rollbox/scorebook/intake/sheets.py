"""Taking in a spreadsheet's games, under the rules that it was imported with before."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice

from rollbox.base.progress import note
from rollbox.scorebook.entries import PAPER, Key
from rollbox.scorebook.play import Play
from rollbox.scorebook.rule_sets import rules_label
from rollbox.scorebook.store import Scorebook
from rollbox.text.results import results_game
from rollbox.text.spreadsheet.games import games_in
from rollbox.text.spreadsheet.sheet import Sheet
from rollbox.text.transcript import Transcript
from rollbox_core.games import preset
from rollbox_core.rules import Rules

USUAL_RULES = "classic"
_GAMES_COMPARED = 40


def sheet_games(
    book: Scorebook, sheets: Sequence[Sheet], label: str, rules: Rules | None
) -> Iterator[Transcript]:
    """`rules` are for the games that name none."""
    usual = rules or preset(USUAL_RULES)
    games = games_in(sheets, label, usual, book.named_sets, partial(_stored_rules, book))
    if rules:
        return games
    first = list(islice(games, _GAMES_COMPARED))
    before = _rules_before(book, [game for game in first if game.game.rules is usual], usual)
    if before is usual:
        return chain(first, games)
    note(f"{label} names no rules, so its games stay under {rules_label(before)}.")
    return (_under(before, g) if g.game.rules is usual else g for g in chain(first, games))


def _stored_rules(book: Scorebook, game_id: str) -> Rules | None:
    key = Key.read(game_id)
    row = book.row_of(key) if key else None
    return None if row is None else book.game(row).play.rules


def _rules_before(book: Scorebook, games: list[Transcript], usual: Rules) -> Rules:
    """Those under which most of these games are here. Nobody remembers to give them twice."""

    def here(rules: Rules) -> int:
        return sum(_is_here(book, _under(rules, game)) for game in games)

    likeliest = max([usual, *book.rule_sets().values()], key=here)
    return likeliest if 2 * here(likeliest) >= len(games) else usual


def _is_here(book: Scorebook, game: Transcript) -> bool:
    """Whether a file gave this game, under rules that it still has."""
    signature = Play.of_game(game.game, [], real_dice=True).signature
    keys = book.games_that_had("signature", signature)
    dossiers = (book.dossier(key) for key in keys[:_GAMES_COMPARED] if key.number == PAPER)
    return any(
        old.play.signature == signature and game.when == (old.dating.when if old.time else None)
        for dossier in dossiers
        for old in dossier.wordings[-1:]
    )


def _under(rules: Rules, written: Transcript) -> Transcript:
    scores = dict(zip(written.game.players, written.game.totals, strict=True))
    return replace(written, game=results_game(rules, scores))
