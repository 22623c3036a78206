"""The question that every import asks."""

from enum import StrEnum


class Existing(StrEnum):
    """What becomes of something whose name is already in the campaign."""

    UPDATE = "update"
    SKIP = "skip"
    ADD = "add"
