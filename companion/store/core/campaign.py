"""The campaign's name and its clock."""

from typing import ClassVar

from companion.store.core.row import Row, constraints


class CampaignInfo(Row, table=True):
    """The one row that names the campaign and holds its clock."""

    stored_as: ClassVar[str] = "cover"
    __table_args__ = constraints("id = 1", "now >= 0", "first_session >= 1")

    name: str
    now: int = 0
    first_session: int = 1
    presets: str = ""  # those whose standards it follows, with spaces between
    unreported: str = ""  # the parts that the session report leaves out, with spaces between
