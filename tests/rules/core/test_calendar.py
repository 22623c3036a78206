import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.rules.core.calendar import DAY, LAST_TIME, date_of, moon_phase, show_date, time_of
from companion.rules.core.rulebook import Rulebook

OWN = [{"name": "Wet", "days": "100"}, {"name": "Dry", "days": "3"}]


@pytest.mark.parametrize(
    ("calendar", "label"),
    [("moons", "5 Thaw, year 2"), ("earth", "1 February, year 2"), ("own", "88 Wet, year 4")],
)
def test_a_calendar_only_labels_the_day(calendar, label):
    assert show_date(396 * DAY, Rulebook({"calendar": calendar, "months": OWN})) == label


@given(st.sampled_from(["moons", "earth", "own"]), st.integers(0, LAST_TIME // DAY))
def test_a_date_leads_back_to_its_day(calendar, day):
    rules = Rulebook({"calendar": calendar, "months": OWN})
    assert time_of(date_of(day * DAY + 1, rules), rules) == day * DAY


def test_the_moon_turns_in_28_days():
    phases = [moon_phase(day * DAY) for day in (0, 7, 14, 21, 28)]
    assert phases == ["new", "first quarter", "full", "last quarter", "new"]
