"""Work that takes a while, or needs someone at the device: one at a time, watched from a page."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace
from queue import Empty, SimpleQueue
from threading import Lock, Thread

from rollbox.app.live import News
from rollbox.base.errors import RollboxError
from rollbox.base.progress import listening
from rollbox.base.questions import Question
from rollbox_core.errors import Refused

ANSWER_SECONDS = 600


@dataclass(frozen=True)
class Job:
    title: str
    asks: bool = False
    """Whether it needs an answer on the device."""
    notes: tuple[str, ...] = ()
    percent: int | None = None
    question: Question | None = None
    """One that it waits to have answered on its page."""
    result: str | None = None
    failed: bool = False


class Jobs:
    def __init__(self, news: News) -> None:
        self._news = news
        self._running = Lock()
        self._answers: SimpleQueue[str] = SimpleQueue()
        # For a page that is still open from before the app was started again.
        stopped = "if the app stopped in the middle of a restore or an install, do that again."
        self._show(Job("Nothing is under way", result=stopped, failed=True))

    def start(self, job: Job, work: Callable[[], str]) -> None:
        """`work` reports as a command does, and returns what to say at the end."""
        if not self._running.acquire(blocking=False):
            raise RollboxError(f"'{self.latest.title}' is still under way. Wait for it to end.")
        self._show(job)
        Thread(target=self._run, args=(work,), daemon=True).start()

    def ask(self, question: Question) -> str:
        """For the work to call."""
        self._answers = SimpleQueue()
        self._show(replace(self.latest, question=question))
        try:
            return self._answers.get(timeout=ANSWER_SECONDS)
        except Empty:
            raise RollboxError("the question got no answer. Start again.") from None
        finally:
            self._show(replace(self.latest, question=None))

    def answer(self, asked: str, word: str) -> None:
        """`asked` is the question's text, so that a second click cannot answer the next one."""
        answers, question = self._answers, self.latest.question
        if question and question.text == asked and word in question.answers:
            answers.put(word)

    def _run(self, work: Callable[[], str]) -> None:
        try:
            with listening(self._note, self._advance):
                result, failed = work(), False
        except (RollboxError, Refused, OSError) as error:
            result, failed = str(error), True
        except Exception:
            logging.exception("A job failed.")
            result, failed = "something went wrong in the app. Its own window says more.", True
        self._show(replace(self.latest, result=result, failed=failed))
        self._running.release()

    def _note(self, message: str) -> None:
        self._show(replace(self.latest, notes=(*self.latest.notes, message), percent=None))

    def _advance(self, done: int, total: int) -> None:
        self._show(replace(self.latest, percent=100 * done // max(total, 1)))

    def _show(self, job: Job) -> None:
        self.latest = job
        self._news.publish("job", job)
