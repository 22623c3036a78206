import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.campaign.treasury.debts import debt_views
from companion.campaign.treasury.downtime import DOING, LEFT_OUT, book_downtime
from companion.campaign.treasury.undertakings import undertake
from companion.exchange.treasury.downtime.messages import read_downtime
from companion.refusal import Refusal
from companion.rules.core.money import GP

CAST = {
    "Ysolde Marr": "Ana",
    "Quillon the Pale": "Cy",
    "Brother Odo": "Ben",
    "Wren": "Dee",
    "Wrexham": "",
    "Maelis Gómez": "Fay",
    "Ilvane": "",
    "Tam": "",
}


@pytest.fixture(scope="module")
def town(new_table):
    with new_table() as table:
        table.ids = {table.character(n, player=p): n.split()[0] for n, p in CAST.items()}
        yield table


def read(town, text):
    """Each request that would be booked, as "who amount outlet purpose". A doubt is a ?."""

    def brief(request):
        amount = "rest" if request.the_rest else "?"
        amount = f"{request.amount / GP:g}" if request.amount else amount
        who = town.ids.get(request.person_id, "?")
        return f"{who} {amount} {request.outlet.lstrip(':')} {request.purpose}".strip()

    return [brief(r) for r in town.ask(read_downtime, text) if r.outlet != LEFT_OUT]


