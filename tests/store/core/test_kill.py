"""Set KILLS to kill the writer more often than CI does."""

import multiprocessing
import os
import shutil
import time
from datetime import date
from functools import partial
from random import Random

from companion.campaign.campaign import Campaign
from companion.campaign.journal.sessions import SessionReport, record_session
from companion.campaign.treasury.hoards import split_hoard
from companion.campaign.treasury.shares import Share
from companion.rules.treasury.hoards import Find
from tests.table import Table

KILLS = int(os.environ.get("KILLS", "4"))
SESSIONS = 12


def play(campaign):
    hoard = partial(split_hoard, name="", finds=[Find("gold", 90_000)], shares=[Share(1), Share(2)])
    report = SessionReport([1, 2], date(2025, 1, 1), days_in_town=30)
    campaign.perform(lambda tx: record_session(tx, report, [hoard]))


def keep_playing(path, ready, booked):
    campaign = Campaign.open(path)
    campaign.file.db.execute("PRAGMA cache_size = 1")  # so that pages reach the file mid-action
    ready.set()
    for number in range(1, SESSIONS + 1):
        play(campaign)
        booked.value = number


def test_a_killed_writer_leaves_each_action_whole_or_absent(table, tmp_path):
    table.character()
    table.character("Wren")
    start = shutil.copy(table.path, tmp_path / "start")
    states, began = [table.rows()], time.monotonic()
    for _ in range(SESSIONS):
        play(table.campaign)
        states.append(table.rows())
    span = time.monotonic() - began

    spawn, rng, mid_write = multiprocessing.get_context("spawn"), Random(1), 0
    for kill in range(KILLS):
        path = shutil.copy(start, tmp_path / f"{kill}.campaign")
        ready, booked = spawn.Event(), spawn.RawValue("i", 0)
        writer = spawn.Process(target=keep_playing, args=(path, ready, booked))
        writer.start()
        assert ready.wait(120)
        time.sleep(rng.uniform(0, span))
        writer.kill()
        writer.join()
        mid_write += path.with_name(f"{path.name}-journal").exists()
        with Table(path) as survivor:
            assert survivor.faults() == []
            assert survivor.rows() in states[booked.value : booked.value + 2]
    print(f"{mid_write} of {KILLS} kills left a journal behind")
