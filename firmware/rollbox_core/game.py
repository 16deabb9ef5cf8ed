"""What the games share: a table of players who take turns, gain totals, and come and go."""

from rollbox_core import moves
from rollbox_core.errors import IllegalMove, Refused
from rollbox_core.moves import KIND_ADJUST, KIND_JOIN, KIND_LEAVE, KIND_REJOIN, TABLE_KINDS
from rollbox_core.names import MAX_NAME, MAX_PLAYERS, check_names

if False:  # types only
    from collections.abc import Sequence

    from rollbox_core.moves import Faces, Move
    from rollbox_core.rules import Rules

COMPUTER_STYLES = ("cautious", "reckless", "expert")


class Setup:
    """All that is settled before the first move. `computers` has a style, or "", for each seat."""

    LONGEST_NAME = MAX_NAME  # the host's scorebook allows more

    def __init__(
        self,
        rules: "Rules",
        players: "Sequence[str]",
        computers: "Sequence[str]" = (),
        real_dice: bool = False,
    ) -> None:
        if not players:
            raise Refused("a game needs a player: name at least one")
        check_names(players, MAX_PLAYERS, self.LONGEST_NAME)
        self.rules = rules
        self.players = tuple(players)
        self.computers = tuple(computers) or ("",) * len(players)
        self.real_dice = real_dice
        if len(self.computers) != len(players):
            raise Refused("each seat needs a computer style, or none")
        for style in self.computers:
            if style and (real_dice or style not in COMPUTER_STYLES):
                raise Refused(f"a computer cannot play as '{style}' in this game")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Setup) and self.__dict__ == other.__dict__


class Turn:
    """One player's turn, under way or ended. A property here would slow the chip's every move."""

    # 5000 only. They are set here, or every turn of a replay would pay for setting them.
    kept: "Faces" = ()  # set aside since all the dice were last thrown
    last_keep: "Faces" = ()  # from the latest throw; empty while that is on offer
    garbage = False
    star = False
    penalty = 0
    piggyback = 0  # the points that it took over from the turn before
    overshot = False  # it became garbage by passing an exact target
    outright = False  # it won the game at once, and so was never banked

    def __init__(self, seat: int, dice: int) -> None:
        self.seat = seat
        self.dice = dice  # how many the next throw uses
        self.throws: list[Faces] = []  # stays empty for a turn played with real dice
        self.points = 0  # gathered so far; a turn that ends in garbage loses them

    def begun(self) -> bool:
        return bool(self.throws or self.piggyback)

    def banked(self) -> int:
        """What a turn that has ended added to its player's total."""
        return 0 if self.garbage or self.outright else self.points


