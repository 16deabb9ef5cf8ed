"""When a game was played, as people write it. What could be two days is refused, not guessed."""

import re
from calendar import monthrange
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import cache
from typing import Any

from rollbox.base.errors import RollboxError

When = date | datetime
"""A calendar day, which has no zone, or a day and a time of day in local time."""

FIRST_YEAR = 1971  # Windows has no local time before it
_LONGEST = 64
_YEAR_FIRST = re.compile(r"^\D*\d{4}(?:\D{1,2}(\d\d?)\D|(\d\d)\d\d)")
_MONTH_NAME = re.compile("jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec", re.IGNORECASE)
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_TIME_WITH_STOP = re.compile(r"(?<=\d{4})(,? (?:at )?\d\d?)\.(?=\d\d(?![\d.]))")
_PUNCTUATION = str.maketrans("\u2010\u2011\u2013\u2212", "----", '"\u201c\u201d')
# Parsing with each of these shows which parts were left out: those come back different.
_FILLERS = (datetime(2000, 1, 1, 0), datetime(2004, 3, 2, 1))
_DAYS_AGO = {"today": 0, "tonight": 0, "yesterday": 1, "last night": 1}
_AGO = re.compile(r"(\d{1,4}|a) (day|week)s? ago")
_YEAR_OR_MONTH = re.compile(r"(\d{4})(?:[-/.](\d\d?))?|([a-z]+)\.?,? (\d{4})")
_THREE_NUMBERS = re.compile(r"(?<![\d:])(\d\d?)[./-] ?(\d\d?)[./-] ?(\d{4}|\d\d)(?![\d:])")
_ORDERS = ("dmy", "mdy", "ymd")


def read_date(text: str) -> When:
    """When a game was played, as typed just now: `yesterday` and `7 days ago` will do."""
    return _kept(_relative(text) or _absolute(text), text)


def read_written_date(text: str) -> When:
    """When a game was played, as a file says it. It must mean the same when read again."""
    if _relative(text):
        raise RollboxError(
            f"{_quoted(text)} will be another day tomorrow: write it like 2025-12-24"
        )
    return _kept(_absolute(text), text)


def reader_of_dates(column: Iterable[str]) -> Callable[[str], When]:
    """Reads the dates of one column, in which a 24/12/2025 shows what 03/04/2025 means."""
    numbers = [found for text in set(column) if (found := _THREE_NUMBERS.search(text))]
    orders = [order for order in _ORDERS if all(_past_day(found, order) for found in numbers)]

    @cache
    def read(text: str) -> When:
        if found := _THREE_NUMBERS.search(text):
            days = {_past_day(found, order) for order in orders}
            if len(days) == 1:
                text = text.replace(found[0], str(days.pop()))
        return read_written_date(text)

    return read


def looks_like_a_date(text: str) -> bool:
    """A quick look, which tells dates from scores and names."""
    with_a_month = _MONTH_NAME.search(text) and re.search(r"\d\D+\d\d", text)
    return bool(with_a_month or re.search(r"\d[./-] ?\d\d?[./-] ?\d", text))


def read_period(text: str) -> tuple[date, date]:
    """The first and last day of a year, a month or a day. It may lie in the future."""
    found = _YEAR_OR_MONTH.fullmatch(text.strip().lower())
    if not found:
        day = day_of(_relative(text) or _absolute(text))
        return day, day
    try:
        first = day_of(_absolute(f"1 {text}" if found[3] else f"{found[1]}-{found[2] or 1}-1"))
    except RollboxError:
        problem = "is not a date: write 2026-03-14, 2026-03 or 2026"
        raise RollboxError(f"{_quoted(text)} {problem}") from None
    month = first.month if found[2] or found[3] else 12
    return first, date(first.year, month, monthrange(first.year, month)[1])


def read_moment(text: str) -> int:
    """A time with its zone, as an export gives it, in seconds since 1970."""
    with suppress(ValueError):
        moment = datetime.fromisoformat(text)
        if moment.tzinfo and 0 < moment.timestamp() < 2**32:
            return int(moment.timestamp())
    raise RollboxError(f"{_quoted(text)} is not a time like 2025-12-24T19:30:00+00:00")


