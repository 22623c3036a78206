"""What the treasury asks of the chronicle and the ledger."""

from companion.store.core.row import AMONG, Report

# A person's uncorrected events of one kind in a session, before a given event.
EARLIER_PAYMENTS = Report(
    "SELECT event.id FROM event CROSS JOIN mention ON event_id = event.id WHERE session_id IS ?"
    " AND +kind = ? AND +person_id = ? AND +struck_by IS NULL AND event.id < ?"
)
# What left a person's purse in a session's events of one kind.
PAID_IN_SESSION = Report(
    "SELECT coalesce(-sum(amount), 0) FROM event CROSS JOIN entry ON event_id = event.id"
    " WHERE session_id IS ? AND +event.kind = ? AND +struck_by IS NULL AND +owner = ?"
    " AND entry.kind IN (?, ?) AND amount < 0"
)


# Who died and when, the latest first, unless an event of one of the listed kinds has followed.
DEATHS = Report(
    "SELECT person.id, name, max(at) FROM event AS death CROSS JOIN mention ON event_id = death.id"
    " CROSS JOIN person ON person.id = person_id"
    " WHERE kind = ? AND +status = 'DEAD' AND +struck_by IS NULL AND NOT EXISTS"
    f" (SELECT 1 FROM event WHERE cause_id = death.id AND +struck_by IS NULL AND +kind {AMONG})"
    " GROUP BY person.id ORDER BY max(at) DESC"
)
