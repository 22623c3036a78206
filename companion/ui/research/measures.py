"""What a spell comes to in the hands of one caster."""

from collections.abc import Iterable

from PySide6.QtWidgets import QLayout

from companion.rules.research.reach import Reach
from companion.ui.core.widgets.layout import row
from companion.ui.core.widgets.text import ElidedLabel, explain, label


def measure_rows(measures: Iterable[Reach]) -> list[QLayout]:
    """A row for each of a spell's measures."""
    rows: list[QLayout] = []
    for one in measures:
        name = label(one.label, tone="muted")
        name.setFixedWidth(68)
        value = label(one.value[:1].upper() + one.value[1:], "strong", wrap=True)
        rows.append(row(name, (explain(value, one.why), 1), ElidedLabel(one.why, "small", "muted")))
    return rows
