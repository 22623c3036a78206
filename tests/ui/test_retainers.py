import re
import shutil
from fractions import Fraction

from companion.campaign.core.reader import Place
from companion.campaign.retainers import applicants, loyalty
from companion.campaign.retainers.roster import all_retainers, retainer
from companion.campaign.treasury.purses import receive
from companion.rules.retainers.loyalty import MORALE_SYSTEM
from companion.store.party import Role
from tests.hirelings import hire, loyalty_of, waiting
from tests.table import Table, gp

LIST = "Retainers and their employers"


def sit(ui, table):
    ui.sit_at(table)
    ui.click("Retainers")


def test_hiring_in_one_flow(ui, table):
    table.character("Ana", cha=13, recovered=100)
    before = table.rows()
    sit(ui, table)
    assert "5 of 5 places left" in ui.text()
    ui.pick("Kind of applicant", "Porter")
    ui.click("Roll one")
    assert "12 in 36 on 2d6, +1 Charisma" in ui.text()
    ui.type("Real dice for the reaction", "7")
    ui.click("Make the offer")
    assert "wants a better offer" in ui.text()
    ui.type("Wage", "3")
    ui.type("Real dice for the reaction", "7")
    ui.type("Real dice on hiring", "12")
    ui.click("Make the offer")
    assert ui.rows(LIST)[1][1:] == ["3 gp a week", "loyalty 13, +1"]
    assert "+1 to morale checks" in ui.text()
    for _ in range(3):
        ui.menu("Undo")
    assert table.rows() == before
    ui.click("Players are watching")


def test_a_beast_is_added_by_its_stat_line(ui, table):
    table.character()
    sit(ui, table)
    ui.click("Add a retainer")
    ui.type("Stat line", "War dog: AC 6, bite 2d4")
    assert "needs hit dice" in ui.text()
    ui.type("Stat line", "War dog: AC 6, HD 2+2 (11hp), bite 2d4")
    ui.pick("How", "Already in service")
    ui.type("Known score", "17")
    ui.click("Add")
    dog = table.named("War dog")
    assert (table.sheet(dog).max_hit_points, loyalty_of(table, dog)) == (11, 17)
    assert "AC 6" in ui.text()


def test_a_reward_takes_two_clicks_and_a_gift_needs_the_money(ui, table):
    tam = hire(table, table.character("Ana", ordinary=30))
    sit(ui, table)
    ui.menu("+2 rescued", under="Reward")
    assert loyalty_of(table, tam) == 12
    ui.menu("A gift", under="Reward")
    ui.type("Gift", "31")
    assert not ui.find("Record it").isEnabled()
    ui.type("Gift", "30", enter=True)
    ui.click("Remove +2 rescued at real risk")
    assert (loyalty_of(table, tam), table.purse(tam)) == (11, (0, 30))
    ui.click("Roll again")
    ui.type("Real dice", "16", enter=True)
    ui.click("Past changes")
    assert ["17: re-checked" in "".join(row) for row in ui.rows("Changes")] == [True] + [False] * 4


def test_morale_for_one_and_for_the_whole_expedition(ui, table):
    ana = table.character("Ana", xp=8_000)
    tam, nob = hire(table, ana), hire(table, ana, "Nob", 5)
    hire(table, ana, "Smith")
    table.session(ana, tam, nob, came_back=False)
    sit(ui, table)
    ui.type("Real dice for morale", "9", enter=True)
    assert "Tam obeys eagerly" in ui.status
    ui.click("Check morale")
    assert "21 in 36" in ui.text()
    ui.pick("Led in combat by", "Ana")
    assert "21 in 36" not in ui.text()
    ui.type("Real dice for Tam", "5")
    ui.type("Real dice for Nob", "6")
    ui.click("Roll")
    assert "5 on 2d6" in ui.text()
    assert table.chronicle()[-1] == "Put to the test: Nob flees or refuses; Tam follows orders"


def test_arrears_lead_to_desertion_and_a_rehiring(ui, table):
    ana = table.character("Ana", ordinary=2)
    tam = hire(table, ana, loyalty=4, wage=2)
    table.days(7)
    sit(ui, table)
    ui.click("−1 loyalty")
    ui.click("Deserts now")
    assert (table.ask(all_retainers), ui.rows(LIST)[0][1]) == ([], "owes 2 gp")
    ui.controller.perform(lambda tx: receive(tx, ana, gp(4)))
    ui.click("Pay")
    ui.click("Former retainers")
    ui.click("Rehire")
    ui.type("Real dice", "11")
    ui.click("Hire")
    assert (loyalty_of(table, tam), table.purse(ana)) == (10, (0, 0))
    assert "loyalty 10" in ui.rows(LIST)[1][2]


