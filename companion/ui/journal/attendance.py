"""Who came, and who lived."""

from collections.abc import Sequence

from companion.campaign.core.tx import Action, Tx
from companion.campaign.journal import sessions
from companion.campaign.journal.sessions import SessionPage
from companion.campaign.party.people import PersonSummary
from companion.campaign.party.whereabouts import die
from companion.rules.party.whereabouts import Status
from companion.store.party import Role
from companion.ui.core.controller import Controller
from companion.ui.core.parts import RecordStep
from companion.ui.core.widgets.choices import Ticks
from companion.ui.core.widgets.fields import TextField
from companion.ui.core.widgets.layout import SPRING, column, panel, row, section
from companion.ui.core.widgets.text import button, hint
from companion.ui.party.newcomers import NewCharacter
from companion.ui.party.victims import Victims, Wording

_EXPECTED = (Status.IN_TOWN, Status.ADVENTURING)
_DIED = Wording("Someone died", "Did anyone die?", "Another death…", "{} died", "{} lived")


class AttendanceStep(RecordStep):
    """The card for who came, and who died."""

    title = "Who came, and who lived"

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._people: dict[int, PersonSummary] = {}
        self._started: int | None = None
        self._characters: Ticks[int] = Ticks("Who came", 3)
        self._followers: Ticks[int] = Ticks("Retainers who went along", 3)
        self._along = panel(section("Retainers who went along", self._followers))
        self._nobody = hint("There are no characters yet. Add them on the Party tab.")
        self._deaths = Victims(_DIED, lambda name: TextField(f"How {name} died", hint="How?"))
        drop_in = button("Add a new character…", self._add_drop_in, look="link")
        last = row((self._deaths, 1), column(drop_in, SPRING))
        self.setLayout(column(self._nobody, self._characters, self._along, last))
        for field in (self._characters, self._followers, self._deaths):
            field.changed.connect(self.changed)

    def _add_drop_in(self) -> None:
        NewCharacter(self.controller, self, drop_in=True).open()

    @property
    def came(self) -> list[int]:
        return self._characters.value + self._followers.value

    @property
    def _alive_before(self) -> list[PersonSummary]:
        return [self._people[p] for p in self.came if self._people[p].status is not Status.DEAD]

    @property
    def survivors(self) -> list[PersonSummary]:
        return [person for person in self._alive_before if person.id not in self._deaths.details]

    def show_people(self, people: Sequence[PersonSummary], started: SessionPage | None) -> None:
        self._people = {person.id: person for person in people}
        present = started.people if started else ()
        able = [p for p in people if p.status in (*_EXPECTED, Status.AWAY) or p.id in present]
        characters = [person for person in able if person.role is Role.CHARACTER]
        named = [(p.id, p.name + (p.player and f" ({p.player})")) for p in characters]
        out = self.controller.ask(sessions.still_out)
        expected = [p.id for p in characters if p.status in _EXPECTED and p.id not in out]
        self._characters.offer(
            [(p, name + (", still out" if p in out else "")) for p, name in named], expected
        )
        if started and started.id != self._started:
            self._characters.value = present
        self._started = started.id if started else None

        leaders = self._characters.value
        following = [
            f.id for f in self.controller.ask(sessions.followers) if f.leader_id in leaders
        ]
        along = [p for p in able if p.role is not Role.CHARACTER and p.id in (*following, *present)]
        self._followers.offer([(p.id, p.name) for p in along], present or following)
        self._along.setVisible(bool(along))
        self._nobody.setVisible(not characters)
        self._deaths.offer(self._alive_before)

    def during(self) -> Action[object] | None:
        causes = {person_id: cause.value for person_id, cause in self._deaths.details.items()}

        def fall(tx: Tx) -> None:
            for person_id, cause in causes.items():
                die(tx, person_id, cause)

        return fall
