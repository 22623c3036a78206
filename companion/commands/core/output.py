"""Writing a document to a file, or to standard output."""

import sys
from argparse import Namespace

from companion.exchange.core.files import write_file


def deliver(content: str | bytes, arguments: Namespace) -> None:
    """Write out a document. To `-o`, or else to standard output."""
    if arguments.out is None:
        sys.stdout.buffer.write(content.encode() if isinstance(content, str) else content)
    else:
        write_file(arguments.out, content)
