from itertools import accumulate, pairwise
from random import Random

import pytest

from rollbox_core import moves
from rollbox_core.game import Setup
from rollbox_core.games import preset
from rollbox_core.packing import Damaged, pack_move
from rollbox_core.record import Record, decode
from rollbox_core.scanner import Scanner

SETUP = Setup(preset("classic"), ["Ann", "Zoë"])
RECORDS = [
    Record(7, number, number % 2, None, SETUP, pack_move(moves.BUST) * 9 * number, False, (0, 50))
    for number in range(1, 13)
]
DATA = b"".join(record.encode() for record in RECORDS)
SPANS = list(pairwise(accumulate((len(record.encode()) for record in RECORDS), initial=0)))


def scan(data, start=0, cursor=0, chunk=50):
    scanner, numbers = Scanner(b"", start, len(data), cursor), []
    while not scanner.done:
        piece = data[scanner.next_read : scanner.next_read + chunk]
        numbers += [record.number for record in scanner.feed(piece)]
    return numbers, scanner


def test_a_record_comes_back_whole_even_if_its_moves_are_illegal():
    record = Record(2**32 - 1, 70_000, 3, 2**32 - 1, SETUP, pack_move(moves.BANK), True, (0, 5050))
    again = decode(record.encode())
    assert vars(again) | {"setup": vars(again.setup)} == vars(record) | {"setup": vars(SETUP)}


@pytest.mark.parametrize("data", [b"", b"\xd0", RECORDS[0].encode()[:-1], DATA])
def test_anything_but_exactly_one_record_is_refused(data):
    with pytest.raises(Damaged):
        decode(data)


@pytest.mark.parametrize("chunk", [1, 2, 7, 50, 5000])
def test_the_size_of_the_pieces_does_not_matter(chunk):
    numbers, scanner = scan(DATA, chunk=chunk)
    assert numbers == list(range(1, 13))
    assert (scanner.cursor, scanner.damage, scanner.gap) == (len(DATA), [], False)


def test_a_scan_stopped_anywhere_resumes_with_nothing_lost_or_doubled():
    for stop in range(0, len(DATA), 3):
        scanner = Scanner(b"", 0, len(DATA))
        first = [record.number for record in scanner.feed(DATA[:stop])]
        assert first + scan(DATA, cursor=scanner.cursor)[0] == list(range(1, 13))


def test_damage_anywhere_costs_the_games_it_touches_and_is_reported():
    chance = Random(0)
    for at in range(0, len(DATA), 3):
        data = bytearray(DATA)
        stop = min(len(DATA), at + chance.choice([1, 1, 8, 100]))
        for position in range(at, stop):
            data[position] ^= chance.randint(1, 255)
        touched = [span for span in SPANS if span[0] < stop and at < span[1]]
        numbers, scanner = scan(bytes(data))
        assert numbers == [index + 1 for index, span in enumerate(SPANS) if span not in touched]
        assert scanner.damage == [(touched[0][0], touched[-1][1] - touched[0][0])]


def test_the_remains_of_a_dropped_game_are_a_gap_and_not_damage():
    numbers, scanner = scan(DATA, start=SPANS[2][0] + 5)
    assert (numbers[0], scanner.gap, scanner.damage) == (4, True, [])
    assert not scan(DATA, start=SPANS[2][0] + 5, cursor=SPANS[5][0])[1].gap


def test_a_cursor_past_the_end_starts_again():
    assert scan(DATA, cursor=len(DATA) + 1)[0] == list(range(1, 13))