@pytest.mark.parametrize(
    "text",
    [
        "Ysolde: 1,360 gp carousing, 50 on plate mail",
        "ysolde: 1360 CAROUSING; 50GP plate mail",
        "Ys: 1.36k carousing + 50 for plate mail",
        "Ysolde Marr - 1 360 gp on carousing and 50 gp on plate mail.",
        "Ysolde — carousing 1360, plate mail 50",
        "Ysolde 1360 carousing, 50 plate mail",
        "Ysolde, 1360, carousing\nYsolde, 50, plate mail",
        "Ysolde;1360;carousing\nYsolde;50;plate mail",
        "Ysolde\t1360\tcarousing\r\nYsolde\t50\tplate mail\r\n",
        "| Who | Gold | On |\n|-|-|-|\n| Ysolde | 1360 | carousing |\n|Ysolde|50|plate mail|",
        "Ysolde spends 1,360 gold on carousing, then buys plate mail for 50 gp",
        "Ysolde will spend 1360gp carousing. She also buys plate mail (50gp).",
        "Ysolde goes carousing for 1360 gp. Plate mail for 50.",
        "Ysolde carouses for 1360 and buys plate mail",
        "Ysolde: 1360gp carousing 50gp plate mail",
        "Ysolde: carousing 1360gp plate mail 50gp",
        "Ysolde: carousing: 1,360; plate mail: 50",
        "Ysolde: carousing = 1360 g.p., plate mail = 500 sp",
        "Ysolde: 1000 + 360 carrousing / 50g plate mail",
        "**Ysolde**\n- 1,360 gp carousing\n- 50 on plate mail",
        "## Ysolde's downtime\n\n1. Carousing - 1360\n2. Plate mail - 50\n\nTotal: 1,410 gp",
        "Downtime for Ysolde:\n• carousing: 1360 gp\n• plate mail: 50 gp\nthanks!",
        "Ysolde (Ana): -1360 carousing (2,856 XP), -50 plate mail, leaving 20 gp",
        "Ysolde spends 1,410 gp: 1360 carousing, 50 plate mail",
        "Ysolde spends 1410:\n* 1360 carousing\n* 50 plate mail",
        "Ana — Today at 9:41 PM\nI'll spend 1360 on carousing\nand 50 on plate mail pls (edited)",
        "drake88 — 12/03/2025 21:41\n> Ysolde: 1360 carousing, ~~30 chain~~ 50 plate mail",
        "[12/03/2025, 21:41:07] Ana: 1360 carousing, 50 plate mail",
        "12/03/2025, 21:41 - Annie B: Ysolde spends 1360 carousing & 50 plate mail",
        "\ufeffDowntime after session 12\n\n@Ysolde 1360 carousing\n50 plate mail",
        'Name,Amount,Outlet\n"Ysolde","1,360","carousing"\nYsolde,"50",plate mail',
        "Ysolde / 1360 / carousing\nYsolde=50 plate mail",
        "<@1234> Ysolde: $1360 carousing 🍺 :beer:, 50 plate mail https://example.com/a/123",
        "Ysolde's going to drop 1360 on carousing\nWill spend 50 on plate mail",
        "Ysolde\nStarting gold 1,500\n1360 carousing\n50 plate mail\nHP 14, AC 3, XP: 2,300",
        "Hi all, sorry this is late!\nMarr: 1360 carousing\nShopping: 50 plate mail",
    ],
)
def test_one_message_however_it_is_written(town, text):
    assert [line.lower() for line in read(town, text)] == [
        "ysolde 1360 carousing",
        "ysolde 50 expenses plate mail",
    ]


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("1500 research (Fear)", "1500 research Fear"),
        ("1500 on researching Fear", "1500 research Fear"),
        ("magical research: Wall of Fire, 1500", "1500 research Wall of Fire"),
        ("puts 1.5k into Fear research", "1500 research Fear"),
        ("1500 reserch", "1500 research"),
        ("200 training Tam", "200 training Tam"),
        ("200 for Tam's training", "200 training Tam"),
        ("banks 1,000 with the moneychanger for a ship", "1000 banking a ship"),
        ("1000 in the bank toward a stronghold", "1000 banking a stronghold"),
        ("1000 big-ticket item (ship)", "1000 banking ship"),
        ("100 carousing at the Drowned Bell", "100 carousing at the Drowned Bell"),
        ("100 on a feast (carousing)", "100 carousing a feast"),
        ("200 jousting", "200 competition"),
        ("30 on a cure for poison", "30 expenses a cure for poison"),
        ("30 travel expenses", "30 expenses travel expenses"),
        ("355 expenses", "355 expenses"),
        ("355", "355 expenses"),
        ("355 total", "355 expenses"),
        ("12gp 5sp on rope, oil and spikes", "12.5 expenses rope, oil and spikes"),
        ("rope, oil and spikes 12 gp and 5 sp", "12.5 expenses rope, oil and spikes"),
        ("20 on 2 shields", "20 expenses 2 shields"),
        ("2 shields for 20", "20 expenses 2 shields"),
        ("2 shields (20 gp)", "20 expenses 2 shields"),
        ("3 vials at 25 gp each", "75 expenses 3 vials"),
        ("holy water 25gp x2", "50 expenses holy water"),
        ("2 x 25 gp holy water", "50 expenses holy water"),
        ("3 weeks of stabling at 2 gp a week", "6 expenses 3 weeks of stabling"),
        ("10 ft pole 1 gp", "1 expenses 10 ft pole"),
        ("1 rope (50 ft)", "1 expenses rope (50 ft)"),
        ("900 on a +1 sword", "900 expenses a +1 sword"),
        ("60 on gear (plate 50, shield 10)", "60 expenses gear (plate 50, shield 10)"),
        ("25 on a silver cross", "25 expenses a silver cross"),
        ("50 silver on candles", "5 expenses candles"),
        ("the rest on carousing", "rest carousing"),
        ("blows it all carousing", "rest carousing"),
        ("gives 100 to Wren", "100 gift Wren"),
        ("lends Odo 100 for a mule", "100 loan Odo"),
        ("gives Odo 100 as a loan", "100 loan Odo"),
        ("lent 100 to the innkeeper until spring", "100 loan the innkeeper"),
        ("pays Odo back 100", "100 repayment Odo"),
        ("repays Odo the 100 gp", "100 repayment Odo"),
        ("5 on a room at the back", "5 expenses a room at the back"),
        ("buys 3 100gp gems", "300 expenses 3 gems"),
        ("buys two 50 gp pearls", "100 expenses two pearls"),
        ("3 horses @ 40gp", "120 expenses 3 horses"),
        ("25 candles @ 1 sp", "2.5 expenses 25 candles"),
        ("three mules at 20 gp each", "60 expenses three mules"),
        ("day 3 300 carousing", "300 carousing day 3"),
        ("day 12, 90 gp on ale", "90 expenses day 12, on ale"),
        ("carousing 2 500", "2500 carousing"),
        ("has 500, spends 300", "300 expenses"),
        ("300 carousing, down to 45 gp", "300 carousing"),
        ("3 scrolls, 100 each", "300 expenses 3 scrolls"),
        ("2 ponies, 60 gp", "60 expenses 2 ponies"),
        ("340 gp in my purse, 40 on ale", "40 expenses ale"),
        ("2 thousand gp", "2000 expenses"),
        ("1.5 thousand on a boat", "1500 expenses a boat"),
        ("100 to the party fund", "100 gift the party fund"),
        ("gives 100 to the temple", "100 expenses a gift to the temple"),
        ("Tam's wages 4", "4 wages Tam's"),
        ("pays Tam 4", "4 gift Tam"),
        ("50 on whatever isn't nailed down", "50 expenses whatever isn't nailed down"),
        ("20 on saving the cat", "20 expenses saving the cat"),
        ("20 on gold", "20 expenses gold"),
        ("15 iron rations", "15 expenses iron rations"),
        ("800 carousing, for 4,000 XP", "800 carousing"),
        ("300 carousing (rolled 14)", "300 carousing rolled 14"),
        ("banked 500 for a ship", "500 banking a ship"),
        ("500 into the pool", "500 research"),
        ("10 upkeep", "10 upkeep"),
    ],
)
def test_what_an_amount_is_for(town, said, meant):
    assert read(town, f"Ysolde: {said}") == [f"Ysolde {meant}"]


