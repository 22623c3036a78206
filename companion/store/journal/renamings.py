"""The former names that links still follow."""

from sqlmodel import Field

from companion.store.core.row import Report, Row


class Renaming(Row, table=True):
    """Where links to a former name lead now. Both names are as links compare them."""

    old: str = Field(unique=True)
    new: str


RENAMINGS = Report("SELECT old, new FROM renaming")
