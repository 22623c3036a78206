"""Money that is banked for a purpose."""

from companion.store.core.row import Report, Row, constraints


class Deposit(Row, table=True):
    """Money banked for one purpose that earned XP at one rate. Its accounts say whose it is."""

    __table_args__ = constraints("purpose <> ''")

    purpose: str
    xp_rate: str  # a fraction: the XP that each gold piece earned, in hundredths


# Each deposit account that has money in it: everyone's, or one owner's.
DEPOSITS_HELD = Report(
    "SELECT owner, ref, held, purpose, xp_rate FROM ( SELECT owner, ref, sum(amount) AS held"
    " FROM entry WHERE kind = :kind AND owner IN (SELECT id FROM person"
    " WHERE id = coalesce(:owner, id)) GROUP BY owner, ref) JOIN deposit ON deposit.id = ref"
    " WHERE held > 0 ORDER BY ref"
)
XP_DEBTORS = Report(
    "SELECT name, (SELECT -sum(amount) FROM entry WHERE owner = person.id AND kind = ?) AS owed"
    " FROM person WHERE owed > 0 AND status <> 'DEAD' ORDER BY name"
)
OWNERS_OF_MISSING_DEPOSITS = Report(
    "SELECT DISTINCT owner FROM entry WHERE kind = ? AND ref NOT IN (SELECT id FROM deposit)"
)
