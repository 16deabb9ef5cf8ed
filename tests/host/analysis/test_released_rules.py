"""Rules files, advice tables and games of release 1.0 give the results that it gave.

That release wrote the sample, so never regenerate it. In each game the players are the three
computers, advised by the table.
"""

import json
import re
from pathlib import Path

import pytest

from rollbox.analysis.games import odds_of
from rollbox.analysis.review import review_game
from rollbox.analysis.solver.tables import build_table
from rollbox.text.rules_file import parse_rules
from rollbox.text.transcript import format_game, parse
from rollbox_core import moves
from rollbox_core.advice import Advisor
from rollbox_core.game import Setup
from rollbox_core.games import new_game
from rollbox_core.layout import table_heading

SAMPLES = json.loads((Path(__file__).parent / "samples/release-1.0.json").read_bytes())

pytestmark = pytest.mark.parametrize("sample", SAMPLES, ids=range(len(SAMPLES)))


def test_a_rules_file_has_the_same_values_odds_and_table(sample):
    rules, table = parse_rules(sample["file"], "sample"), sample["table"].encode()
    figures = odds_of(rules).figures
    assert rules.values == sample["values"]
    assert figures["expected_points"] == pytest.approx(sample["expected_points"], rel=1e-12)
    assert list(figures["bank_from"].values()) == sample["bank_from"]
    assert table.startswith(table_heading(rules))  # which is how the device finds it
    assert re.sub(rb"\nt.*", b"", build_table(rules)) == table  # less the piggyback lines


def test_the_computers_play_the_same_game_from_a_released_table(sample):
    written, advisor = parse(sample["game"]), Advisor(sample["table"].encode())
    setup = Setup(parse_rules(sample["file"], "sample"), written.game.players)
    game, played = new_game(setup), []
    for throw in (move for move in written.moves if move[0] == moves.KIND_THROW):
        game.play(throw)
        played.append(throw)
        if game.offer:
            keep, bank = advisor.choose(game, game.players[game.seat])
            for move in [moves.keep(keep), *[moves.BANK] * bank]:
                game.play(move)
                played.append(move)
    assert format_game(setup, played) == sample["game"]
    assert (game.finished, game.totals) == (True, sample["totals"])


def test_a_game_has_the_same_review(sample):
    written = parse(sample["game"])
    splits = [account.points for account in review_game(written.game.setup, written.moves)]
    assert [split.luck for split in splits] == pytest.approx(sample["luck"])
    assert [split.decisions for split in splits] == pytest.approx(sample["decisions"])
