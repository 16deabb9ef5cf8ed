"""The picture of a turn of 5000. It is worked out once, so never shows dice still in the air."""

from micropython import const

from rollbox_device.play.five_thousand import PRESENTER, reached_target, stage_name
from rollbox_device.play.throwing import DICE_Y, die_x, spoken
from rollbox_device.ui.art import GREY, OUTLINE, SMALL_SOLID, SOLID
from rollbox_device.ui.canvas import CENTRE, GAP, MIDDLE, RIGHT, WIDTH, width_of
from rollbox_device.ui.fonts import MEDIUM

if False:  # types only
    from rollbox_core.five_thousand import FiveThousand
    from rollbox_core.game import Turn
    from rollbox_core.moves import Faces
    from rollbox_device.ui.canvas import Canvas

_KEEP = const("Best: keep")  # the one note that is followed by pictures of dice


class TurnView:
    def __init__(self, game: "FiveThousand", turn: "Turn", names: list[str]) -> None:
        self.notes: list[tuple[str, str]] = []  # for the line under the points, as (label, value)
        self._game, self._turn, self._names = game, turn, names
        self._total = f"{PRESENTER.mark(game, turn.seat)} {game.totals[turn.seat]}".strip()
        self._aside = turn.kept  # from earlier throws
        self._thrown: Faces = ()
        self._keep: Faces = ()
        self._advised: Faces = ()
        self._points = str(turn.points)
        self._marks = ["at risk"]  # beside the points, which are a headline if there are none
        self._banner = False

    def show_throw(self, points: int, keep: "Faces") -> None:
        """The moment after a keep or a piggyback, with the rest of the dice in the air."""
        aside = self._aside + keep
        self._aside = aside if len(aside) < self._game.dice else ()
        self._points = str(self._turn.points + points)

    def show_offer(self, points: int, keep: "Faces") -> None:
        game, scorer = self._game, self._game.scorer
        points += self._turn.points
        self._thrown, self._keep, self._points = game.offer, keep, str(points)
        marks = [
            ("HOT roll!", scorer.is_hot_roll(keep)),
            ("The Big One!", scorer.is_big_one(keep)),
            ("No counters!", scorer.is_no_counters(keep)),
            ("and rolling!", len(keep) == len(game.offer)),
        ]
        self._marks = [mark for mark, applies in marks if applies][:2] or self._marks
        self.notes = self._needs(points) or [self._rival()]

    def show_result(self) -> None:
        game, turn = self._game, self._turn
        self._thrown, self._keep = turn.throws[-1] if turn.throws else (), turn.last_keep
        self._aside = turn.kept[: len(turn.kept) - len(turn.last_keep)]
        self._marks, note = [], ""
        if turn.outright:
            self._keep, self._points, note = self._thrown, "Instant win!", "That beats any total"
        elif turn.garbage:
            self._points = "TOO MANY" if turn.overshot else "GARBAGE"
            losses = [f"{turn.points} lost"] if turn.points else []
            if turn.penalty:
                losses.append(f"penalty {turn.penalty}")
            if turn.star:
                losses.append("a star! *")
            note = ", ".join(losses) or "No die scores"
            note = note[0].upper() + note[1:]
        elif reached_target(game):
            self._points, self._banner = "Target!" if game.over else stage_name(game) + "!", True
            note = f"+{turn.points} reaches {game.rules['target']}"
        else:
            self._points, self._marks = f"+{turn.points}", ["banked"]
            if game.is_last_turn() and not game.over and game.standings()[0] == turn.seat:
                note = "The total to beat!"
        self.notes = [(note, "") if note else self._rival()]

    def add_position(self, index: int, count: int) -> None:
        """Which of the keeps this is. For the first, two marks such as "HOT roll!" come first."""
        if index or len(self._marks) == 1:
            self._marks = [self._marks[0], f"choice {index + 1}/{count}"]

    def add_advice(self, keep: "Faces", bank: bool, garbage_percent: int) -> None:
        note = "Best: bank" if bank else "Best: throw", f"{garbage_percent}% garbage"
        if not bank and keep != self._keep:
            note, self._advised = (_KEEP, f"{garbage_percent}%"), keep
        self.notes = [note] + [other for other in self.notes if other != self._rival()]

    def draw(self, canvas: "Canvas", beat: int) -> None:
        canvas.row(self._names[self._turn.seat], self._total, 0)
        if self._banner:
            canvas.banner(self._points, 17)
            canvas.text(self.notes[0][0], MIDDLE, 39, align=CENTRE)
            return
        self._draw_dice(canvas)
        if self._marks:
            self._draw_points(canvas)
        else:
            canvas.headline(self._points, 29)
        if self.notes:
            label, value = self.notes[beat % len(self.notes)]
            canvas.row(label, value, 46)
            if label == _KEEP:
                canvas.say("Advised: " + spoken(self._advised))
                for place, face in enumerate(self._advised):
                    canvas.die(SMALL_SOLID, face, 49 + 10 * place, 45)

    def _draw_points(self, canvas: "Canvas") -> None:
        room = WIDTH - GAP - canvas.text(self._points, 0, 29, MEDIUM)
        y = 33 if len(self._marks) == 1 else 29
        for mark in self._marks:
            if width_of(mark) > room:  # beside six digits
                mark = mark.split(" ", 1)[-1]
            canvas.text(mark, WIDTH, y, align=RIGHT, room=room)
            y += 8

    def _draw_dice(self, canvas: "Canvas") -> None:
        count, unmatched = self._game.dice, list(self._keep)
        for label, faces in (
            ("Kept: ", self._aside),
            ("Dice: ", self._thrown),
            ("Keep: ", self._keep),
        ):
            if faces and canvas.reads_out:
                canvas.say(label + spoken(faces))
        for place, face in enumerate(self._aside):
            canvas.die(SMALL_SOLID, face, die_x(place, count) + 5, DICE_Y + 5)
        for place, face in enumerate(self._thrown, len(self._aside)):
            look = OUTLINE if self._keep else GREY
            if face in unmatched:
                unmatched.remove(face)
                look = SOLID
            canvas.die(look, face, die_x(place, count), DICE_Y)

    def _needs(self, points: int) -> list[tuple[str, str]]:
        """What stands between these points and a bank, the lead or the win."""
        game, notes = self._game, []
        most = game.most_bank()
        if most and points > most:
            return [(f"Too many: {most} would win", "")]
        if game.must_throw_on(points):
            notes.append(("Hot dice: you must throw", ""))
        elif game.wins_by_banking(points):
            return [("Bank to win!", "")]
        if points < game.least_bank():
            goal = "bank" if game.on_board[game.seat] else "open"
            notes.append((f"Need {game.least_bank() - points} more to {goal}", ""))
        if most:
            notes.append((f"Exactly {most - points} more to win", ""))
        if game.is_last_turn():
            short = game.needed_to_lead() - points
            notes.append((stage_name(game), f"need {short}" if short > 0 else "enough!"))
        return notes

    def _rival(self) -> tuple[str, str]:
        game = self._game
        others = [seat for seat in game.standings() if seat != self._turn.seat]
        if not others:
            return "Target", str(game.rules["target"])
        total = game.totals[others[0]]
        lead = game.totals[self._turn.seat] - total
        label = "Second: " if lead > 0 else "Leader: " if lead else "Tied: "
        return label + self._names[others[0]], str(total)
