"""What every screen offers to the controls."""

if False:  # types only
    from collections.abc import Callable

    from rollbox_core.moves import Faces
    from rollbox_device.ui import Context
    from rollbox_device.ui.canvas import Canvas

    Action = tuple[str, Callable[[], object]]
    Legend = tuple[tuple[str, str, str], tuple[str, str, str]]  # two lines, a column a button


def nothing() -> None:
    pass


CANCEL = ("Cancel", nothing)

SLIP_MS = 500  # presses this close together are a burst, not a decision
RESULT_MS = 1000  # the least time that a result is on show


class Screen:
    """Draws itself from state in rows 0 to 53. The footer below says what the buttons will do."""

    scrolls = False  # holding Roll repeats next(), where it would step through `actions`
    animating = False  # the loop must not sleep for long
    has_footer = True
    legend: "Legend | None" = None  # a taller footer, from row 46, that names every button
    works_in_the_dark = False  # whether the press that lights a dark panel counts
    selected_keep: "Faces" = ()  # for a host that shows the game
    action_ms = 700  # how long a hold stays on each of `actions`
    _deaf_until = 0
    _outlasts_burst = False

    def __init__(self, context: "Context") -> None:
        self.context = context
        self.hint = "back"  # what a tap does
        self.actions: list[Action] = []

    def shown(self) -> None:
        """Called on opening, and on being uncovered."""

    def covered(self) -> None:
        """Called as another opens above it: let go of whatever `refresh` will make again."""

    def host_changed_store(self) -> None:
        """Called before `refresh`, even on a screen that is covered."""

    def refresh(self) -> None:
        """Catch up with the state. Called after `shown`, and after each action."""

    def draw(self, canvas: "Canvas") -> None:
        raise NotImplementedError

    def tick(self, now: int) -> None:
        """Move on with time."""

    def accepts_press(self) -> bool:
        """Called as a button goes down. False makes the whole press do nothing more."""
        return True

    def accepts_tap(self) -> bool:
        """Called as a button goes down. False lets the press count only as a hold."""
        now = self.context.ms()
        if now >= self._deaf_until:
            return True
        if self._outlasts_burst:
            self._deaf_until = max(self._deaf_until, now + SLIP_MS)
        return False

    def answers_at_once(self, button: str) -> bool:
        """Whether a tap of this button changes the picture with nothing to save or load first."""
        return False

    def ignore_taps(self, ms: int, outlast_burst: bool = False) -> None:
        self._deaf_until, self._outlasts_burst = self.context.ms() + ms, outlast_burst

    def tap(self) -> None:
        self.close()

    def next(self) -> None:
        pass

    def bank(self) -> None:
        self.close()

    def hold_next(self) -> None:
        self.next()

    def hold_bank(self) -> None:
        self.bank()

    def close(self) -> None:
        self.context.close(self)
