"""The players' site in Chromium, on a screen as narrow as a phone's."""

import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from companion.campaign.core.reader import Audience
from companion.campaign.journal.notes import add_note
from companion.exchange.exporting.site.publishing import publish
from tests.browser import CHROMIUM, Browser

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Needs chromium on the PATH")

PHONE = 360
AWKWARD = f"""{"Long" * 40} <script>document.title = "Run"</script> ![far](https://example.org/a.png)

{"| A wide table " * 9}|
{"|---" * 9}|

```
{"x" * 200}
```"""
COLOURS = """[...document.querySelectorAll("main :is(h1, h2, p, a, th, td, small)")].map((one) => [
    getComputedStyle(one).color, getComputedStyle(one.closest("main")).backgroundColor])"""


@pytest.fixture
def site(sample, tmp_path):
    sample.do(add_note, "Awkward", AWKWARD, secret=False)
    sample.ask(publish, tmp_path / "site", audience=Audience.PLAYERS)
    return tmp_path / "site"


@pytest.fixture
def browser(tmp_path):
    browser = Browser(tmp_path / "profile")
    yield browser
    browser.close()


@pytest.fixture(params=["disk", "host"])
def address(request, site):
    """Where the site is: on the disk, or in a subfolder of a static host."""
    if request.param == "disk":
        yield site.as_uri()
        return
    handler = partial(SimpleHTTPRequestHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
        Thread(target=host.serve_forever).start()
        yield f"http://127.0.0.1:{host.server_port}/{site.name}"
        host.shutdown()


def luminance(colour):
    shares = (int(part) / 255 for part in re.findall(r"\d+", colour)[:3])
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(colours):
    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


def assert_all_is_well(browser, address):
    """It asked for nothing from elsewhere, and nothing failed or was blocked."""
    asked = {one["request"]["url"] for one in browser.reported("Network.requestWillBeSent")}
    assert f"{address}/site.css" in asked
    assert [url for url in asked if not url.startswith((f"{address}/", "data:"))] == []
    assert browser.reported("Log.entryAdded") + browser.reported("Runtime.exceptionThrown") == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_kind_of_page_fits_a_phone_and_can_be_read(browser, site, scheme):
    browser.pretend(PHONE, scheme)
    by_size = sorted(site.glob("*.html"), key=lambda page: page.stat().st_size)
    longest_of_each = {page.stem.partition("-")[0]: page for page in by_size}.values()
    for page in [*longest_of_each, site / "note-awkward.html", site / "note-eelmarket.html"]:
        browser.visit(page.as_uri())
        assert browser.value("document.documentElement.scrollWidth") == PHONE, page.name
        assert browser.value("document.title") != "Run"
        colours = browser.value(COLOURS)
        assert min(map(contrast, colours)) >= 4.5, page.name
        assert (luminance(colours[0][1]) < 0.5) == (scheme == "dark")
    assert 300 < browser.value("document.images[0].width") < PHONE
    assert_all_is_well(browser, site.as_uri())


def test_a_player_searches_and_follows_a_link(browser, address):
    def found():
        return browser.value("[...document.querySelectorAll('#found a')].map((a) => a.text)")

    browser.pretend(PHONE, "light")
    browser.visit(f"{address}/index.html")
    browser.value("document.querySelector('input').focus()")
    browser.send("Input.insertText", text="LITTLE héron")
    browser.load("Input.dispatchKeyEvent", type="char", text="\r")
    assert found() == ["Mother Tansy"]
    browser.load("Runtime.evaluate", expression="document.querySelector('#found a').click()")
    assert "bites every piece" in browser.value("document.body.innerText")
    browser.visit(f"{address}/search.html?q=posts+it+downriver")
    assert found() == []
    assert_all_is_well(browser, address)