@pytest.mark.parametrize(
    ("said", "doubt"),
    [
        ("carousing", "has no amount"),
        ("buys a pony", "has no amount"),
        ("five hundred gold on carousing", "in figures"),
        ("1d6x100 carousing", "in figures"),
        ("100-200 carousing", "not one amount"),
        ("1.360 carousing", "thousands or a fraction"),
        ("30O carousing", "not an amount"),
        ("2 daggers", "Dagger × 2 at 6 gp"),
        ("5 silver arrows", "could be the coin"),
        ("300 carousing 50 plate", "“300” or “50”"),
        ("vials at 25 gp each", "how many"),
        ("sold the idol for 500", "coming in"),
        ("+50 gp from the wager", "coming in"),
        ("withdraws 400", "under Deposits"),
        ("saves 400 for a ship", "kept, or banked"),
        ("can I spend 300 on carousing?", "may not be meant"),
        ("fifty on ale", "in figures"),
        ("2 flasks of oil", "Flask of oil × 2 at 4 gp"),
        ("all but 50 on rites", "one amount"),
        ("10% of 500 as a tithe", "one amount"),
        ("got 342 from the hoard", "coming in"),
        ("my share was 342", "may not be meant"),
        ("actually make that 400", "may not be meant"),
        ("5000 from the deposit for the ship", "under Deposits"),
        ("100 on a mule from the party fund", "who shares"),
        ("buys the sword from Wren for 100", "under Items"),
        ("pays Wren 100 for the sword", "under Items"),
        ("3 ponies", "a count, or a price"),
        ("buys a shield and 40 zithers", "equipment list"),
        ("300 carousing (already booked)", "may not be meant"),
        ("was paid 100 gp", "coming in"),
        ("the duke pays her 300 gp", "coming in"),
        ("250 gp reward from the mayor", "coming in"),
        ("40 gp from a bet", "coming in"),
        ("I nick 30 gp", "Is “nick” spending?"),
        ("pilfered 30 gp", "Is “pilfered” spending?"),
        ("owes the temple 200 gp", "under Debts"),
        ("has 500 for carousing", "may not be meant"),
        ("buys 2 250 gp horses", "or 2 and then 250"),
        ("table 4 200 gp", "or 4 and then 200"),
        ("3 horses at 40 gp", "each, or in all"),
        ("2 thousand five hundred gp", "in figures"),
        ("100 carousing twice", "in figures"),
        ("200 on a horse minus 20", "in figures"),
        ("99999999999999 carousing", "at most"),
    ],
)
def test_what_could_be_misread_is_doubted(town, said, doubt):
    (request,) = town.ask(read_downtime, f"Ysolde: {said}")
    assert (request.amount, request.outlet != LEFT_OUT) == (None, True)
    assert doubt in request.doubt_amount


