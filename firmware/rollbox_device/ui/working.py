"""What the panel shows while a long replay, or a host's large job, holds up everything else."""

from rollbox_device.ui.canvas import CENTRE, HEIGHT, MIDDLE, WIDTH, Canvas
from rollbox_device.ui.display import Display
from rollbox_device.ui.screen import Screen

if False:  # types only
    from rollbox_core.settings import Settings
    from rollbox_device.board import Board
    from rollbox_device.board.panel import Panel


class Busy(Screen):
    """Stands in for a game's screens, whose room is needed to replace a store or its game."""

    has_footer = False

    def accepts_press(self) -> bool:
        return False

    def draw(self, canvas: Canvas) -> None:
        canvas.headline("One moment", 20)


first_screen = Busy


def show_working(panel: "Panel") -> None:
    canvas = Canvas(panel.buffer)
    canvas.box(0, 0, WIDTH, HEIGHT, False)
    canvas.headline("One moment", 14)
    canvas.text("Adding up a long game", MIDDLE, 38, align=CENTRE)
    panel.show()


def light_up(board: "Board", settings: "Settings") -> None:
    """The same at power-on, when nothing has set the panel up yet."""
    show_working(board.panel)
    display = Display(board, lambda tune: None)
    display.apply(settings)
    display.step(board.clock.ms())
