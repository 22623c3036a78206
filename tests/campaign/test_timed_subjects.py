"""Every subject that keeps a time, on one clock."""

from companion.campaign.core import clock
from companion.campaign.holy_water import schedule, shrines, vials
from companion.campaign.journal import reminders
from companion.campaign.monsters import captives, fates, settling, sorties
from companion.campaign.research import attempts
from companion.campaign.retainers import advertising, applicants, leaving, loyalty
from companion.campaign.tables.editing import save_table
from companion.campaign.treasury import debts, opening, recurring
from companion.rules.core.calendar import DAY
from companion.rules.holy_water.rituals import Rite
from companion.rules.tables.text import from_text
from companion.store.core.ledger import OUTSIDE
from tests.chapel import Chapel
from tests.fighting import ORC
from tests.hirelings import hire
from tests.study import FAIL, Study
from tests.table import Table, gp


def now(table):
    return table.ask(lambda reader: reader.now)


def set_everything_going(table):
    """Leaves something in each column that holds a time. Returns someone in town."""
    ana = table.character("Ana", recovered=400, cha=18)
    chapel, failed, waiting = Chapel(table), Study(table), Study(table, name="Vey")
    for study in (failed, waiting):
        study.fund(2_000)
        study.begin()
    chapel.plan([(Rite.CONTAINERS,)])
    hire(table, table.character("Poor"), "Unpaid", wage=1, allow=True)
    table.days(7)
    table.do(attempts.roll_attempt, failed.id, FAIL)
    running = Study(table, "Din", 2, name="Orrin")
    running.fund(4_000)
    running.begin()
    chapel.pray(Rite.WATER, 12)
    table.do(vials.fill_vials, chapel.id, 2, ana)
    other = table.do(shrines.enter_shrine, shrines.ShrineDesign("The Well"), chapel.page.truth)
    bree = table.character("Bree", "cleric", ordinary=50)
    table.do(schedule.schedule_rituals, other, bree, ((Rite.WATER,),) * 9, rolls_itself=True)
    table.do(leaving.let_go, hire(table, ana, "Gone"))
    table.do(loyalty.mark_event, [hire(table, ana, wage=60)])
    table.do(advertising.advertise, ana, gp(50))
    table.do(applicants.roll_applicant, ana)
    table.do(recurring.add_recurring, ana, "rent", gp(20), 3, now(table) + DAY)
    table.do(debts.add_debt, ana, OUTSIDE, gp(5), outsider="Tansy", due=now(table) + 9 * DAY)
    table.do(reminders.set_reminder, "The fair", now(table) + 5 * DAY)
    table.do(save_table, from_text("table: Skies\nRain\nFog\nSun"))
    table.do(reminders.set_reminder, "Sky", now(table) + DAY, every=DAY, table_name="Skies")
    table.do(fates.make_mount, table.do(captives.take_captive, ORC), ana, "trained")
    table.do(sorties.send_patrol, table.do(settling.settle_lair, ORC, "The Pit", "30"), days=4)
    return ana


def test_setting_the_date_late_is_as_good_as_setting_it_first(new_table):
    with new_table() as first, new_table() as late:
        first.do(opening.set_today, 400 * DAY)
        set_everything_going(first)
        set_everything_going(late)
        late.do(opening.set_today, 407 * DAY)
        assert late.rows() == first.rows()


def test_one_jump_equals_single_days_with_every_subject_at_once(originals, tmp_path):
    def scene(name):
        table = Table(originals("sample", tmp_path / name))
        set_everything_going(table)
        party = [table.named(name) for name in ("Ysolde Marr", "Gorse", "Orrin")]
        table.session(*party, days_out=6, second_party=True)
        return table

    with scene("jumped") as jumped, scene("stepped") as stepped:
        before, logged = jumped.rows(), len(jumped.lines())
        jumped.days(21)
        for _ in range(21 * DAY):
            stepped.do(clock.advance, 1)
        assert jumped.rows() == stepped.rows()
        assert {line.event.kind for line in jumped.lines()[logged:]} >= {
            *("water_lapsed", "upkeep_paid", "wages_paid", "wages_missed", "advertised"),
            *("recurring_paid", "attempt_ended", "ritual_result", "mount_ready", "sortie_home"),
        }
        assert jumped.faults() == []
        jumped.campaign.undo()
        assert jumped.rows() == before
