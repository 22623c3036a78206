import re

import pytest

from companion.exchange.core.markdown import to_markdown
from companion.exchange.screen.pages import article_page, printed_screen, whole_reference
from companion.rules.core.declarations import Table
from companion.rules.core.rulebook import Rulebook
from companion.rules.reference import articles
from companion.rules.wiring import RULES
from companion.ui.core.printing import to_pdf

EVERYTHING_ON = {"initiative": "capped", "mass": True, "size": True, "random_targets": True}


def article(title, rules):
    return to_markdown(article_page(next(a for a in articles(rules) if a.title == title), rules))


def test_the_reference_shows_this_campaigns_numbers_and_marks_ours():
    theirs, ours = article("Thief skills", Rulebook({"skills_in_chain": 33})).split("Our rulings")
    assert "33 points in chain" in ours
    assert "chain" not in theirs
    assert "+5 against plate" in article("Weapons", Rulebook({"against_plate": 5})).replace(
        "\\", ""
    )


def test_every_setting_is_in_the_reference_and_every_ruling_marked():
    text = to_markdown(whole_reference("Test", Rulebook())).replace("\\", "")
    for rule in (rule for rule in RULES.values() if not isinstance(rule, Table)):
        line = [line for line in text.splitlines() if rule.label in line][-1]
        assert ("our ruling" in line) == rule.ruling, rule.key
    assert not re.search("[{}]", text)


@pytest.mark.parametrize("presets", [(), ("bx",)])
@pytest.mark.parametrize(
    "changes", [{}, EVERYTHING_ON, {"attack_table": "2d6"}], ids=["usual", "all on", "neutral"]
)
def test_the_screen_takes_two_pages(qapp, presets, changes):
    rules = Rulebook(changes, presets=presets)
    screen = printed_screen("The Sunken Vaults", rules)
    assert len(re.findall(rb"/Type /Page\b", to_pdf(screen))) == 2
    assert ("segments" in to_markdown(screen)) == ("initiative" in changes)


def test_all_the_rules_print_though_an_early_heading_moves_to_the_next_page(qapp):
    pages = re.findall(rb"/Type /Page\b", to_pdf(whole_reference("The Sunken Vaults", Rulebook())))
    assert len(pages) > 10