@pytest.mark.parametrize(
    ("text", "people"),
    [
        ("Odo: 5 ale\nquill: 5 ale\ngomez: 5 ale\nDee: 5 ale", "Brother Quillon Maelis Wren"),
        ("Ysolde: 5 ale. Wren: 5 ale; Odo spends 5 on ale", "Ysolde Wren Brother"),
        ("Ysolde 5 ale, Wren 5 ale", "Ysolde Wren"),
        ("Ysolde and Wren: 100 each on carousing", "Ysolde Wren"),
        ("Ysolde: 5 ale\nI spend 5 on bread\nA mule 20", "Ysolde Ysolde Ysolde"),
        ("Ysolde:\nBribes 5\nCandles 2", "Ysolde Ysolde"),
        ("Ysolde: 5 ale\nZed 50", "Ysolde ?"),
        ("Ysolde: 5 ale\nParty fund: 50 on a mule", "Ysolde ?"),
        ("Ysolde\n- Bribes: 5\n- Tam 5", "Ysolde Ysolde"),
        ("Wre: 5 ale\nWren: 5 ale", "? Wren"),
        ("Ysolde: 5 ale\nZed: 50", "Ysolde ?"),
        ("Ysolde: 5 ale\nzed: 50 carousing", "Ysolde ?"),
        ("Ysolde: 5 ale\nZed 50 carousing", "Ysolde ?"),
        ("Ysolde: 5 ale\nZed spends 50", "Ysolde ?"),
        ("Ysolde: 5 ale; Zed: 50 carousing", "Ysolde ?"),
        ("Ysolde: 5 ale\nZed\n- 50 carousing", "Ysolde ?"),
        ("Ysolde: 5 ale\nZed:\n- 50 carousing", "Ysolde ?"),
        ("Ysolde: 5 ale\nzed77 — Today at 21:41\n50 carousing", "Ysolde ?"),
        ("Ysolde,5,ale\nZed,50,carousing", "Ysolde ?"),
        ("Ysolde 5 ale\nzed 50 carousing", "Ysolde ?"),
        ("Ysolde 5 ale\nZed Marr;50;carousing", "Ysolde ?"),
        ("Ysolde: 5 ale\ncarousing 50 at the inn\ngives 5 to Wren", "Ysolde Ysolde Ysolde"),
        ("50 carousing", "?"),
    ],
)
def test_who_spends(town, text, people):
    assert [line.split()[0] for line in read(town, text)] == people.split()


@pytest.mark.parametrize("verb", ["loots", "scavenges", "cashes in", "is handed"])
def test_a_verb_must_be_known_to_spend(town, verb):
    (request,) = town.ask(read_downtime, f"Ysolde {verb} 100 gp")
    assert (request.amount, bool(request.doubt_amount)) == (None, True)


def book(table, text):
    return table.do(book_downtime, table.ask(read_downtime, text))


def owed(table):
    return [debt.words for debt in table.ask(debt_views)]


def test_a_loan_is_a_debt_until_it_is_repaid(table):
    ysolde, wulfric = table.character(recovered=100), table.character("Wulfric")
    book(table, "Ysolde lends Wulfric 50gp")
    assert owed(table) == ["Wulfric owes 50 gp to Ysolde"]
    assert (table.purse(wulfric), table.xp(ysolde)) == ((50, 0), 0)
    book(table, "Wulfric pays Ysolde back 20")
    assert (owed(table), table.purse(ysolde)) == (["Wulfric owes 30 gp to Ysolde"], (70, 0))
    with pytest.raises(Refusal, match="The debt is 30 gp, not 31 gp"):
        book(table, "Wulfric repays Ysolde 31")


