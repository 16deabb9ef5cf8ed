"""What a long job asks of the user on its way. The terminal and the app each put it their way."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

YES = "yes"


@dataclass(frozen=True)
class Question:
    text: str
    answers: Mapping[str, str] = field(default_factory=lambda: {YES: "Yes", "no": "No"})
    """The label of each, by the word that is returned for it."""
    to_type: str = "Add --yes to agree."
    """How a script gives its answer beforehand."""
    scripts_agree: bool = False
    """Whether a script that gives no answer means yes. If not, it is stopped."""


Ask = Callable[[Question], str]