def test_terms_class_training_handing_over_and_promotion(ui, table):
    tam = hire(table, table.character("Ana", recovered=100))
    table.character("Ben")
    sit(ui, table)
    ui.click("Terms")
    ui.type("Share", "half of it", enter=True)
    ui.type("Share", "½", enter=True)
    assert table.ask(retainer, tam).terms.share == Fraction(1, 2)
    ui.click("Give a class")
    ui.click("Give the class")
    ui.click("Train")
    ui.type("Amount", "60", enter=True)
    ui.click("Transfer")
    ui.click("Transfer")
    assert (table.xp(tam), table.ask(retainer, tam).employer) == (60, "Ben")
    ui.click("Make a PC")
    ui.type("Player", "Cy", enter=True)
    assert table.sheet(tam).role is Role.CHARACTER


def test_advertising_brings_an_applicant(ui, table):
    table.character("Ana", recovered=400)
    sit(ui, table)
    ui.type("Wanted", "archer")
    ui.type("Each week", "200")
    assert "30%" in ui.text()
    ui.click("Advertise")
    ui.click("Stop")
    table.days(7)
    ui.controller.changed.emit()
    ui.type("Real dice for the week to 8 Frost", "30")
    ui.click("Roll")
    ui.click("Just hire")
    assert [one.terms.job for one in table.ask(all_retainers)] == ["archer"]


def test_recording_a_session_pays_shares_and_logs_treatment(ui, table):
    ana, *_ = (table.character(name) for name in ("Ana", "Ben", "Cy"))
    tam, nob = hire(table, ana, share=Fraction(1, 2)), hire(table, ana, "Nob")
    before = table.rows()
    ui.sit_at(table)
    ui.click("Record session")
    ui.type("Hoard", "1,200 gp")
    ui.click("How the retainers were treated")
    ui.pick("What happened to them", "−1 kept on short")
    ui.pick("Which retainer", "Nob")
    ui.pick("What happened to them", "Deserted")
    ui.click("A significant event")
    ui.click("Record it")
    assert (table.purse(ana), table.purse(tam), loyalty_of(table, tam)) == ((342, 0), (171, 0), 9)
    assert table.ask(retainer, nob).ending == "deserted"
    assert waiting(table) == ["Roll Tam's loyalty again"]
    ui.menu("Undo")
    assert table.rows() == before


def test_moldvays_check_between_adventures(ui, table):
    table.rule(MORALE_SYSTEM, "moldvay")
    ana = table.character()
    table.session(ana, hire(table, ana))
    sit(ui, table)
    ui.click("Roll it")
    ui.type("Real dice", "8", enter=True)
    assert ui.rows(LIST)[1][2] == "morale 7, will desert"


def test_hiding_loyalty_changes_no_roll(ui, table, tmp_path):
    ana = table.character("Ana", cha=16, ordinary=100)
    for name, score in (("Tam", 5), ("Gorse", 19), ("Nob", 3)):
        hire(table, ana, name, score)
    table.do(applicants.roll_applicant, ana, "porter")
    table.campaign.close()

    def play(name):
        with Table(shutil.copy(table.path, tmp_path / name)) as copy:
            sit(ui, copy)
            if name == "watched":
                ui.click("Players are watching")
            ui.click("Roll morale")
            ui.click("Check morale")
            ui.click("Roll")
            ui.click("Close")
            ui.choose(LIST, "applying")
            ui.pick("The offer is", "Lavish")
            ui.click("Make the offer")
            assert ui.controller.watched == (name == "watched")
            return copy.rows()

    seen = play("seen")
    assert seen == play("watched")
    assert sum(row[2] == "2d6" for row in seen["throw"]) == 5


def test_prompts_and_dialogs_keep_their_secrets(ui, table):
    """What the sample's tour does not reach."""
    secrets = r"loyalty (is )?\d|\d in 36|desert|rolled again|day was missed|pet rat|on [23]d6"
    ana = table.character("Ana", cha=13, ordinary=2)
    tam = hire(table, ana, loyalty=4, wage=2)
    table.do(loyalty.treat, tam, -1, "lost a pet rat")
    table.do(loyalty.mark_event, [tam])
    table.days(7)
    ui.sit_at(table)
    ui.click("Record session")
    ui.click("How the retainers were treated")
    ui.pick("What happened to them", "Something else")
    ui.type("Reason for Tam", "given a pet rat")
    ui.controller.go(Place("retainers"))
    ui.click("Past changes")
    assert len(set(re.findall(f"({secrets})", ui.everything()))) >= 6
    ui.menu("Players are watching")
    assert re.findall(f"(.*(?:{secrets}).*)", ui.everything()) == []
    ui.click("Check morale")
    ui.click("Roll")
    assert "Flees or refuses" in ui.text()
    assert re.findall(f"(.*(?:{secrets}).*)", ui.everything()) == []
