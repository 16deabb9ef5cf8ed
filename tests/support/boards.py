"""A board for model tests: the real store and the real requests, with only the cable left out."""

from types import SimpleNamespace

from rollbox.device.client import Client
from rollbox_device.link import archive, rules
from rollbox_device.storage import Store


class CablelessBoard(Client):
    """`house.now` is the true time. The board's clock is whatever a sync last set it to."""

    def __init__(self, name, house):
        self.name, self.house = name, house

    def power_cut(self):
        on_at, self.clock_error = self.house.now, None
        self.store = Store(self.name, self.time, self.name, lambda: 1000 * (self.house.now - on_at))

    def time(self):
        return None if self.clock_error is None else self.house.now + self.clock_error

    def request(self, command, /, *, within=0, **arguments):
        group, _, verb = command.partition(".")
        if command == "archive.clock":
            was, self.clock_error = self.time(), arguments["time"] - self.house.now
            return {"was": was}
        if command == "hello":
            return {"id": self.name}
        handler = getattr({"archive": archive, "rules": rules}[group], "on_" + verb)
        reply = handler(SimpleNamespace(store=self.store), arguments)
        if isinstance(reply, dict):
            return reply
        for _ in range(10_000):  # it works in slices
            try:
                next(reply)
            except StopIteration as finished:
                return finished.value
        raise AssertionError(f"{command} never ends")
