"""Dialogs that bring people and monsters into a fight, and arm them."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLineEdit, QWidget

from companion.campaign.core.reader import Place
from companion.campaign.core.tx import Action
from companion.campaign.monsters.bestiary import bestiary
from companion.campaign.monsters.lairs import lairs
from companion.campaign.monsters.proving import usual_party
from companion.campaign.party.people import everyone
from companion.campaign.screen.fight import mustering
from companion.campaign.screen.fight.mustering import MOST_COMBATANTS, Kit
from companion.campaign.screen.fight.overview import InFight, arms_for, overview
from companion.exchange.monsters.stat_lines import one_line
from companion.rules.combat.weapons import Armour
from companion.rules.monsters.stat_block import StatBlock
from companion.rules.party.whereabouts import Status
from companion.rules.tables.npcs import Calling, npc, npc_titles
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.actions import ActionDialog
from companion.ui.core.widgets.choices import DropDown, Tick, Ticks
from companion.ui.core.widgets.fields import NumberField, TextField
from companion.ui.core.widgets.layout import SPRING, column, form, scrolling
from companion.ui.core.widgets.people import options
from companion.ui.core.widgets.text import explain, hint
from companion.ui.screen.faces import Faces

_FIGHT = Place("screen", "fight")


class _KitFields:
    """The fields of a combatant's kit.

    A person's armour is their sheet's, and a foe's is the referee's to say.
    """

    def __init__(self, controller: Controller, person_id: int | None = None) -> None:
        arms = controller.ask(lambda reader: arms_for(reader, person_id))
        self._arm = DropDown("Weapon", [(arm, str(arm)) for arm in arms])
        self._armour = DropDown("Armour", [(one, one.capitalize()) for one in Armour])
        explain(self._armour, "For maces and speed factors. Its armour class stays as it is")
        self._shield, self._unarmed = Tick("Has a shield"), Tick("Trained to parry unarmed")
        self._magic = Tick("Only magic can wound it")
        foes_own = () if person_id else (self._armour, self._shield)
        secret = () if person_id or controller.watched else (self._magic,)
        self.fields: tuple[QWidget, ...] = (self._arm, *foes_own, self._unarmed, *secret)

    @property
    def value(self) -> Kit:
        ticks = (self._shield.value, self._magic.value, self._unarmed.value)
        return Kit(self._arm.value, self._armour.value, *ticks)

    @value.setter
    def value(self, kit: Kit) -> None:
        self._arm.value, self._armour.value, self._shield.value = kit.arm, kit.armour, kit.shield
        self._magic.value, self._unarmed.value = kit.needs_magic, kit.trained_unarmed


def add_party(controller: Controller, parent: QWidget) -> None:
    """Open the dialog that brings the party in."""
    fight, people = controller.ask(overview), Ticks[int]("Who fights")
    there = {one.person_id for one in fight.order} if fight else set()
    able = (
        p for p in controller.ask(everyone) if p.id not in there and p.status is not Status.RETIRED
    )
    people.offer(options(able), controller.ask(usual_party))

    def plan() -> Action[object] | None:
        chosen = people.value
        return (lambda tx: mustering.add_party(tx, chosen)) if chosen else None

    listed = scrolling(column(people, SPRING))
    listed.setMinimumHeight(180)
    dialog = ActionDialog(controller, parent, "Who fights?", "Add them", plan, listed)
    dialog.bar.idle = "Tick whoever joins the fight."
    dialog.open()


def fight_against(
    controller: Controller,
    parent: QWidget,
    foes: Sequence[tuple[StatBlock, int]],
    lair_id: int | None = None,
    party: Sequence[int] | None = None,
) -> None:
    """Bring those monsters into the fight, and show it. A new fight takes the party too."""
    people = controller.ask(usual_party) if party is None else party
    if controller.attempt(lambda tx: mustering.meet(tx, people, foes, lair_id)):
        controller.go(_FIGHT)


def add_foes(controller: Controller, parent: QWidget, chosen: StatBlock | None = None) -> None:
    """Open the dialog that brings foes in, and then show the fight."""
    sources: list[tuple[tuple[StatBlock | Calling, int | None], str]] = [
        ((lair.inside.block, lair.id), f"Lair: {lair.name}, {lair.inside.strength:,} strong")
        for lair in controller.ask(lairs)
        if lair.inside and lair.inside.strength
    ]
    for block in (entry.block for entry in controller.ask(bestiary)):
        words = f"{block.name}, {block.hit_dice} HD, AC {block.armour_class}"
        sources.append(((block, None), words))
    sources += [((calling, None), words) for calling, words in npc_titles(controller.rules)]
    source, kit = DropDown("Monster", sources), _KitFields(controller)
    number, called = NumberField("How many", 1, 1, MOST_COMBATANTS), TextField("Players call it")
    hit_points = Faces("Hit points", "Rolled, unless you type them: 5 3 6")

    unrevealed = TextField("Or a secret one", hint="Its name in the bestiary, hidden as you type")
    unrevealed.setEchoMode(QLineEdit.EchoMode.Password)

    about = hint()

    def chosen_block() -> StatBlock:
        foe = source.value[0]
        return npc(foe, controller.rules) if isinstance(foe, Calling) else foe

    def take_source() -> None:
        called.setPlaceholderText(chosen_block().name)
        about.setText(one_line(chosen_block(), controller.rules, named=False))

    def plan() -> Action[object] | None:
        many, armed, name = number.value, kit.value, called.value.strip()
        if not many:
            return None
        if secret := unrevealed.value.strip():
            return lambda tx: mustering.add_unrevealed(tx, secret, many, name, armed)
        block, lair_id, points = chosen_block(), source.value[1], hit_points.value
        name = name or block.name
        return lambda tx: mustering.add_foes(tx, block, many, name, armed, points, lair_id)

    if chosen:
        source.value = chosen, None
    take_source()
    source.changed.connect(take_source)
    if controller.watched:
        fields = form(source, unrevealed, number, called, *kit.fields)
    else:
        fields = form(source, ("", about), number, called, hit_points, *kit.fields)
    dialog = ActionDialog(controller, parent, "Add foes", "Add them", plan, fields)
    dialog.bar.done.connect(lambda: controller.go(_FIGHT))
    dialog.open()


def rearm(controller: Controller, parent: QWidget, who: InFight) -> None:
    """Open the dialog that changes a combatant's arms."""
    kit = _KitFields(controller, who.person_id)
    kit.value = who.kit

    def plan() -> Action[object] | None:
        armed, watched = kit.value, controller.watched
        if armed == who.kit:
            return None
        return lambda tx: mustering.equip(tx, who.id, armed, keep_secrets=watched)

    ActionDialog(
        controller, parent, f"Arms for {who.name}", "Change", plan, form(*kit.fields)
    ).open()
