import errno

import pytest

from dinotable_client import Unreachable
from dinotable_client.loadtest import capacity, page, text
from dinotable_client.loadtest.plan import Search
from tests.client.loadtest.reports import arguments, report_of


def search_against(most, *words, beyond=lambda tally: None, server=None):
    """Search a server that is slow above `most` rooms. Return the steps' sizes, and the report."""

    def overloaded(tally):
        tally.latencies["verdict"].add(900)
        beyond(tally)

    search, steps = Search.of(arguments("--find-capacity", "--rooms=10", *words)), []
    while (rooms := capacity.next_rooms(search, steps)) is not None:
        change = overloaded if rooms > most else lambda tally: None
        steps.append(report_of(change, f"--rooms={rooms}", "--max-p99-ms=100", server=server))
    return [step["plan"]["rooms"] for step in steps], capacity.conclude(search, steps)


def test_the_rooms_double_until_a_step_fails_and_then_the_gap_is_halved():
    sizes, report = search_against(57)
    assert sizes == [10, 20, 40, 80, 60, 50, 55]
    assert (report["ok"], report["plan"]["rooms"], report["capacity"]["rooms"]) == (True, 55, 55)
    for shown in (text.summary(report), page.render(report)):
        assert "The server carries 55 rooms at pace 5 (220 players" in shown
        assert "The server gave out at 60 rooms" in shown


def test_the_search_ends_at_its_most_and_says_that_nothing_gave_out():
    sizes, report = search_against(1000, "--most-rooms=50")
    assert (sizes, report["capacity"]["gave_out"]) == ([10, 20, 40, 50], None)
    assert "carries at least 50 rooms" in text.summary(report)


def test_a_search_in_which_no_step_passes_fails():
    sizes, report = search_against(0)
    assert (sizes, report["ok"], report["capacity"]["rooms"]) == ([10, 5, 2, 1], False, 0)


def test_a_lost_grab_ends_the_search_and_fails_it():
    sizes, report = search_against(25, beyond=lambda tally: tally.counts.update(lost=1))
    assert (sizes, report["ok"], report["lost"]) == ([10, 20, 40], False, 4)


def test_ctrl_c_keeps_what_the_finished_steps_found():
    search = Search.of(arguments("--find-capacity"))
    steps = [report_of(), {**report_of(lambda tally: None, "--rooms=2"), "interrupted": True}]
    assert capacity.next_rooms(search, steps) is None
    report = capacity.conclude(search, steps)
    assert (report["interrupted"], report["capacity"]["rooms"]) == (True, 1)


def test_a_step_plays_for_its_seconds_after_a_ramp_that_grows_with_it():
    args = arguments("--find-capacity", "--seconds=10", "--processes=4")
    args.ramp = None
    step = Search.of(args).step(1000)
    assert (step.ramp_s, step.seconds, step.processes) == (20, 30, 4)


def out_of_files(tally):
    error = Unreachable("cannot reach")
    error.__cause__ = OSError(errno.EMFILE, "")
    tally.failed(error)


@pytest.mark.parametrize(
    ("beyond", "server", "who", "sign"),
    [
        (lambda tally: None, (0.97, 2), "server", "97% of a core"),
        (lambda tally: None, (None, 70), "server", "lagged by 70 ms"),
        (lambda tally: tally.refused("node_full", "(--max-lag-ms)"), None, "server", "refused new"),
        (lambda tally: tally.refused("node_full", "(--max-rooms)"), None, "server_limit", "own"),
        (lambda tally: setattr(tally, "cpu_s", 0.95), (0.4, 1), "generator", "95% of a core"),
        (lambda tally: tally.latencies["generator"].add(80), None, "generator", "80 ms late"),
        (out_of_files, None, "generator", "a limit of its own"),
        (lambda tally: setattr(tally, "cpu_s", 0.95), (0.97, 2), "both", "97% of a core"),
        (lambda tally: tally.latencies.pop("fan_out"), None, "unknown", "more --seconds"),
    ],
)
def test_it_says_who_gave_out_and_promises_no_more_than_it_saw(beyond, server, who, sign):
    found = search_against(30, beyond=beyond, server=server)[1]["capacity"]
    assert found["gave_out"] == who
    assert sign in found["summary"][1]
    assert ("at least" in found["summary"][0]) == (who != "server")