def test_a_loan_goes_outside_the_party_only_to_someone_described(table):
    table.character(recovered=100)
    book(table, "Ysolde lends 10 to the innkeeper")
    assert owed(table) == ["The innkeeper owes 10 gp to Ysolde"]
    with pytest.raises(Refusal, match="Nobody is called “Wulfrik”"):
        book(table, "Ysolde lends Wulfrik 10")


def test_a_goal_is_known_by_its_name(table):
    table.do(undertake, "goal", table.character(), "a library")
    (request,) = table.ask(read_downtime, "Ysolde: 30 on her library")
    assert request.outlet == "goal"


def test_a_total_that_does_not_add_up_says_so(town):
    *_, total = town.ask(read_downtime, "Wren: 30 ale, 40 bread, total 80")
    assert (total.outlet, total.remark.endswith("come to 70 gp.")) == (LEFT_OUT, True)
    assert read(town, "Wren spends 80: 30 ale, 40 bread")[0] == "Wren ? expenses"


@pytest.mark.parametrize("text", ["x" * 2_001, "\n" * 20_001, "Wren: 1 ale\n" * 201, "1: " * 101])
def test_too_much_is_refused(town, text):
    with pytest.raises(Refusal, match=r"2,000|20,000|200 payments|100 numbers"):
        town.ask(read_downtime, text)


PIECES = "Wren Zed : ; , . ( ) - + x 0 5 1,360 1.5k gp sp each on and gives to total research ² ٣ İ"


@settings(max_examples=150)
@given(st.lists(st.sampled_from([*PIECES.split(), " ", " ", "\n", "\t"]) | st.text(max_size=3)))
def test_any_text_gives_lines_that_can_be_booked_or_say_why_not(town, pieces):
    for request in town.ask(read_downtime, "".join(pieces)):
        if request.outlet != LEFT_OUT:
            assert request.person_id or request.doubt_who
            assert (
                request.amount
                or request.the_rest
                or request.doubt_amount
                or request.outlet == DOING
            )


@pytest.mark.parametrize(
    ("text", "purpose"),
    [
        ("Wren donates 25 to the temple", "a donation to the temple"),
        ("Wren offers 25 gp at the shrine", "an offering at the shrine"),
        ("Wren bribes the guard 25 gp", "bribing the guard"),
        ("Wren rents a tower for 25 gp, thanks", "renting a tower"),
        ("Wren wastes 25 gp on dice", "dice"),
        ("Wren: 25 on repairs to the punt", "repairs to the punt"),
    ],
)
def test_a_purpose_reads_well_after_the_word_on(town, text, purpose):
    assert read(town, text) == [f"Wren 25 expenses {purpose}"]


@pytest.mark.parametrize(
    ("second", "who"),
    [
        ("Odo asks around about the priest", "Brother"),
        ("Brother Odo went fishing, and prayed", "Brother"),
        ("Quillon the Pale will read all week", "Quillon"),
        ("- Tam carries it home", "Ysolde"),
        ("Tam's boots are mended", "Ysolde"),
    ],
)
def test_a_doing_belongs_to_whoever_its_row_begins_with(town, second, who):
    spent, done = town.ask(read_downtime, f"Ysolde: 160 gp carousing\n{second}")
    assert (town.ids[spent.person_id], spent.amount) == ("Ysolde", 160 * GP)
    assert (town.ids[done.person_id], done.outlet) == (who, DOING)


def test_a_name_within_someones_message_does_not_take_their_spending(town):
    text = "Ysolde:\n100 on ale\nTam carries it home\n50 on bribes"
    assert {line.split()[0] for line in read(town, text)} == {"Ysolde"}
