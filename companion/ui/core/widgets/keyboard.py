"""Tab follows the page as it reads. Left to itself, Qt goes by when each widget was added."""

from collections.abc import Iterator
from typing import cast

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout, QScrollArea, QWidget


def tab_on(window: QWidget, forward: bool) -> bool:
    """Move the focus to the next field, or the one before. For a window's `focusNextPrevChild`."""
    order = list(_reading_order(window))[:: 1 if forward else -1]
    after = order.index(focus) + 1 if (focus := window.focusWidget()) in order else 0
    stop = next(filter(_is_a_stop, order[after:] + order[:after]), None)
    if stop is None:
        return False
    stop.setFocus(Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason)
    holder = stop.parentWidget()
    while holder:
        if isinstance(holder, QScrollArea):
            holder.ensureWidgetVisible(stop)
        holder = holder.parentWidget()
    return True


def focus_first(window: QWidget) -> None:
    """Give the focus to the first field.

    Never on a link: it is a side road, such as abandoning a fight, and Enter would take it.
    """
    stops = filter(_is_a_stop, _reading_order(window))
    if first := next((stop for stop in stops if stop.property("look") != "link"), None):
        first.setFocus(Qt.FocusReason.TabFocusReason)


def _is_a_stop(widget: QWidget) -> bool:
    tabbed = widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value
    return bool(tabbed) and widget.isEnabled() and not widget.focusProxy()


def _reading_order(widget: QWidget) -> Iterator[QWidget]:
    yield widget
    layout = widget.layout()
    children = [child for child in widget.children() if isinstance(child, QWidget)]
    children.sort(key=lambda child: (child.y(), child.x()))
    for child in dict.fromkeys([*(_laid_out(layout) if layout else ()), *children]):
        if child.isVisible() and not child.isWindow():
            yield from _reading_order(child)


def _laid_out(layout: QLayout) -> Iterator[QWidget]:
    places = list(range(layout.count()))
    if isinstance(layout, QGridLayout):
        places.sort(key=lambda place: cast(tuple[int, ...], layout.getItemPosition(place)))
    for item in filter(None, map(layout.itemAt, places)):
        if widget := item.widget():
            yield widget
        elif inner := item.layout():
            yield from _laid_out(inner)
