from hypothesis import given, settings, strategies as st

from dinotable.race.arbiter import Arbiter


def test_moves_come_out_by_their_time_and_ties_by_arrival():
    arbiter = Arbiter()
    for move, due in [("near", 140), ("far", 130), ("tied", 140)]:
        arbiter.hold(move, due)
    assert arbiter.next_at == 130
    assert arbiter.release_all() == ["far", "near", "tied"]


def test_a_player_has_one_hand_until_a_new_step_frees_it():
    arbiter = Arbiter()
    assert arbiter.queue_grab("ada", 0, gap_ms=2000) == 0
    assert arbiter.queue_grab("ada", 1, gap_ms=2000) == 2000
    assert arbiter.queue_grab("ben", 2, gap_ms=2000) == 2
    arbiter.end_race()
    assert arbiter.queue_grab("ada", 3, gap_ms=2000) == 3


@settings(derandomize=True, database=None, deadline=None)
@given(
    st.lists(st.tuples(st.sampled_from("abc"), st.integers(0, 400), st.booleans())),
    st.integers(0, 500),
)
def test_each_players_moves_keep_their_order(moves, gap_ms):
    arbiter, at = Arbiter(), 0
    for n, (player, wait_ms, is_grab) in enumerate(moves):
        at += wait_ms
        due = arbiter.queue_grab(player, at, gap_ms) if is_grab else arbiter.after_grabs(player, at)
        assert due >= at
        arbiter.hold((player, n), due)
    released = arbiter.release_all()
    for player in "abc":
        own = [n for mover, n in released if mover == player]
        assert own == sorted(own)