def day_of(when: When) -> date:
    return when.date() if isinstance(when, datetime) else when


def format_date(when: When) -> str:
    if not isinstance(when, datetime):
        return when.isoformat()
    return when.isoformat(" ", "seconds" if when.second else "minutes")


def _kept(when: When, text: str) -> When:
    if when.year < FIRST_YEAR:
        raise RollboxError(f"{_quoted(text)} is before {FIRST_YEAR}, the first year that is kept")
    if when.toordinal() > date.today().toordinal():
        raise RollboxError(f"{_quoted(text)} is in the future: check it, and this computer's clock")
    return when


def _relative(text: str) -> date | None:
    words = " ".join(text[:_LONGEST].lower().split())
    days = _DAYS_AGO.get(words)
    if found := _AGO.fullmatch(words):
        days = (1 if found[1] == "a" else int(found[1])) * (7 if found[2] == "week" else 1)
    return None if days is None else date.today() - timedelta(days)


def _absolute(text: str) -> When:
    when = _iso(text.strip()) or _in_words(text.strip())
    if isinstance(when, datetime) and when.tzinfo and FIRST_YEAR <= when.year <= date.today().year:
        return when.astimezone().replace(tzinfo=None)
    return when


def _past_day(numbers: re.Match[str], order: str) -> date | None:
    year, month, day = (int(numbers[order.index(part) + 1]) for part in "ymd")
    if year < 100:
        year += 1900 if year >= FIRST_YEAR % 100 else 2000
    with suppress(ValueError):
        if (found := date(year, month, day)) <= date.today():
            return found
    return None


def _iso(text: str) -> When | None:
    """The usual form, read quickly. After bare minutes, "-21:00" may be when the game ended."""
    if re.fullmatch(r"\d{4}-\d\d-\d\d(T\d\d:.*| \d\d:\d\d(:.*)?)?", text):
        with suppress(ValueError):
            return datetime.fromisoformat(text) if text[10:] else date.fromisoformat(text)
    return None


def _in_words(typed: str) -> When:
    text = _TIME_WITH_STOP.sub(r"\1:", typed[:_LONGEST].translate(_PUNCTUATION))
    readings = _readings(text) if len(typed) <= _LONGEST else set()
    if not readings:
        raise RollboxError(
            f"{_quoted(typed)} is not a date with a day, a month and a year: "
            "write it like 2025-12-24, or 2025-12-24 19:30"
        )
    if len(readings) > 1:
        days = " or ".join(sorted(f"{when:%Y-%m-%d}" for when in readings))
        raise RollboxError(f"{_quoted(typed)} could be {days}: write the one you mean in that form")
    when = readings.pop()
    for number, weekday in enumerate(_WEEKDAYS):
        if number != when.weekday() and weekday in text.lower():
            raise RollboxError(f"{_quoted(typed)} was a {when:%A}: check the date")
    return when


def _readings(text: str) -> set[When]:
    """What the text means with its month first, its day first and its year first."""
    if numbers := _YEAR_FIRST.search(text):  # nobody writes year, day, month
        when = _reading(text, yearfirst=True)
        return {when} if when and when.month == int(numbers[1] or numbers[2]) else set()
    found = {_reading(text, dayfirst=True)}
    if not _MONTH_NAME.search(text):
        found |= {_reading(text), _reading(text, yearfirst=True)}
    return {when for when in found if when}


def _reading(text: str, **order: Any) -> When | None:
    from dateutil import parser

    try:
        one, other = (parser.parse(text, default=f, tzinfos=_zone, **order) for f in _FILLERS)
    except (ValueError, ArithmeticError):
        return None
    year = re.search(r"\d{4}", text)
    if one.date() != other.date() or (year and int(year[0]) != one.year):
        return None
    when: When = one if one.hour == other.hour else one.date()
    return when


def _zone(name: str | None, offset: int | None) -> int | None:
    if offset or (name and offset is None):
        raise ValueError("CST can mean several zones, and UTC+1 either sign")
    return offset


def _quoted(text: str) -> str:
    return repr(text.strip()[:40])
