"""A field that changes one house rule."""

from functools import partial
from typing import Any

from companion.campaign.house_rules.changes import set_rules
from companion.rules.core.declarations import Choice, Number, Rule, Switch
from companion.rules.core.money import Price
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.choices import DropDown, Tick
from companion.ui.core.widgets.fields import AmountField, NumberField

Editor = DropDown[str] | Tick | AmountField | NumberField


def _field(controller: Controller, one: Rule[Any]) -> Editor:
    match one:
        case Choice():
            choice = DropDown(one.label, one.options.items())
            choice.setFixedWidth(300)
            return choice
        case Price():
            return AmountField(controller, one.label)
        case Number():
            return NumberField(one.label, None, one.least, one.most)
        case Switch():
            tick = Tick(one.label)
            tick.setText("On")
            return tick
    raise TypeError(f"No editor for {one.key}")


def rule_editor(controller: Controller, one: Rule[Any]) -> Editor:
    """A field for one rule. It saves each finished edit. Set its `value` on every refresh."""
    field = _field(controller, one)
    finished = field.changed if isinstance(field, DropDown | Tick) else field.committed
    finished.connect(lambda: controller.attempt(partial(set_rules, changes={one.key: field.value})))
    return field
