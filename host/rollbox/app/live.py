"""The latest news on each topic, for the pages that are open."""

from collections import Counter
from collections.abc import Iterator, Sequence
from threading import Condition

SHOWN_TOPICS = ("status", "scoreboard", "job", "synced", "latest", "undated")
"""Each has a template in live/, which pages include, and which is sent again when it changes."""
_QUIET_SECONDS = 2.0


class News:
    """Only the latest value of a topic is kept, so a slow page skips ahead and never lags."""

    def __init__(self) -> None:
        self._changed = Condition()
        self._latest: dict[str, tuple[int, object]] = {}
        self._followers: Counter[str] = Counter()
        self._closed = False

    def publish(self, topic: str, value: object) -> None:
        with self._changed:
            edition, before = self._latest.get(topic, (0, None))
            if not edition or value != before:
                self._latest[topic] = edition + 1, value
                self._changed.notify_all()

    def latest(self, *topics: str) -> dict[str, object]:
        return {topic: self._latest.get(topic, (0, None))[1] for topic in topics}

    def is_followed(self, topic: str) -> bool:
        return self._followers[topic] > 0

    def follow(self, topics: Sequence[str]) -> Iterator[dict[str, object]]:
        """What stands now, and then what changes. Gives {} now and then if nothing does."""
        seen = dict.fromkeys(topics, 0)

        def unseen() -> list[str]:
            return [t for t in seen if t in self._latest and self._latest[t][0] != seen[t]]

        with self._changed:
            self._followers.update(topics)
        try:
            while not self._closed:
                fresh = {}
                with self._changed:
                    self._changed.wait_for(lambda: self._closed or unseen(), _QUIET_SECONDS)
                    for topic in unseen():
                        seen[topic], fresh[topic] = self._latest[topic]
                yield fresh
        finally:
            with self._changed:
                self._followers.subtract(topics)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
