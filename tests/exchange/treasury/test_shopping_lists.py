import pytest

from companion.campaign.treasury import items
from companion.campaign.treasury.downtime import book_downtime
from companion.exchange.treasury.downtime.messages import read_downtime
from companion.refusal import Refusal


def book(table, text):
    return table.do(book_downtime, table.ask(read_downtime, text))


@pytest.mark.parametrize(
    ("said", "cost", "gear"),
    [
        ("buys plate mail and a shield", 60, {"Plate mail": 1, "Shield": 1}),
        ("buys plate mail and a shield for 60 gp", 60, {"Plate mail": 1, "Shield": 1}),
        ("buys 20 arrows", 5, {"Arrows": 20}),
        ("buys 6 torches", 1, {"Torches": 6}),
        (
            "buys 6 torches, 40 arrows and two daggers",
            17,
            {"Torches": 6, "Arrows": 40, "Dagger": 2},
        ),
        ("buys:\n- 6 torches\n- 2 daggers", 7, {"Torches": 6, "Dagger": 2}),
        ("buys 6 torches and buys 12 torches", 3, {"Torches": 18}),
        ("buys 10 shields", 100, {"Shield": 10}),
        ("buys 50 plate mail", 50, {"Plate mail": 1}),
        ("spends 30 on ale, buys a shield and a dagger", 43, {"Shield": 1, "Dagger": 1}),
        ("buys a shield and 2 daggers, 30 on ale", 46, {"Shield": 1, "Dagger": 2}),
    ],
)
def test_wares_are_bought_at_list_price_and_arrive(table, said, cost, gear):
    ysolde = table.character(recovered=500)
    book(table, f"Ysolde {said}")
    assert {item.name: item.quantity for item in table.ask(items.owned_by, ysolde)} == gear
    assert table.xp(ysolde) == cost


@pytest.mark.parametrize(
    "said", ["buys a shield and a zither", "doesn't buy 6 torches", "buys 6 torches?"]
)
def test_a_list_that_is_not_plain_is_marked(table, said):
    table.character(recovered=500)
    with pytest.raises(Refusal):
        book(table, f"Ysolde {said}")


def test_another_price_says_that_no_gear_arrives(table):
    table.character(recovered=500)
    (result,) = book(table, "Ysolde buys plate mail for 40")
    assert result.note == "Not added to their gear: the list price is 50 gp."
