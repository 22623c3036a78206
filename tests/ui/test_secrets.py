"""With "Players are watching" on, no secret is in any widget or any players' export."""

import re
from pathlib import Path

from companion.campaign.core.reader import Audience
from companion.campaign.journal import sessions
from companion.campaign.party import people
from companion.exchange.core.markdown import to_markdown
from companion.exchange.exporting.report import session_report
from companion.exchange.exporting.summary import summary
from companion.ui.shell.quick_start import LARGEST_PAGES

# A file per subject, and a pattern per line: each is in the referee's view of the sample.
SECRETS = [
    pattern
    for path in sorted((Path(__file__).parent / "secrets").glob("*.txt"))
    for pattern in path.read_text("utf-8").splitlines()
]


def test_no_secret_reaches_the_players(ui, sample):
    sample.do(people.describe, sample.named("Wren"), referee_notes="Wren is a changeling")

    def summaries(audience):
        numbers = sample.ask(sessions.numbers).values()
        return "".join(
            to_markdown(sample.ask(write, n, audience=audience))
            for n in numbers
            for write in (summary, session_report)
        )

    ui.sit_at(sample)
    referee = ui.tour() + summaries(Audience.REFEREE)
    ui.click("Players are watching")
    players = ui.tour() + summaries(Audience.PLAYERS)
    assert [secret for secret in SECRETS if not re.search(secret, referee)] == []
    assert [found[0] for secret in SECRETS if (found := re.search(f".*{secret}.*", players))] == []


def test_a_page_built_ahead_of_its_first_visit_holds_no_secret(ui, sample):
    ui.sit_at(sample)
    for place in LARGEST_PAGES:
        ui.window.workspace.build(place)
    ui.click("Players are watching")
    held = ui.everything()
    assert [secret for secret in SECRETS if re.search(secret, held)] == []
