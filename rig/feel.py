"""How it feels: the time from a button's edge to the panel, and the tumble's frame rate."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from random import Random
from statistics import mean

from rig.chip import Chip


@dataclass
class Session:
    """Presses buttons, with bounce, at uneven moments, and notes when."""

    chip: Chip
    chance: Random = field(default_factory=lambda: Random(0))
    edges: list[float] = field(default_factory=list)
    releases: list[float] = field(default_factory=list)
    throws: list[tuple[float, float]] = field(default_factory=list)

    def tap(self, button: str, least_pause_ms: float) -> None:
        chip = self.chip
        self.edges.append(chip.now)
        chip.press(button)
        chip.wait(self.chance.uniform(60, 160))
        self.edges.append(chip.now)
        self.releases.append(chip.now)
        chip.release(button)
        chip.wait(least_pause_ms + self.chance.uniform(0, 400))

    def throw(self) -> None:
        """The pause covers the tumble and every guard that can follow it."""
        self.tap("roll", 1750)
        self.throws.append((self.releases[-1], self.releases[-1] + 700))

    def feedback(
        self, edges: list[float], collections: Sequence[tuple[float, float]] = ()
    ) -> tuple[list[float], list[float]]:
        """Edge to the bottom line's change: (the usual edges, those in a save or collection)."""
        chip = self.chip
        pauses = [*chip.saves(), *collections]
        usual: list[float] = []
        apart: list[float] = []
        for edge in edges:
            frame = chip.frames_after(edge)[0]
            held_up = any(start < frame.start and edge < end for start, end in pauses)
            (apart if held_up else usual).append(frame.footer_end - edge)
        return usual, apart

    def results(self, releases: list[float]) -> list[float]:
        """Release to the end of the first frame that changes more than the footer."""
        frames = (
            next(f for f in self.chip.frames_after(at) if not f.footer_only) for at in releases
        )
        return [frame.end - at for frame, at in zip(frames, releases, strict=True)]

    def frame_rate(self) -> float:
        """The mean over all tumbles, each without its one longest gap."""
        rates = []
        for start, end in self.throws:
            ends = [
                f.end for f in self.chip.frames_after(start) if f.end < end and not f.footer_only
            ]
            gaps = sorted(later - earlier for earlier, later in pairwise(ends))[:-1]
            if len(gaps) > 5:  # else that tap began a new game
                rates.append(1000 / mean(gaps))
        return mean(rates)


def percentile_99(values: list[float]) -> float:
    return sorted(values)[-1 - len(values) // 100]
