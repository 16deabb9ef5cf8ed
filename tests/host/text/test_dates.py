import time
from datetime import date, datetime, timedelta

import pytest

from rollbox.base.errors import RollboxError
from rollbox.text.dates import (
    format_date,
    read_date,
    read_period,
    read_written_date,
    reader_of_dates,
)

EVE, MARCH_4 = date(2023, 12, 24), date(2023, 3, 4)
EVENING = datetime(2023, 12, 24, 19, 30)


@pytest.mark.parametrize(
    ("when", "spellings"),
    [
        (EVE, ["2023-12-24", "24/12/2023", "12/24/2023", "24.12.2023", "24. 12. 2023"]),
        (EVE, ["24 Dec 2023", "Sunday, December 24th, 2023", "24-Dec-23", "12/24/23"]),
        (MARCH_4, ["2023/3/4", "2023.03.04", "20230304", "4 March 2023", "2023\u201303\u201304"]),
        (date(2023, 4, 4), ["04/04/2023"]),
        (EVENING, ["2023-12-24 19:30", "2023-12-24T19:30:00", "24.12.2023 19.30"]),
        (EVENING, ["Dec 24, 2023 at 7.30pm", "2023-12-24 7:30 PM", "24/12/2023 19h30"]),
    ],
)
def test_a_date_as_people_write_it(when, spellings):
    assert [read_date(text) for text in spellings] == [when] * len(spellings)
    assert read_date(format_date(when)) == when


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("03/04/2023", "could be 2023-03-04 or 2023-04-03"),
        ("Fri 03/04/2023", "could be"),
        ("21.12.23", "could be 2021-12-23 or 2023-12-21"),
        ("Monday 24 Dec 2023", "was a Sunday"),
        ("2999-01-01", "in the future"),
        ("1960-01-01", "before 1971"),
        ("0001-01-01T00:00+05:00", "before 1971"),
        *[
            (text, "is not a date")
            for text in (
                *("", "24 Dec", "Dec 2023", "2023-13-01", "2023-02-30", "45650", "someday"),
                *("24-26 Dec 2023", "2023-12-24 19:30-21:00", "2023-12-24 19:30 UTC+1", "9" * 999),
            )
        ],
    ],
)
def test_what_is_not_one_day_is_refused(text, reason):
    with pytest.raises(RollboxError, match=reason):
        read_date(text)


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="Windows cannot change its zone")
def test_a_time_with_an_offset_becomes_local(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "EST5")
        time.tzset()
        when = read_date("2023-12-25T01:30:00+01:00")
    time.tzset()
    assert when == EVENING


@pytest.mark.parametrize(
    ("text", "days"),
    [("today", 0), (" Yesterday", 1), ("1 day ago", 1), ("7 days ago", 7), ("2 weeks ago", 14)],
)
def test_days_ago_can_be_typed_but_not_kept_in_a_file(text, days):
    day = date.today() - timedelta(days)
    assert (read_date(text), read_period(text)) == (day, (day, day))
    with pytest.raises(RollboxError, match="another day tomorrow"):
        read_written_date(text)


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("2024", "2024-01-01", "2024-12-31"),
        ("2024-02", "2024-02-01", "2024-02-29"),
        ("Feb 2023", "2023-02-01", "2023-02-28"),
        ("24 December 2023 19:30", "2023-12-24", "2023-12-24"),
        ("2999-01-01", "2999-01-01", "2999-01-01"),
    ],
)
def test_a_period_is_a_year_a_month_or_a_day(text, first, last):
    assert tuple(map(str, read_period(text))) == (first, last)


@pytest.mark.parametrize("text", ["2024-13", "0000", "Smarch 2024", "soon"])
def test_what_is_no_period_is_refused(text):
    with pytest.raises(RollboxError, match=f"'{text}' is not a date"):
        read_period(text)


@pytest.mark.parametrize(
    ("text", "other"),
    [("04/03/2023", "24/12/2023"), ("3/4/2023", "12/24/2023"), ("04.03.23", "24.12.99")],
)
def test_one_date_of_a_column_shows_the_order_of_the_rest(text, other):
    assert reader_of_dates([text, other, ""])(text) == MARCH_4


@pytest.mark.parametrize("others", [["05/06/2023"], ["24/12/2023", "12/24/2023"]])
def test_a_column_that_shows_no_one_order_is_not_guessed_at(others):
    with pytest.raises(RollboxError, match="could be 2023-03-04 or 2023-04-03"):
        reader_of_dates(["03/04/2023", *others])("03/04/2023")
