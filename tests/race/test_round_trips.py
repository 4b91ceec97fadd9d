from dinotable.race.round_trips import RoundTrips


def measured(usual=(), countdown=(), earlier_credit_ms=0):
    """Samples 4.5 s apart, and then those of a countdown."""
    round_trips = RoundTrips(earlier_credit_ms)
    for n, round_trip_ms in enumerate(usual):
        round_trips.add(round_trip_ms, n * 4500, in_countdown=False)
    for n, round_trip_ms in enumerate(countdown):
        round_trips.add(round_trip_ms, len(usual) * 4500 + n * 200, in_countdown=True)
    return round_trips


def test_there_is_no_credit_before_three_samples():
    assert measured([100, 100]).credit_ms(300) is None
    assert measured([100, 100, 100]).credit_ms(300) == 100


def test_credit_is_the_median_of_the_last_fifteen():
    assert measured([100, 110, 900]).credit_ms(300) == 110
    assert measured([130] * 5, [130] * 50 + [100] * 8).credit_ms(300) == 100
    assert measured([130] * 5, [130] * 50 + [100] * 7).credit_ms(300) == 130


def test_credit_stops_at_the_rooms_most():
    assert measured([800] * 3).credit_ms(300) == 300
    assert measured([800] * 3).credit_ms(0) == 0


def test_answering_late_in_a_countdown_gains_forty_ms():
    assert measured([10] * 5, [250] * 50).credit_ms(300) == 50
    assert measured([], [250] * 50, earlier_credit_ms=10).credit_ms(300) == 10


def test_a_slower_line_is_believed_once_three_of_five_usual_samples_show_it():
    assert measured([40] * 30 + [240] * 2, [240] * 12).credit_ms(300) == 80
    assert measured([40] * 30 + [240] * 3, [240] * 12).credit_ms(300) == 240
    assert measured([40] * 30 + [240] * 3).credit_ms(300) == 240


def test_a_queue_that_drains_for_a_moment_costs_no_credit():
    assert measured([240, 240, 240, 40] * 10, [240] * 12).credit_ms(300) == 240


def test_jitter_is_the_width_of_the_middle_half_and_ignores_a_stall():
    assert measured([100] * 2).jitter_ms == 0
    assert measured([], [90, 95, 100, 105, 700]).jitter_ms == 10
