"""The virtual device of `rollbox play`, with a web page for its panel, buttons and switch."""

from base64 import b64encode
from collections import deque
from contextlib import ExitStack
from threading import Event, RLock, Thread

from rollbox.app.live import News
from rollbox.app.presses import Presses, Report
from rollbox.base.errors import RollboxError
from rollbox.virtual import engine
from rollbox.virtual.bench import Bench
from rollbox.virtual.sim import running_as_sim, users_bench

_IDLE_SECONDS = 0.5
_TONES_KEPT = 24  # each frame carries the latest, so a page that skips frames misses no note


class VirtualDevice:
    """Switched off, it lets go of its flash, which other commands can then use."""

    def __init__(self, news: News) -> None:
        self.problem: str | None = None
        """Why it is off, if nobody switched it off."""
        self.frames = 0
        """Counts the pictures that its panel has shown."""
        self._news = news
        self._switch = RLock()
        self._running = ExitStack()
        self._presses: Presses | None = None
        self._changed = Event()
        self._tones: deque[tuple[int, int]] = deque(maxlen=_TONES_KEPT)
        self._pixels = ""
        self._news.publish("panel", {"on": False})

    @property
    def on(self) -> bool:
        return self._presses is not None

    def switch_on(self) -> None:
        with self._switch:
            if self.on:
                return
            self.problem = None
            try:
                bench = self._running.enter_context(users_bench("cpython"))
                bench.watchers.append(self._on_event)
                presses = Presses(bench)
                self._running.enter_context(running_as_sim(bench, presses.pass_time))
            except RollboxError as error:
                self._running.close()
                self.problem = str(error)
                return
            self._presses = presses
            self._tones.clear()
            Thread(target=self._show, args=(bench, presses), daemon=True).start()

    def switch_off(self) -> None:
        with self._switch:
            self._presses = None
            try:
                self._running.close()
            except RollboxError as error:  # the engine had failed
                self.problem = str(error)
            self._news.publish("panel", {"on": False})

    def report(self, report: Report) -> None:
        if presses := self._presses:
            presses.report(report)

    def _on_event(self, event: engine.Event) -> None:
        if isinstance(event, engine.Tone):
            self._tones.append((event.at_us, event.hertz))
        if isinstance(event, engine.Tone | engine.I2cWrite):
            self._changed.set()

    def _show(self, bench: Bench, presses: Presses) -> None:
        """Publish each new picture and sound, until the device is switched off."""
        while True:
            with self._switch:
                if presses is not self._presses:
                    return
                if bench.engine is None:
                    self.switch_off()
                    return
                self._changed.clear()
                self._publish(bench)
            self._changed.wait(_IDLE_SECONDS)

    def _publish(self, bench: Bench) -> None:
        pixels = b64encode(bench.image().tobytes()).decode()  # eight to a byte, row by row
        self.frames += pixels != self._pixels
        self._pixels = pixels
        contrast = bench.panel.contrast if bench.panel else 0
        self._news.publish(
            "panel",
            {"on": True, "pixels": pixels, "contrast": contrast, "tones": list(self._tones)},
        )
