import re

import pytest

from companion.resources import MANUAL
from companion.ui.self_test import every_place
from companion.ui.shell.manual import section_about

PAGES = sorted(MANUAL.glob("*.md"))


def links(page):
    return re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8"))


@pytest.mark.parametrize("page", [*PAGES, MANUAL.parent / "README.md"], ids=lambda p: p.name)
def test_every_link_leads_to_a_file(page):
    assert [link for link in links(page) if not (page.parent / link).exists()] == []


def test_the_contents_list_every_page():
    assert {"index.md", *links(MANUAL / "index.md")} == {page.name for page in PAGES}


def test_every_page_of_the_window_has_its_heading():
    assert [place for place in every_place() if not section_about(place)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda p: p.name)
def test_every_link_to_a_heading_finds_it(page):
    for file, anchor in re.findall(r"\]\(([^)#]*)#([^)]+)", page.read_text(encoding="utf-8")):
        text = (page.parent / (file or page.name)).read_text(encoding="utf-8")
        headings = re.findall(r"^#+ (.*)", text.lower(), re.MULTILINE)
        assert anchor in [re.sub(r"[^\w -]", "", one).replace(" ", "-") for one in headings]
