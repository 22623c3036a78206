"""What the window's queries keep is shared with actions, which have rows of their own."""

from dataclasses import is_dataclass

from companion.store.core.row import Row
from companion.ui.self_test import every_place, settle


def within(value):
    yield value
    if isinstance(value, dict):
        parts = value.values()
    elif isinstance(value, list | tuple | set | frozenset):
        parts = value
    else:
        parts = vars(value).values() if is_dataclass(value) else ()
    for part in parts:
        yield from within(part)


def test_no_kept_result_holds_a_row(ui, sample):
    ui.sit_at(sample)
    for place in every_place():
        ui.controller.go(place)
        settle()
    kept = sample.ask(lambda reader: reader._session.results._kept)
    assert len({query for query, *_ in kept}) > 15
    assert [type(one) for one in within(kept) if isinstance(one, Row)] == []
