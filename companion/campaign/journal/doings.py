"""What someone does between sessions that costs nothing."""

import re
from dataclasses import dataclass

from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.tx import Tx
from companion.refusal import Refusal
from companion.rules.core.words import refuse_secret_passage, tidy_note

# "asks around" and "went fishing" can follow a name. Anything else is quoted.
_FOLLOWS_A_NAME = re.compile(r"(?!(?:his|this|its|yes|perhaps)\b)(?:[a-z]+(?:s|ed)|went|will) ")


@dataclass(frozen=True)
class Did(Event, kind="did", section=Section.SPENDING):
    text: str

    def words(self, context: EventContext) -> str:
        if _FOLLOWS_A_NAME.match(f"{self.text} "):
            return f"{context.who} {self.text}"
        return f"{context.who}: “{self.text}”"


def note_doing(tx: Tx, person_id: int, text: str) -> None:
    """Keep what someone did, in their player's words."""
    text = " ".join(tidy_note(text).split()).strip(" .,;:")
    if not text:
        raise Refusal("Say what they do.")
    refuse_secret_passage(text)
    tx.log(Did(text), tx.person(person_id).id)
