"""What waits to be decided, with its answers a click away."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from PySide6.QtWidgets import QWidget

from companion.campaign.party.sheet import Sheet
from companion.campaign.retainers import leaving, loyalty, wages
from companion.campaign.retainers.roster import Retainer, RetainerSecrets
from companion.campaign.retainers.wages import BackWages
from companion.rules.core.calendar import show_date
from companion.rules.core.words import signed
from companion.rules.party.whereabouts import Status
from companion.rules.retainers.loyalty import ARREARS_PENALTY
from companion.store.retainers import Ending
from companion.ui.core.controller import Controller
from companion.ui.core.theme import GAP, TIGHT
from companion.ui.core.widgets.layout import panel, row
from companion.ui.core.widgets.text import button, glyph, label
from companion.ui.retainers import changes
from companion.ui.retainers.loyalty import recheck


def _prompt(
    words: str, answers: Mapping[str, Callable[[], object]], *, secret: bool = False
) -> QWidget:
    links = [button(name, answer, look="link") for name, answer in answers.items()]
    mark = [glyph("eye-off-outline", "secret", 14)] if secret else []
    said = label(words, tone="secret" if secret else "text", wrap=True)
    inside = row(*mark, (said, 1), *links, gap=TIGHT + 2, margin=GAP + 2)
    return panel(inside, "secret" if secret else "well")


def debt_prompt(controller: Controller, debt: BackWages) -> QWidget:
    """A prompt to pay or write off back wages."""
    owed = debt.employment_id
    answers = {
        "Pay": lambda: controller.attempt(lambda tx: wages.pay_arrears(tx, owed)),
        "Write off": lambda: controller.attempt(lambda tx: wages.write_off_arrears(tx, owed)),
    }
    return _prompt(f"{debt.words} in wages.", answers)


def prompts(
    controller: Controller, parent: QWidget, who: Sheet, one: Retainer | None
) -> Iterator[QWidget]:
    """A prompt for each thing about a retainer that waits."""
    rehire = partial(changes.rehire, controller, parent, who.id)
    alive = who.status is not Status.DEAD
    if one is None:
        yield _prompt(f"{who.name} is in nobody's service.", {"Hire": rehire} if alive else {})
    elif one.ending:
        ended = show_date(one.ended or 0, controller.rules)
        words = f"Served {one.employer} until {ended}: {one.ending}."
        yield _prompt(words, {"Rehire": rehire} if alive else {})
    elif controller.ask(lambda reader: reader.person(one.employer_id).status) is Status.DEAD:
        hand_over = partial(changes.hand_over, controller, parent, one)
        release = partial(
            controller.attempt, lambda tx: leaving.let_go(tx, who.id, Ending.RELEASED)
        )
        yield _prompt(f"{one.employer} is dead.", {"Transfer": hand_over, "Release": release})
    for debt in controller.ask(wages.back_wages):
        if debt.retainer_id == who.id:
            yield debt_prompt(controller, debt)
    if one and one.secrets:
        yield from _for_the_referee(controller, parent, one, one.secrets)


def _for_the_referee(
    controller: Controller, parent: QWidget, one: Retainer, secrets: RetainerSecrets
) -> Iterator[QWidget]:
    measure = secrets.morale.measure
    if secrets.deserting:
        desert = partial(controller.attempt, lambda tx: leaving.let_go(tx, one.id, Ending.DESERTED))
        words = f"{one.name} will desert at the first chance."
        yield _prompt(words, {"Deserts now": desert}, secret=True)
    if secrets.unpaid_since is not None:
        judge = partial(loyalty.judge_arrears, retainer_id=one.id)
        penalty = f"{signed(-controller.rules[ARREARS_PENALTY])} {measure}"
        answers = {
            penalty: partial(controller.attempt, partial(judge, penalty=True)),
            "Ignore it": partial(controller.attempt, partial(judge, penalty=False)),
        }
        since = secrets.unpaid_since
        missed = controller.ask(lambda reader: wages.pay_days_missed(reader, one.id, since))
        yield _prompt(f"Went unpaid on {missed}.", answers, secret=True)
    if secrets.check_since is not None:
        words = f"{measure.capitalize()} is due to be rolled again."
        yield _prompt(words, {"Roll it": partial(recheck, controller, parent, one.id)}, secret=True)
