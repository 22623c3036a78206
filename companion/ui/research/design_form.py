"""The choices that make up a spell."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import listing, signed
from companion.rules.research.design import (
    AS_BASE,
    DURATION,
    DURATIONS,
    EFFECTS,
    FEATURES,
    MEASURES,
    Design,
    Feature,
    built_on,
)
from companion.rules.research.reach import in_larger_units
from companion.ui.core.theme import GAP, TIGHT
from companion.ui.core.widgets.choices import DropDown, Ticks
from companion.ui.core.widgets.fields import NotesField, TextField
from companion.ui.core.widgets.layout import SPRING, column, form, row, section
from companion.ui.core.widgets.text import ElidedLabel, button, explain, hint, icon_button, label


def _cost(kind: str) -> str:
    return signed(FEATURES[kind].levels) if FEATURES[kind].levels else "free"


class _FeatureRow(QWidget):
    """One feature of a design."""

    def __init__(self) -> None:
        super().__init__()
        self._kind = ElidedLabel()
        self.words = TextField("What the feature does", hint="In a few words")
        self.measure: DropDown[str] = DropDown("Measure in larger units")
        self.remove = icon_button("Remove the feature", None, "close")
        self.setLayout(row((self._kind, 1), self.measure, (self.words, 1), self.remove))

    def show_feature(self, feature: Feature, measures: list[tuple[str, str]]) -> None:
        self._kind.setText(FEATURES[feature.kind].label)
        explain(self._kind, f"{FEATURES[feature.kind].label}: {_cost(feature.kind)}")
        self.words.value = feature.words
        self.measure.offer(measures)
        self.measure.value = feature.measure
        self.measure.setVisible(feature.enlarges)

    def read(self, feature: Feature) -> Feature:
        return replace(feature, words=self.words.value, measure=self.measure.value)


class DesignForm(QWidget):
    """The fields of a design."""

    edited = Signal(object)  # the Design as it would now be

    def __init__(self) -> None:
        super().__init__()
        self._design = Design()
        self._bases: dict[str, Design] = {}
        self._base: DropDown[str] = DropDown("Built on")
        self._effect, self._duration = DropDown[str]("Effect"), DropDown[str]("Duration")
        self._growing, self._fixed = Ticks[str]("Variables", 4), Ticks[str]("Fixed measures", 4)
        self._description = NotesField("Description", "What it looks like at the table", lines=2)
        self._inherited = hint()
        self._rows: list[_FeatureRow] = []
        self._features = column(gap=TIGHT)

        self._base.changed.connect(self._rebase)
        for field in (self._effect, self._duration, self._growing, self._fixed):
            field.changed.connect(self._read)
        self._description.committed.connect(self._read)
        add = button("Add a feature", look="link")
        menu = QMenu(add)
        for kind, term in FEATURES.items():
            menu.addAction(f"{term.label}\t{_cost(kind)}", partial(self._add, kind))
        add.setMenu(menu)
        heading = row(label("Features: +1 level each", "section"), SPRING, add)
        self.setLayout(
            column(
                form(self._base, self._effect, self._duration),
                column(heading, self._inherited, self._features, gap=TIGHT),
                column(
                    label("Grows with caster level: +1 level each", "section"), self._growing, gap=0
                ),
                column(label("Set by the spell's level: free", "section"), self._fixed, gap=0),
                section("Description", self._description),
                SPRING,
                gap=GAP + TIGHT,
            )
        )

    def show_design(self, design: Design, bases: list[Design], rules: Rulebook) -> None:
        self._design, self._bases = design, {base.name: base for base in bases}
        levels = {base.name: base.level for base in sorted(bases, key=lambda b: (b.level, b.name))}
        if design.base:  # which may since have been changed or discarded
            levels[design.base.name] = design.base.level
        named = [(name, f"{name}, level {level}") for name, level in levels.items()]
        self._base.offer([("", "Nothing: a new spell"), *named])
        self._base.value = design.base.name if design.base else ""
        effects = {key: f"{e.label}: level {e.levels} or more" for key, e in EFFECTS.items()}
        effects[AS_BASE] = EFFECTS[AS_BASE].label
        durations = {key: one.label for key, one in DURATIONS.items()}
        for field, choices in ((self._effect, effects), (self._duration, durations)):
            field.offer(one for one in choices.items() if design.base or one[0] != AS_BASE)
        self._effect.value, self._duration.value = design.effect, design.duration
        self._duration.setEnabled(design.condition is None)
        explain(self._duration, "A condition ends it instead." if design.condition else "")
        measures = [(measure.key, measure.label) for measure in rules[MEASURES]]
        for ticks, keys in ((self._growing, design.growing), (self._fixed, design.fixed)):
            ticks.offer(measures)
            ticks.value = keys
        self._description.value = design.description
        self._show_features(design, rules)

    def _show_features(self, design: Design, rules: Rulebook) -> None:
        had = design.base.features if design.base else ()
        self._inherited.setText(f"Already in it: {listing(map(str, had))}." if had else "")
        self._inherited.setVisible(bool(had))
        while len(self._rows) < len(design.features):
            line = _FeatureRow()
            line.words.committed.connect(self._read)
            line.measure.changed.connect(self._read)
            line.remove.clicked.connect(partial(self._remove, len(self._rows)))
            self._features.addWidget(line)
            self._rows.append(line)
        for number, line in enumerate(self._rows):
            line.setVisible(number < len(design.features))
        measures = [(DURATION, "Duration")] + [
            (one.key, one.label)
            for one in rules[MEASURES]
            if in_larger_units(one.written, one.key) != one.written
        ]
        for line, feature in zip(self._rows, design.features, strict=False):
            line.show_feature(feature, measures)

    @property
    def value(self) -> Design:
        design = self._design
        # A measure is one or the other, and the newer tick wins.
        newly_fixed = set(self._fixed.value) - set(design.fixed)
        growing = tuple(key for key in self._growing.value if key not in newly_fixed)
        features = zip(design.features, self._rows, strict=False)
        return replace(
            design,
            effect=self._effect.value,
            duration=self._duration.value,
            features=tuple(line.read(feature) for feature, line in features),
            growing=growing,
            fixed=tuple(key for key in self._fixed.value if key not in growing),
            description=self._description.value,
        )

    def _read(self) -> None:
        self.edited.emit(self.value)

    def _rebase(self) -> None:
        design = self.value
        if base := self._bases.get(self._base.value):
            was = self._bases.get(design.base.name) if design.base else None
            borrowed = design.description in ("", was and was.description)
            words = base.description if borrowed else design.description
            start = replace(built_on(base), features=design.features, description=words)
            self.edited.emit(replace(start, name=design.name))
        else:
            effect = Design.effect if design.effect == AS_BASE else design.effect
            duration = Design.duration if design.duration == AS_BASE else design.duration
            self.edited.emit(replace(design, base=None, effect=effect, duration=duration))

    def _add(self, kind: str) -> None:
        design = self.value
        self.edited.emit(replace(design, features=(*design.features, Feature(kind))))
        if len(self._design.features) > len(design.features):
            self._rows[len(design.features)].words.setFocus()

    def _remove(self, number: int, _checked: bool = False) -> None:
        design = self.value
        kept = design.features[:number] + design.features[number + 1 :]
        self.edited.emit(replace(design, features=kept))
