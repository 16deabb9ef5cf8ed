"""How 5000 looks on the device."""

from rollbox_core import moves
from rollbox_core.five_thousand import RACE, STAR_TURNS
from rollbox_device.play import Presenter

if False:  # types only
    from rollbox_core.five_thousand import FiveThousand
    from rollbox_core.moves import Move
    from rollbox_core.rules import Rules
    from rollbox_device.ui import Context
    from rollbox_device.ui.lists import Row
    from rollbox_device.ui.pages import Section
    from rollbox_device.ui.screen import Screen


def stage_name(game: "FiveThousand") -> str:
    """Of a turn that may be its player's last."""
    if game.stage == STAR_TURNS:
        return "Star turn"
    return "Last chance" if game.stage != RACE and game.ending == "until-unbeaten" else "Last round"


def reached_target(game: "FiveThousand") -> bool:
    """Whether the latest turn was the first to reach it."""
    turn, target = game.last_turn, game.rules["target"]
    if not turn or len([total for total in game.totals if total >= target]) != 1:
        return False
    return 0 <= game.totals[turn.seat] - target < turn.banked()


class FiveThousandPresenter(Presenter):
    pad_steps = (50, 100, 500, 1000)

    def dice_screen(self, context: "Context") -> "Screen":
        from rollbox_device.play.five_thousand.screen import FiveThousandScreen

        return FiveThousandScreen(context)

    def help(self, rules: "Rules") -> "list[Section]":
        from rollbox_device.play.five_thousand.help import sections

        return sections(rules)

    def hints(self) -> dict[str, str]:
        from rollbox_device.play.five_thousand.hints import HINTS

        return HINTS

    def scoring(self, rules: "Rules") -> "list[Section]":
        from rollbox_device.play.five_thousand.help import scoring

        return scoring(rules)

    def goal(self, game: "FiveThousand", pad: int) -> str:
        most = game.most_bank()
        if most and pad > most:
            return f"Too many: {most} would win"
        if pad and game.wins_by_banking(pad):
            return "Bank to win!"
        if game.is_last_turn() and any(game.totals):
            needed = game.needed_to_lead()
            standing = ": enough!" if needed else ": in the lead"
            return stage_name(game) + (f": need {needed - pad}" if needed > pad else standing)
        least, lacking = game.least_bank(), game.rules["target"] - game.totals[game.seat] - pad
        opening = max(pad, game.rules["minimum_bank"]) < least != most
        if game.rounds:
            need = f", need {least - pad}" if opening else ""
            return f"Round {game.round} of {game.rounds}{need}"
        if opening:
            return f"Needs {least - pad}{' more' if pad else ''} to open"
        if lacking <= 0:
            return "Enough for the target!"
        if most:
            return f"Exactly {lacking} to win"
        return f"{lacking} to win" if game.ending == "first" else f"{lacking} to go"

    def banner(self, game: "FiveThousand", names: list[str]) -> "Row | None":
        if not game.is_last_turn():
            return None
        leader = game.standings()[0]
        lead = f"{names[leader]} has {game.totals[leader]}"
        return stage_name(game) + "!", lead if game.totals[leader] else "Nobody has scored"

    def tune(self, game: "FiveThousand") -> str:
        outright = game.last_turn and game.last_turn.outright
        return "target" if outright or reached_target(game) else super().tune(game)

    def mark(self, game: "FiveThousand", seat: int) -> str:
        stars = game.stars[seat]
        return "*" * stars if stars < 3 else f"*{stars}"

    def blank_turns(self, game: "FiveThousand") -> "list[tuple[str, Move]]":
        starred = [("Garbage + star", moves.STAR)] if game.gives_stars else []
        return [("Garbage", moves.BUST)] + starred

    def winning_turns(self, game: "FiveThousand") -> "list[tuple[str, Move]]":
        return [] if game.instant_win == "none" else [("Instant win", moves.OUTRIGHT)]


PRESENTER = FiveThousandPresenter()
