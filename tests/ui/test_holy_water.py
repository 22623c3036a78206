from companion.campaign.core.reader import Audience, Place
from companion.campaign.holy_water import shrines, trade, uses, vials
from companion.campaign.holy_water.vials import Contents
from companion.campaign.journal import sessions
from companion.exchange.core.markdown import to_markdown
from companion.exchange.exporting.summary import summary
from companion.rules.holy_water.rituals import PARTS, Nature, Rite
from companion.rules.holy_water.uses import Use
from companion.ui.self_test import every_place
from tests.chapel import Chapel

HOLY, PLAIN, CURSED = Nature


def test_from_bare_ground_to_a_vial_against_a_skeleton(ui, table):
    odo = table.character("Odo", "cleric", recovered=200)
    table.character("Ana")
    ui.sit_at(table)
    ui.click("Holy water")
    ui.click("Found a shrine")
    ui.type("Name", "The Chapel")
    ui.click("Found")
    assert "Today's +2 applies" in ui.text()
    assert "58%" in ui.text()
    ui.type("Cost", "100")
    for dice in ("7", "5", "5", "9"):
        ui.type("Real dice", dice)
        ui.click("Perform the ritual")
        assert "No bonus: Odo has already rolled today" in ui.text()
    assert table.purse(odo) == (100, 0)
    assert "altar: Sanctified" in ui.find("As believed").accessibleDescription()
    assert "altar: Ritual failed" in ui.find("As it is").accessibleDescription()

    ui.pick("Ritual", "A load of containers")
    ui.type("Real dice", "10")
    ui.click("Perform the ritual")
    ui.click("Fill vials")
    ui.click("Fill")
    ui.click("Vials")
    ui.click("Hand out")
    ui.click("Ana")
    ui.click("Hand out")
    assert [row[1] for row in ui.rows("Vials")] == ["1", "7"]
    ui.choose("Vials", "Ana")
    ui.type("Real dice", "9")
    ui.click("Use a vial")
    ui.click("Players are watching")
    assert "drives back" not in ui.everything()
    ui.click("Tell the players")
    assert "The holy water drives back the skeleton" in ui.status


def planned(ui):
    """The rows after the one shrine and the heading."""
    return [row for (row,) in ui.rows("Shrines")[2:]]


def test_a_week_of_batches_is_planned_rolled_and_undone(ui, table):
    chapel = Chapel(table, parts=[])
    ui.sit_at(table)
    ui.click("Holy water")
    ui.click("Plan rituals")
    assert {"21%", "71%", "8%", "54%", "46%", "3.8 of 7"} <= set(ui.text().splitlines())
    ui.click("1 day")
    ui.click("Schedule")
    assert len(planned(ui)) == 3 + 7
    ui.click("Advance time")
    ui.click("Advance")
    ui.choose("Shrines", "Land")
    ui.type("Real dice", "7")
    ui.click("Roll")
    assert chapel.page.truth.parts == {Rite.LAND: HOLY}
    before = table.rows()
    ui.click("Roll all that are due")
    assert (planned(ui), chapel.page.water) == ([], 8)
    ui.menu("Undo")
    assert table.rows() == before
    ui.choose("Shrines", "Altar")
    ui.choose("Shrines", "Font", also=True)
    ui.click("Cancel the selected")
    assert [row.split(",")[0] for row in planned(ui)] == ["Water"] * 7
    ui.click("Cancel all planned rituals")
    assert planned(ui) == []


def test_the_referee_enters_a_shrine_lifts_its_curse_and_sets_the_truth(ui, table):
    ui.sit_at(table)
    ui.click("Holy water")
    ui.click("Enter an existing shrine")
    ui.type("Name", "The Spring")
    ui.pick("Altar", "Cursed")
    ui.type("Vials of water", "6")
    ui.click("Enter")
    ui.click("Lift the curse")
    ui.click("Set the truth")
    ui.pick("6 vials of water", "Plain")
    ui.click("Set")
    ui.click("Give out")
    ui.type("How many", "2")
    ui.pick("To", "Others")
    ui.click("Give")
    (shrine,) = table.ask(shrines.shrines)
    assert list(shrine.truth.parts.values()) == [HOLY, PLAIN, HOLY]
    assert shrine.truth.water[0][:2] == (4, PLAIN)
    assert "Outsiders pay the party fund 50 gp" in ui.status


def test_vials_are_bought_and_struck_off_in_record_session(ui, table):
    ana = table.character("Ana", ordinary=100)
    ui.sit_at(table)
    ui.controller.go(Place("holy_water", "vials"))
    ui.click("Buy vials")
    ui.type("How many", "3")
    ui.pick("Water", "Cursed")
    ui.click("Buy")
    assert table.purse(ana) == (0, 25)
    ui.click("Record session")
    ui.click("Holy water used")
    ui.type("Vials used by Ana", "4")
    assert "There are 3 of Holy water" in ui.text()
    ui.type("Vials used by Ana", "2")
    ui.click("Record it")
    players, referee = (
        to_markdown(table.ask(summary, audience=audience))
        for audience in (Audience.PLAYERS, Audience.REFEREE)
    )
    assert "Ana uses 2 vials of holy water" in players
    assert ("cursed" in players, "truly cursed" in referee) == (False, True)
    assert [lot.vials for lot in table.ask(vials.vial_lots)] == [1]


def _play(table, dice):
    """The same deeds, whatever `dice` every ritual shows."""
    chapel, ana = Chapel(table, parts=[]), table.character("Ana", ordinary=50)
    table.session(chapel.odo, ana)
    for rite in (*PARTS, Rite.CONTAINERS):
        chapel.pray(rite, next(dice))
    for number in (3, 5):
        chapel.pray(Rite.WATER, next(dice), number)
    kept, *_ = chapel.fill(4, sanctified=True)
    chapel.fill(1, sanctified=False)
    table.do(trade.give_out, chapel.id, 1)
    table.do(uses.use_vial, kept, chapel.odo, Use.HEAL_UNHOLY, on=ana)
    table.do(uses.strike_off, kept)
    table.do(vials.enter_vials, ana, 1, Contents())
    table.days(1)
    table.session(chapel.odo, ana)
    chapel.plan([(Rite.WATER,)] * 2)
    table.days(1)
    chapel.pray(Rite.FONT, next(dice))


def _summaries(table, audience):
    numbers = table.ask(sessions.numbers).values()
    return [to_markdown(table.ask(summary, n, audience=audience)) for n in numbers]


def _screens(ui, places):
    for place in places:
        ui.controller.go(place)
        yield ui.text(), ui.window.grab().toImage() if place.tab == "holy_water" else None


def test_secret_rolls_change_nothing_that_players_see(ui, new_table):
    """Every page by its words, and this tab by its pixels too."""
    seen, known = [], []
    for dice in ([12] * 7, [5, 2, 9, 2, 4, 11, 2]):
        table = new_table()
        _play(table, iter(dice))
        ui.sit_at(table)
        if ui.controller.watched:
            ui.click("Players are watching")
        ours = [place for place in every_place() if place.tab == "holy_water"]
        known.append([_summaries(table, Audience.REFEREE), *_screens(ui, ours)])
        ui.click("Players are watching")
        seen.append([_summaries(table, Audience.PLAYERS), *_screens(ui, every_place())])
        seen[-1].append(ui.everything())
    assert all(one != other for one, other in zip(*known, strict=True))
    assert seen[0] == seen[1]
