from companion.campaign.core.reader import Audience
from companion.campaign.party.whereabouts import die
from companion.campaign.treasury import purses
from companion.campaign.treasury.hoards import split_hoard
from companion.campaign.treasury.shares import Share
from companion.exchange.core.document import Document, Prose
from companion.exchange.core.html import to_html
from companion.exchange.core.markdown import to_discord, to_markdown
from companion.exchange.exporting.summary import summary
from companion.rules.treasury.hoards import Find
from tests.table import gp


def test_the_summary_tells_the_session_and_what_came_of_it(table):
    fighter, thief = table.character(xp=1_900, player="Ana"), table.character("Wren", "thief")
    during = [
        lambda tx: die(tx, thief, "a needle"),
        lambda tx: split_hoard(
            tx, "The crypt", [Find("500 gp", gp(500), coins=True)], [Share(fighter)]
        ),
    ]
    table.session(fighter, thief, days_out=2, title="Down", notes="We went down.", during=during)
    table.do(purses.spend, fighter, gp(200), "a horse")
    assert to_markdown(table.ask(summary, audience=Audience.PLAYERS)).split("\n\n") == [
        "# Session 1: Down",
        "*Test · 1 Frost to 3 Frost, year 1 · played 1 March 2025*",
        "Ysolde (Ana) and Wren went out for 2 days. Wren did not come home.",
        "## What happened",
        "We went down.",
        "## Treasure",
        "The crypt: 500 gp.",
        "| Who | Share |\n| --- | ---: |\n| Ysolde | 500 gp |",
        "## Spending and experience",
        "- Ysolde spends 200 gp on a horse.",
        "| Who | Spent | Earned | Total XP | Next level at |\n| --- | ---: | ---: | ---: | ---: |\n"
        "| Ysolde | 200 gp | +200 XP | 2,100 | 4,000 |\n| Wren |  |  | 0 | 1,200 |",
        "## Levels",
        "- Ysolde reaches level 2: Warrior.",
        "## The fallen",
        "- Wren dies: a needle.\n",
    ]


def test_an_old_summary_does_not_change_with_later_sessions(table):
    fighter = table.character(recovered=500)
    table.session(fighter, days_in_town=1)
    first = table.ask(summary, 1)
    table.session(fighter, after=[lambda tx: purses.spend(tx, fighter, gp(100))])
    assert table.ask(summary, 1) == first


def test_a_secret_note_never_reaches_the_players(table):
    table.session(table.character(), referee_notes="The miller did it")
    assert "miller" in repr(table.ask(summary))
    assert "miller" not in repr(table.ask(summary, audience=Audience.PLAYERS))


def test_the_referees_text_stays_text():
    page = Document("<b>x</b>", "", [Prose("@everyone a|b [x](y)\n# no")])
    assert "<b>" not in to_html(page)
    assert to_markdown(page) == "# \\<b\\>x\\</b\\>\n\n@everyone a\\|b \\[x\\](y)  \n\\# no\n"
    assert "@everyone" not in "".join(to_discord(page))


def test_discord_posts_fit_and_lose_nothing():
    text = "word 🐉 " * 900 + "\n\n" + "x" * 4_500
    posts = to_discord(Document("T", "", [Prose(text)]))
    assert all(len(post.encode("utf-16-le")) <= 4_000 for post in posts)
    assert "".join("".join(posts).split()) == "#T" + "".join(text.split())


def test_each_persons_spending_stands_together(table):
    ysolde, wren = table.character(recovered=9), table.character("Wren", "thief", recovered=9)
    table.session(ysolde, wren)
    for who, what in ((ysolde, "rope"), (wren, "oil"), (ysolde, "ale")):
        table.do(purses.spend, who, gp(1), what)
    assert "on rope.\n- Ysolde spends 1 gp on ale.\n- Wren" in to_markdown(table.ask(summary))
