"""Short ways to set a scene with retainers."""

from companion.campaign.core import due
from companion.campaign.core.reader import Audience
from companion.campaign.party.people import Recruit
from companion.campaign.retainers.hiring import take_on
from companion.campaign.retainers.roster import retainer
from companion.rules.retainers.terms import Terms
from tests.table import gp


def hire(table, employer, name="Tam", loyalty=10, wage=0, class_key="", allow=False, **terms):
    """The wage is in gp."""
    who = Recruit(name, {class_key: 0} if class_key else {})
    terms = Terms(wage=gp(wage), **terms)
    return table.do(take_on, who, employer, terms, loyalty=loyalty, allow=allow)


def loyalty_of(table, retainer_id):
    return table.ask(retainer, retainer_id).secrets.morale.score.value


def waiting(table, audience=Audience.REFEREE):
    return [one.words for one in table.ask(due.waiting, audience=audience)]
