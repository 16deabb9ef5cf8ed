"""Turns keys and clicks, which take no time, into presses as long as a finger's."""

from collections import deque

from rollbox.virtual.bench import TAP_MS, Bench

# A key that repeats must not bank up throws that go on after it is let go.
_MOST_MOVES_WAITING = 6
LONG_PRESS_MS = 500  # past the start of a hold, and short of its first repeat


class Fingers:
    def __init__(self, bench: Bench) -> None:
        self.down: set[str] = set()
        """The buttons that are down on the bench."""
        self.held: set[str] = set()
        """The buttons that will stay down until they are let go."""
        self._bench = bench
        self._moves: deque[tuple[str, bool, int]] = deque()  # with how long each lasts
        self._free_at = 0.0

    def tap(self, button: str) -> None:
        """On a button that is being held, this only lets go."""
        self.hold(button)
        self.let_go(button)

    def long_press(self, button: str) -> None:
        """Hold it for long enough to act, and let go. A repeating key queues only one more."""
        if len(self._moves) < 2:
            self.hold(button, LONG_PRESS_MS)
            self.let_go(button)

    def toggle(self, button: str) -> None:
        (self.let_go if button in self.held else self.hold)(button)

    def hold(self, button: str, least_ms: int = TAP_MS) -> None:
        if button not in self.held and len(self._moves) < _MOST_MOVES_WAITING:
            self.held.add(button)
            self._moves.append((button, True, least_ms))
            self.step()

    def let_go(self, button: str) -> None:
        if button in self.held:
            self.held.remove(button)
            self._moves.append((button, False, TAP_MS))
            self.step()

    def step(self) -> None:
        """Make the next move, if the one before has lasted long enough."""
        if self._moves and self._bench.now >= self._free_at:
            button, down, ms = self._moves.popleft()
            (self._bench.press if down else self._bench.release)(button)
            (self.down.add if down else self.down.discard)(button)
            self._free_at = self._bench.now + ms
