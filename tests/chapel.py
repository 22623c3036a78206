"""A cleric at a shrine, with short ways to set a scene."""

from companion.campaign.holy_water import rituals, schedule, shrines, vials
from companion.campaign.holy_water.shrines import Batch, ShrineDesign, ShrineState
from companion.rules.holy_water.rituals import PARTS, Nature


class Chapel:
    """Odo is of level 1, and rich enough never to fall into squalor."""

    def __init__(self, table, parts=(Nature.HOLY,) * 3, water=(), containers=(), **design):
        self.table = table
        self.odo = table.character("Odo", "cleric", ordinary=500)
        lots = ([Batch(*lot) for lot in kind] for kind in (water, containers))
        truth = ShrineState(dict(zip(PARTS, parts, strict=False)), *lots)
        self.id = table.do(shrines.enter_shrine, ShrineDesign("The Chapel", **design), truth)

    def pray(self, rite, dice=None, vials=None, **more):
        self.table.do(rituals.perform_ritual, self.id, self.odo, rite, vials, typed=dice, **more)

    def plan(self, days, **more):
        self.table.do(schedule.schedule_rituals, self.id, self.odo, tuple(days), **more)

    def fill(self, number, *, sanctified):
        containers = self.id if sanctified else None
        return self.table.do(vials.fill_vials, self.id, number, self.odo, containers)

    @property
    def page(self):
        return next(page for page in self.table.ask(shrines.shrines) if page.id == self.id)

    @property
    def water(self):
        """The true batches in the font."""
        return [lot[:2] for lot in self.page.truth.water]

    @property
    def vials(self):
        """Each lot's size, what is believed, and what is true."""
        return [(v.vials, v.belief, v.truth.nature) for v in self.table.ask(vials.vial_lots)]
