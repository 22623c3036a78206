"""The session summary, and every other export."""

from argparse import Namespace
from collections.abc import Callable

from companion.app import headless_qt
from companion.campaign.campaign import Campaign
from companion.campaign.core.reader import Audience, Reader
from companion.campaign.core.search import folded
from companion.commands.core.command import FILE, JSON, OUT, command, option
from companion.commands.core.output import deliver
from companion.exchange.core.document import Document
from companion.exchange.core.files import write_folder
from companion.exchange.core.html import to_html
from companion.exchange.core.markdown import to_discord_text, to_markdown
from companion.exchange.core.records import to_json
from companion.exchange.exporting.catalogue import EXPORTS, FORMATS, Actors, Export, Made, written
from companion.exchange.exporting.report import session_report
from companion.exchange.exporting.site.publishing import publish
from companion.exchange.exporting.summary import summary
from companion.refusal import Refusal
from companion.rules.core.words import listing, quoted


def to_pdf(document: Document) -> bytes:
    """Print a document, starting Qt to do it."""
    headless_qt()
    from companion.ui.core import printing

    return printing.to_pdf(document)


_SUMMARY_FORMATS: dict[str, Callable[[Document], str | bytes]] = {
    "md": to_markdown,
    "html": to_html,
    "pdf": to_pdf,
    "discord": to_discord_text,
}


@command(
    FILE,
    option("--session", type=int, metavar="N", help="by default the last"),
    option("--for", dest="audience", choices=[a.value for a in Audience], default="players"),
    option("--full", action="store_true", help="every detail, and not the report"),
    option("--format", choices=_SUMMARY_FORMATS, help="by default as OUT ends, or else md"),
    OUT,
)
def write_summary(arguments: Namespace) -> None:
    """Write a session's summary."""
    with Campaign.open(arguments.file, read_only=True) as campaign:
        audience = Audience(arguments.audience)
        write = summary if arguments.full else session_report
        document = campaign.ask(lambda reader: write(reader, arguments.session), audience)
    ending = arguments.out.suffix[1:].lower() if arguments.out else ""
    deliver(_SUMMARY_FORMATS.get(arguments.format or ending, to_markdown)(document), arguments)


@command(
    FILE,
    option("what", choices=[*EXPORTS, "site"]),
    option("--format", choices=FORMATS, help="by default csv for a list, and pdf for pages"),
    option("--for", dest="audience", choices=[a.value for a in Audience]),
    option(
        "--only",
        action="append",
        metavar="NAME",
        help="a person, monster or key; repeatable",
    ),
    JSON,
    OUT,
)
def export(arguments: Namespace) -> None:
    """Write out a list, sheets, the campaign as a book or a site, or files for other programs."""
    if arguments.what == "site":
        _publish(arguments)
        return
    wanted, out = EXPORTS[arguments.what], arguments.out
    ending = out.suffix.lower() if out else ""
    named = [key for key in wanted.formats if ending == f".{FORMATS[key].suffix}"]
    form = "json" if arguments.json else arguments.format or [*named, *wanted.formats][0]
    if form not in wanted.formats:
        raise Refusal(f"{arguments.what} comes as {listing(wanted.formats, 'or')}, not as {form}.")

    def make(reader: Reader) -> Made:
        chosen = arguments.only and [_chosen(reader, wanted, name) for name in arguments.only]
        return wanted.make(reader, form, chosen)

    with Campaign.open(arguments.file, read_only=True) as campaign:
        made = campaign.ask(make, Audience(arguments.audience or wanted.audience))
    if isinstance(made, Actors) and (out is None or ending == ".json"):
        made = to_json(made[0] if arguments.only and len(made) == 1 else made)
    content = written(made, form, to_pdf)
    if isinstance(content, str | bytes):
        deliver(content, arguments)
    elif out is None:
        raise Refusal("That is a folder of files. Name it after -o.")
    else:
        write_folder(out, content)


def _publish(arguments: Namespace) -> None:
    if arguments.out is None:
        raise Refusal("The site is a folder of files. Name it after -o.")
    if arguments.only or arguments.json or arguments.format not in (None, "html"):
        raise Refusal("The site is the whole campaign, as web pages. It takes only --for and -o.")
    with Campaign.open(arguments.file, read_only=True) as campaign:
        audience = Audience(arguments.audience or Audience.PLAYERS)
        campaign.ask(lambda reader: publish(reader, arguments.out), audience)


def _chosen(reader: Reader, wanted: Export, name: str) -> int:
    """The id of the person or monster that `--only` names.

    By a name, or a start of it that is nothing else's.
    """
    subjects = wanted.subjects(reader)
    exact = [key for key, one in subjects.items() if folded(one) == folded(name)]
    found = exact[:1] or [
        key for key, one in subjects.items() if folded(one).startswith(folded(name))
    ]
    if len(found) != 1:
        raise Refusal(
            f"{quoted(name)} names {'more than one' if found else 'nothing'} in this export."
        )
    return found[0]
