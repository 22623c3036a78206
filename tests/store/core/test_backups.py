import os
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from companion.campaign.diagnosis import latest_good
from companion.store.core import backups
from companion.store.core.backups import Backup
from companion.store.core.formats import Unreadable
from tests.table import Table, damage


def test_old_backups_thin_to_daily_and_then_monthly():
    now = datetime(2025, 6, 30, 23)
    made = [Backup(now - timedelta(hours=6 * n), backups.OPENED, Path(str(n))) for n in range(724)]
    upgrade = Backup(datetime(2025, 1, 2), backups.UPGRADE, Path("upgrade"))
    kept = set(made) - set(surplus := backups.surplus([*made, upgrade], now))
    assert upgrade not in surplus
    assert set(made[:10]) <= kept
    assert {b.made.day for b in kept if b.made.month == 6} == set(range(1, 31))
    assert sorted(b.made.month for b in kept if b.made.month < 6) == [1, 2, 3, 4, 5]


def test_a_backup_that_a_crash_cut_short_is_cleared_away_and_one_under_way_is_not(table):
    crashed, under_way = (backups.folder_of(table.path) / f".draft-{n}" for n in (1, 2))
    for draft in (crashed, under_way):
        (draft / "half").mkdir(parents=True)
    os.utime(crashed, (0, 0))
    backups.back_up(table.path, backups.OPENED)
    assert (crashed.exists(), under_way.exists()) == (False, True)


def test_restoring_keeps_the_present_file_too(table):
    backups.back_up(table.path, backups.OPENED)
    earlier = table.rows()
    table.character()
    later = table.rows()
    table.campaign.close()
    backups.restore(table.path, backups.backups_of(table.path)[0])
    with Table(table.path) as restored, Table(backups.backups_of(table.path)[0].path) as kept:
        assert (restored.rows(), kept.rows()) == (earlier, later)


def test_a_damaged_file_makes_no_backup_and_a_damaged_backup_is_passed_over(sample_file):
    good = backups.back_up(sample_file, backups.OPENED)
    damage(backups.back_up(sample_file, backups.OPENED))
    damage(sample_file)
    with pytest.raises(Unreadable, match=r"sample\.campaign is damaged"):
        backups.back_up(sample_file, backups.OPENED)
    assert len(backups.backups_of(sample_file)) == 2
    assert latest_good(sample_file).path == good
