"""How Drop Dead looks on the device."""

from rollbox_device.play import Presenter

if False:  # types only
    from rollbox_core.drop_dead import DropDead
    from rollbox_core.game import Game
    from rollbox_core.rules import Rules
    from rollbox_core.totals import Totals
    from rollbox_device.storage import Store
    from rollbox_device.ui import Context
    from rollbox_device.ui.pages import Section
    from rollbox_device.ui.screen import Screen

_HELP = """No 2 and no 5: add up the
dice. Any 2 or 5: score 0,
and those dice are out.
Throw until none is left.
The highest score wins."""


def average(totals: "Totals") -> str:
    if not totals.turns:
        return "-"
    tenths = (20 * totals.points + totals.turns) // (2 * totals.turns)
    return f"{tenths // 10}.{tenths % 10}"


def is_solo(game: "Game") -> bool:
    """One player and one round: there is nobody to hand over to, and the result is the end."""
    thrown_out = not (game.setup.real_dice or game.cut_short)
    return len(game.totals) == 1 and game.rounds == 1 and thrown_out


class DropDeadPresenter(Presenter):
    def dice_screen(self, context: "Context") -> "Screen":
        from rollbox_device.play.drop_dead.screen import DropDeadScreen

        return DropDeadScreen(context)

    def help(self, rules: "Rules") -> "list[Section]":
        from rollbox_device.ui.pages import lines

        return [("Drop Dead", lines(_HELP))]

    def records(self, context: "Context") -> "list[Section]":
        totals = context.store.totals
        summary = [
            ("Best", str(totals.best) if totals.turns else "-"),
            ("Average", average(totals)),
            ("Turns played", str(totals.turns)),
            ("Fair dice average", "16.1"),
        ]
        names = context.shown_names([name for _, name in totals.top_ten])
        top_ten = [
            (f"{n + 1}. {names[n]}", str(score)) for n, (score, _) in enumerate(totals.top_ten)
        ]
        return [("Drop Dead", summary), ("Top ten", top_ten)]

    def summary(self, rules: "Rules") -> str:
        return "1 round" if rules["rounds"] == 1 else f"{rules['rounds']} rounds"

    def goal(self, game: "DropDead", pad: int) -> str:
        rounds, best = game.rounds, max(game.totals)
        behind = best and game.totals.count(best) > (game.totals[game.seat] == best)
        if rounds > 1:
            return f"Round {game.round} of {rounds}" + (f", beat {best}" if behind else "")
        return f"Score to beat: {best}" if behind else "Drop Dead"

    def has_ended(self, store: "Store") -> bool:
        return super().has_ended(store) and not (is_solo(store.game) and store.game.finished)


PRESENTER = DropDeadPresenter()
