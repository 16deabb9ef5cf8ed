"""5000: keep counters, then bank them or throw on."""

from rollbox_core import const
from rollbox_core.errors import IllegalMove
from rollbox_core.five_thousand_keys import KEYS, PRESETS
from rollbox_core.game import Game, Setup, Turn
from rollbox_core.kind import POINT_STEP, GameKind
from rollbox_core.moves import (
    KIND_BANK,
    KIND_KEEP,
    KIND_OUTRIGHT,
    KIND_PIGGYBACK,
    KIND_POINTS,
    KIND_STAR,
    KIND_THROW,
)
from rollbox_core.scoring import Scorer

if False:  # types only
    from collections.abc import Sequence

    from rollbox_core.moves import Faces, Move

RACE, LAST_ROUND, STAR_TURNS = range(3)

# Points a move for a daring player of classic, the slowest preset: thrown, and with real dice.
_SLOW_THROWN = const(40)
_SLOW_ENTERED = const(200)
_MOVES_A_TURN = const(10)


class FiveThousand(Game):
    FROM_SETUP = Game.FROM_SETUP + ("scorer",)

    def __init__(self, setup: Setup) -> None:
        rules = setup.rules
        self.scorer = Scorer(rules)
        self.stage = RACE
        self.ending = rules.value("ending")
        self.instant_win, self.rounds = rules.value("instant_win"), rules["rounds"]
        self.on_board: list[bool] = []
        self.stars: list[int] = []
        self.busts_in_a_row: list[int] = []
        self.gives_stars = rules["stars"] and self.ending in ("last-round", "equal-turns")
        # Read once, since resuming replays every move.
        self._target, self._piggyback = rules["target"], rules["piggyback"]
        self._opening, self._minimum_bank = rules["opening"], rules["minimum_bank"]
        self._must_roll_hot_dice = rules["must_roll_hot_dice"]
        self._last_round: list[int] = []  # the seats still owed their one more turn
        self._changes = 0  # counts changes of any total, to tell who has held theirs longest
        self._held_since: list[int] = []
        self._left_over: Turn | None = None  # the latest bank, while it can be piggybacked on
        super().__init__(setup, rules["dice"])

    @property
    def offer(self) -> "Faces":
        """The throw that is waiting for a keep, or ()."""
        turn = self.turn
        return turn.throws[-1] if turn.throws and not turn.last_keep else ()

    @property
    def piggyback_offer(self) -> "Turn | None":
        """The turn whose `points` and `dice` the present player may take over, if there is one."""
        banked, turn = self._left_over, self.turn
        if not banked or banked.seat == turn.seat or turn.begun() or self.over:
            return None
        return banked if self.on_board[turn.seat] else None

    def most_bank(self) -> "int | None":
        """Under the exact ending, the turn that wins: any more is garbage. Otherwise None."""
        return self._target - self.totals[self.turn.seat] if self.ending == "exact" else None

    def least_bank(self) -> int:
        """The fewest points that the present player may bank."""
        least = max(0 if self.on_board[self.turn.seat] else self._opening, self._minimum_bank)
        return min(least, self.most_bank() or least)

    def must_throw_on(self, points: "int | None" = None) -> bool:
        """Whether `must_roll_hot_dice` forbids a bank after the latest throw.

        `points` is what would be banked, if that is not what the turn holds so far.
        """
        turn = self.turn
        if not self._must_roll_hot_dice or not turn.throws:
            return False
        if (turn.points if points is None else points) == self.most_bank():
            return False
        return self.scorer.points(tuple(sorted(turn.throws[-1]))) > 0

    def wins_outright(self, faces: "Faces") -> bool:
        """Whether this throw wins the game at once."""
        if self.instant_win == "none" or faces.count(faces[0]) < self.dice:
            return False
        return faces[0] == 1 or self.instant_win == "all-alike"

    def needed_to_lead(self) -> int:
        """On a last turn, the least bank that takes the lead. 0 for the leader, and before then."""
        seat = self.turn.seat
        if not self.is_last_turn() or self.standings()[0] == seat:
            return 0
        return max(max(self.totals) - self.totals[seat] + POINT_STEP, self.least_bank())

    def still_to_play(self, points: int = 0) -> "list[int] | None":
        """Who would get a turn after a bank of these points, in order, if none of them then leads.

        None if that would leave the race open, with no end in sight.
        """
        seat, final_round = self.turn.seat, self.round == self.rounds
        total = self.totals[seat] + points
        leader = seat if total > max(self.totals) else self.standings()[0]
        others = self._seats_after(seat)[:-1]
        if self.stage == RACE and total < self._target:
            if not final_round:
                return None
            seats = others
        elif self.ending == "until-unbeaten":
            seats = self._seats_before_leader(seat, leader)
        else:
            owed = self._owed_a_turn(seat) if self.stage == RACE else self._last_round
            seats = [other for other in others if other in owed]
            starred = self._seats_after(seats[-1] if seats else seat)
            seats += [other for other in starred if self.stars[other] and other != leader]
        if final_round:
            return [other for other in seats if other > seat]
        return seats

    def wins_by_banking(self, points: int) -> bool:
        """Whether a bank of these points would end the game, won by the present player."""
        least = max(self.least_bank(), self.needed_to_lead())
        if not least <= points <= (self.most_bank() or points):
            return False
        return self.still_to_play(points) == []

    def standings(self) -> list[int]:
        totals, since, last = self.totals, self._held_since, self.last_turn
        order = sorted(range(len(totals)), key=lambda seat: (-totals[seat], since[seat], seat))
        if last and last.outright:
            order.remove(last.seat)
            order.insert(0, last.seat)
        return order

    def places(self) -> list[int]:
        """No place is shared: of two equal totals, the one that was held longer is ahead."""
        order = self.standings()
        return [order.index(seat) for seat in range(len(order))]

    def why_won(self) -> str:
        if self.last_turn and self.last_turn.outright:
            return "outright"
        why = super().why_won()
        return "rounds" if why == "total" and self.stage == RACE else why

    def counts(self, turn: Turn) -> bool:
        """An instant win scores nothing, which says nothing of how well the turn was played."""
        return not turn.outright

    def feats(self, turn: Turn) -> "Sequence[int]":
        scorer, throws = self.scorer, turn.throws
        hot_rolls = sum(map(scorer.is_hot_roll, throws))
        return int(turn.garbage), hot_rolls, sum(map(scorer.is_big_one, throws))

    def likely_moves(self) -> int:
        pace = _SLOW_ENTERED if self.setup.real_dice else _SLOW_THROWN
        return len(self.players) * (self.rounds * _MOVES_A_TURN or self._target // pace)

    def _play(self, move: "Move") -> None:
        kind, value = move
        turn = self.turn
        if kind == KIND_THROW:
            self._throw(value)
        elif kind == KIND_KEEP:
            self._keep(value)
        elif kind == KIND_BANK:
            if not turn.last_keep:
                raise IllegalMove("there is nothing to bank yet: throw and keep first")
            if self._must_roll_hot_dice and self.must_throw_on():
                raise IllegalMove("these rules forbid a bank after hot dice: throw again")
            self._bank(turn.points)
        elif kind == KIND_PIGGYBACK:
            self._take_piggyback()
        elif kind == KIND_POINTS:
            self._check_turn_not_begun()
            if value == 0 or value % POINT_STEP:
                raise IllegalMove(f"a turn cannot score {value}: give a multiple of 50, or bust")
            if not self._overshoots(value):
                self._bank(value)
        elif kind == KIND_OUTRIGHT:
            self._check_turn_not_begun()
            if self.instant_win == "none":
                raise IllegalMove("no throw wins at once under these rules: set instant_win")
            self._win_outright()
        else:
            self._check_turn_not_begun()
            self._bust(on_first_throw=kind == KIND_STAR)
        if self._piggyback:
            self._left_over = turn if kind == KIND_BANK else None

    def _throw(self, faces: "Faces") -> None:
        turn = self.turn
        if turn.throws and not turn.last_keep:
            raise IllegalMove("the last throw is still on offer: keep a counter first")
        self._add_throw(faces)
        if turn.last_keep:
            turn.last_keep = ()
        if turn.kept and len(faces) == self.dice:
            turn.kept = ()
        if self.wins_outright(faces):
            self._win_outright()
        elif self.scorer.is_garbage(faces):
            self._bust(on_first_throw=len(turn.throws) == 1 and not turn.piggyback)

    def _win_outright(self) -> None:
        self.turn.outright = True
        self._end_turn()

    def _keep(self, keep: "Faces") -> None:
        turn = self.turn
        if turn.last_keep or not turn.throws:
            raise IllegalMove("no throw is on offer: throw first, and keep once from each throw")
        offer = turn.throws[-1]
        for face in keep:
            if keep.count(face) > offer.count(face):
                raise IllegalMove(f"the throw has too few {face}s: keep dice that it shows")
        points = self.scorer.points(keep)
        if not points:
            raise IllegalMove("not every die in that keep counts: keep counters only")
        turn.points += points
        turn.last_keep = keep
        turn.kept += keep
        turn.dice = turn.dice - len(keep) or self.dice
        if self.ending == "exact":
            self._overshoots(turn.points)

    def _take_piggyback(self) -> None:
        banked, turn = self.piggyback_offer, self.turn
        if not self._piggyback:
            raise IllegalMove("these rules have no piggyback: throw instead")
        if not self.on_board[turn.seat]:
            raise IllegalMove(f"{self.players[turn.seat]} is not on the board: throw instead")
        if not banked:
            raise IllegalMove("a piggyback begins a turn, just after another's bank of thrown dice")
        turn.points = turn.piggyback = banked.points
        turn.dice, turn.kept = banked.dice, banked.kept

    def _overshoots(self, points: int) -> bool:
        """End the turn as garbage if these points pass an exact target."""
        most = self.most_bank()
        if most is None or points <= most:
            return False
        self.turn.points, self.turn.overshot = points, True
        self._bust(on_first_throw=False)
        return True

    def _bank(self, points: int) -> None:
        seat, least = self.turn.seat, self.least_bank()
        if points < least:
            raise IllegalMove(f"{self.players[seat]} needs {least} to bank, not {points}")
        self.turn.points = points
        self.on_board[seat] = True
        self.busts_in_a_row[seat] = 0
        self._change_total(seat, points)
        if self.stage == RACE and self.totals[seat] >= self._target:
            self.stage = LAST_ROUND
            self._last_round = self._owed_a_turn(seat)
        self._end_turn()

    def _owed_a_turn(self, seat: int) -> list[int]:
        """Who still plays once `seat` has reached the target."""
        others = self._seats_after(seat)[:-1]
        if self.ending == "equal-turns":
            return [other for other in others if other > seat]
        return others if self.ending == "last-round" else []

    def _seats_before_leader(self, seat: int, leader: int) -> list[int]:
        """Those still playing who sit after `seat` and before the leader, who may have left."""
        size = len(self.players)
        between = [(seat + step) % size for step in range(1, (leader - seat - 1) % size + 1)]
        return [other for other in between if not self.left[other]]

    def _bust(self, on_first_throw: bool) -> None:
        turn, seat = self.turn, self.turn.seat
        turn.garbage = True
        if on_first_throw and self.gives_stars:
            turn.star = True
            self.stars[seat] += 1
        self.busts_in_a_row[seat] += 1
        if self.busts_in_a_row[seat] == 3:
            self.busts_in_a_row[seat] = 0
            turn.penalty = min(self.rules["third_bust_penalty"], self.totals[seat])
            self._change_total(seat, -turn.penalty)
        self._end_turn()

    def _change_total(self, seat: int, points: int) -> None:
        if points:
            self.totals[seat] += points
            self._changes += 1
            self._held_since[seat] = self._changes

    def _decided(self) -> bool:
        return self.stage != RACE

    def _add_seat(self, name: str, style: str) -> None:
        super()._add_seat(name, style)
        self.on_board.append(False)
        self.stars.append(0)
        self.busts_in_a_row.append(0)
        self._held_since.append(0)

    def _carry(self, seat: int, amount: int) -> None:
        if amount % POINT_STEP or amount >= self._target:
            wanted = f"a multiple of {POINT_STEP} below {self._target}"
            raise IllegalMove(f"nobody can start from {amount}: give {wanted}")
        self._change_total(seat, amount - self.totals[seat])
        self.carried[seat], self.on_board[seat] = amount, amount > 0
        if not amount:
            self._held_since[seat] = 0

    def _adjust(self, seat: int, amount: int) -> None:
        total = self.totals[seat] + amount
        if amount % POINT_STEP:
            raise IllegalMove(f"a total cannot change by {amount}: give a multiple of {POINT_STEP}")
        if total >= self._target:
            name = self.players[seat]
            raise IllegalMove(f"that gives {name} {total}: only a turn can reach {self._target}")
        self._change_total(seat, amount)
        self.carried[seat] += amount
        if amount > 0:
            self.on_board[seat] = True

    def _leave(self, seat: int) -> None:
        super()._leave(seat)
        self.stars[seat] = 0

    def _next_seat(self) -> "int | None":
        turn = self.turn
        if turn.outright:
            return None
        if self.stage == RACE:
            return self._seat_after(turn.seat)
        if self.ending == "until-unbeaten":
            seats = self._seats_before_leader(turn.seat, self.standings()[0])
            return seats[0] if seats else None
        while self._last_round:
            seat = self._last_round.pop(0)
            if not self.left[seat]:
                return seat
        self.stage = STAR_TURNS
        leader = self.standings()[0]
        for seat in self._seats_after(turn.seat):
            if seat != leader and self.stars[seat]:
                self.stars[seat] -= 1
                return seat
        return None


KIND = GameKind(
    name="5000",
    title="5000",
    presets=PRESETS,
    keys=KEYS,
    package="five_thousand",
    feats=(
        ("garbage_rate", "Garbage", True),
        ("hot_rolls", "HOT", False),
        ("big_ones", "Big Ones", False),
    ),
    advised=True,
    listed_keys=17,
)