class Game:
    """A game's state. It changes only through `play`, and not at all when a move is refused.

    A game's class supplies `_play` and `_next_seat`, and overrides whatever else differs.
    The device saves its attributes, but for those in FROM_SETUP: each must be a number, a switch,
    a word, a list of those, a Turn or None.
    """

    FROM_SETUP: tuple[str, ...] = ("setup", "rules")
    rounds = 0  # the game ends when so many are complete; 0 for no limit

    def __init__(self, setup: Setup, dice: int) -> None:
        self.setup = setup
        self.rules = setup.rules
        self.dice = dice
        # One entry a seat. The setup has only those who sat down at the start.
        self.players: list[str] = []
        self.computers: list[str] = []
        self.totals: list[int] = []
        self.carried: list[int] = []  # the part of the total that was brought along, or adjusted
        self.left: list[bool] = []
        self._has_played: list[bool] = []
        for name, style in zip(setup.players, setup.computers):
            self._add_seat(name, style)
        self.round = 1
        self.turn = Turn(0, dice)
        self.last_turn: Turn | None = None  # a turn lost by leaving never becomes this
        self.last_move: Move | None = None
        self.finished = False
        self.abandoned = False
        self.cut_short = False  # finished by the move END

    @property
    def seat(self) -> int:
        """Whose turn it is. Meaningless once the game is over."""
        return self.turn.seat

    @property
    def over(self) -> bool:
        return self.finished or self.abandoned

    def play(self, move: "Move") -> None:
        if self.finished or self.abandoned:
            raise IllegalMove("the game is over: no move can follow")
        kind = move[0]
        if kind >= KIND_LEAVE and kind in TABLE_KINDS:  # the quick test settles nearly every move
            self._change_table(move)
        else:
            self._play(move)
        self.last_move = move

    def joining(self, name: str) -> "Move":
        """The move that seats this player: in their own seat if they had one."""
        from rollbox_core.typed_names import name_key

        keys = [name_key(player) for player in self.players]
        for names, wanted in ((self.players, name), (keys, name_key(name))):
            if wanted in names:
                return moves.rejoin(names.index(wanted))
        return moves.join(name)

    @property
    def takes_newcomers(self) -> bool:
        """Whether it is early enough to join, come back, or bring or adjust a total."""
        return not (self.over or self._decided())

    def may_carry(self, seat: int) -> bool:
        """Whether this player can still bring a total along."""
        playing = self.turn.seat == seat and self.turn.begun()
        return self.takes_newcomers and not (playing or self._has_played[seat])

    def may_adjust(self) -> bool:
        """Whether a total can be changed now."""
        return self.takes_newcomers and not self.turn.begun()

    def is_last_turn(self) -> bool:
        """Whether the present player cannot count on another turn."""
        return self.round == self.rounds or self._decided()

    def standings(self) -> list[int]:
        """The seats, best first."""
        return sorted(range(len(self.totals)), key=lambda seat: (-self.totals[seat], seat))

    def places(self) -> list[int]:
        """Each seat's place, from 0. Equal totals share one."""
        return [len([other for other in self.totals if other > total]) for total in self.totals]

    def winners(self) -> list[int]:
        """The winning seats: none until the game is finished."""
        if not self.finished:
            return []
        return [seat for seat, place in enumerate(self.places()) if place == 0]

    def why_won(self) -> str:
        """Of a finished game: "outright", "tie", "ended early", "rounds", or else "total".

        The first that is true. "rounds" means that they ran out before anyone reached a target.
        """
        if self.totals.count(max(self.totals)) > 1:
            return "tie"
        return "ended early" if self.cut_short else "total"

    def counts(self, turn: Turn) -> bool:
        """Whether a turn that has ended goes into the per-turn figures and records."""
        return True

    def feats(self, turn: Turn) -> "Sequence[int]":
        """How often each of the kind's `feats` happened in a turn that has ended."""
        return ()

    def likely_moves(self) -> int:
        """A generous guess at the whole game's length, for a warning about the limit on moves."""
        return 0

    def _play(self, move: "Move") -> None:
        raise NotImplementedError

    def _next_seat(self) -> "int | None":
        """Who plays after the present turn; None if that was the last. `rounds` may overrule it."""
        raise NotImplementedError

    def _decided(self) -> bool:
        """Whether the game has a result even if everyone leaves now."""
        return False

    def _change_table(self, move: "Move") -> None:
        kind, value = move
        if kind == KIND_LEAVE:
            self._leave(value)
        elif move == moves.END:
            self.finished = self.cut_short = True
            self.turn = Turn(self.turn.seat, self.dice)
        elif self._decided():
            what = "a total" if kind == KIND_ADJUST else "the table"
            raise IllegalMove("the target has been reached: it is too late to change " + what)
        elif kind == KIND_JOIN:
            try:
                check_names(self.players + [value], MAX_PLAYERS, self.setup.LONGEST_NAME)
            except Refused as refusal:
                raise IllegalMove(str(refusal))
            self._add_seat(value, "")
        elif kind == KIND_REJOIN:
            name = self._name_at(value)
            if not self.left[value]:
                raise IllegalMove(f"{name} is already playing")
            self.left[value] = False
        elif kind == KIND_ADJUST:
            name = self._name_at(value[0])
            if self.turn.begun():
                raise IllegalMove("a turn is under way: adjust a total between turns")
            if self.totals[value[0]] + value[1] < 0:
                raise IllegalMove(f"{name} has only {self.totals[value[0]]}: take off no more")
            self._adjust(*value)
        else:
            name = self._name_at(value[0])
            if not self.may_carry(value[0]):
                raise IllegalMove(f"{name} has had a turn: give a total before the first")
            self._carry(*value)

    def _name_at(self, seat: int) -> str:
        if not 0 <= seat < len(self.players):
            raise IllegalMove(f"nobody sits in seat {seat + 1}")
        return self.players[seat]

    def _add_seat(self, name: str, style: str) -> None:
        self.players.append(name)
        self.computers.append(style)
        self.totals.append(0)
        self.carried.append(0)
        self.left.append(False)
        self._has_played.append(False)

    def _carry(self, seat: int, amount: int) -> None:
        self.totals[seat] = self.carried[seat] = amount

    def _adjust(self, seat: int, amount: int) -> None:
        self.totals[seat] += amount
        self.carried[seat] += amount

    def _leave(self, seat: int) -> None:
        name = self._name_at(seat)
        if self.left[seat]:
            raise IllegalMove(f"{name} has already left")
        self.left[seat] = True
        if all(self.left) and not self._decided():
            self.abandoned = True
        elif seat == self.turn.seat:
            self._has_played[seat] = not self.may_carry(seat)
            self._pass_dice()

    def _end_turn(self) -> None:
        self.last_turn = turn = self.turn
        self._has_played[turn.seat] = True
        self._pass_dice()

    def _pass_dice(self) -> None:
        seat = self._next_seat()
        if seat is not None and seat <= self.turn.seat:
            if self.round == self.rounds:
                seat = None
            else:
                self.round += 1
        if seat is None:
            self.finished, seat = True, self.turn.seat
        self.turn = Turn(seat, self.dice)

    def _seat_after(self, seat: int) -> int:
        """The next round the table who is still playing."""
        left = self.left
        seat = (seat + 1) % len(left)
        return self._seats_after(seat)[0] if left[seat] else seat

    def _seats_after(self, seat: int) -> list[int]:
        """Those still playing, round the table from the next seat to `seat` itself."""
        left = self.left
        order = list(range(seat + 1, len(left))) + list(range(seat + 1))
        return [other for other in order if not left[other]] if True in left else order

    def _add_throw(self, faces: "Faces") -> None:
        turn = self.turn
        if len(faces) != turn.dice:
            name = self.players[turn.seat]
            raise IllegalMove(f"{name} has {turn.dice} to throw, not {len(faces)}")
        turn.throws.append(faces)

    def _check_turn_not_begun(self) -> None:
        if self.turn.begun():
            raise IllegalMove("this turn began with a throw: finish it before a real-dice turn")
