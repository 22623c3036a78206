"""A campaign with short ways to set a scene."""

from datetime import date
from pathlib import Path

from companion.campaign.campaign import Campaign
from companion.campaign.core import chronicle
from companion.campaign.core.check import faults
from companion.campaign.core.clock import advance
from companion.campaign.core.reader import Audience
from companion.campaign.house_rules.changes import set_rules
from companion.campaign.journal import sessions
from companion.campaign.party.people import Recruit, add_person, everyone
from companion.campaign.party.sheet import sheet
from companion.rules.core.calendar import DAY
from companion.rules.core.money import GP, XP
from companion.rules.treasury.experience import Purse

SAMPLES = Path(__file__).parent / "samples"


def gp(gold):
    return round(gold * GP)


def damage(path):
    """Scribble over the middle of a campaign file."""
    with path.open("r+b") as file:
        file.seek(path.stat().st_size * 3 // 4 // 4096 * 4096)
        file.write(b"\xff" * 4096 * 8)


class Table:
    def __init__(self, path, seed=1):
        self.path = path
        self.campaign = Campaign.open(path, seed=seed)
        self.campaign.file.db.execute("PRAGMA synchronous = OFF")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.campaign.close()

    def reopen(self):
        self.campaign.close()
        self.__init__(self.path)

    def do(self, action, *arguments, allow=False, **options):
        """Perform an action, and return its value."""
        return self.campaign.perform(
            lambda tx: action(tx, *arguments, **options), allow=allow
        ).value

    def ask(self, query, *arguments, audience=Audience.REFEREE, **options):
        return self.campaign.ask(lambda reader: query(reader, *arguments, **options), audience)

    def character(self, name="Ysolde", class_key="fighter", xp=0, recovered=0, ordinary=0, **more):
        """Money in gp. Scores go by their short names: `str=15`."""
        scores = {key: more.pop(key, 10) for key in ("str", "int", "wis", "con", "dex", "cha")}
        purse = Purse(gp(recovered), gp(ordinary))
        return self.do(
            add_person, Recruit(name, {class_key: xp * XP}, scores=scores, purse=purse, **more)
        )

    def named(self, name):
        return next(person.id for person in self.ask(everyone, dead=True) if person.name == name)

    def rule(self, rule, value):
        self.do(set_rules, {rule.key: value})

    def days(self, number):
        self.do(advance, number * DAY)

    def session(self, *people, during=(), after=(), **report):
        report = sessions.SessionReport(people, date(2025, 3, 1), **report)
        return self.do(sessions.record_session, report, during, after)

    def sheet(self, person_id):
        return self.ask(sheet, person_id)

    def purse(self, owner):
        """Recovered and ordinary, in gp."""
        purse = self.ask(lambda reader: reader.purse(owner))
        return purse.recovered / GP, purse.ordinary / GP

    def xp(self, person_id):
        return self.sheet(person_id).standing.xp / XP

    def lines(self, audience=Audience.REFEREE):
        def told(reader):
            return chronicle.lines(
                reader, [i for (i,) in reader._db.execute("SELECT id FROM event")]
            )

        return sorted(self.ask(told, audience=audience), key=lambda line: line.id)

    def latest(self, kind):
        """The last event of that kind that has not been corrected."""
        return [one for one in self.lines() if one.event.kind == kind and not one.struck][-1]

    def chronicle(self, audience=Audience.REFEREE):
        return [line.words for line in self.lines(audience)]

    def faults(self):
        return self.ask(faults)

    def rows(self):
        """Every row of every table."""
        db = self.campaign.file.db
        names = db.execute(
            "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        )
        return {
            n: db.execute(f'SELECT * FROM "{n}" ORDER BY id').fetchall()
            for (n,) in names.fetchall()
        }
