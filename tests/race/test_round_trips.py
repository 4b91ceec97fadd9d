from dinotable.race.round_trips import RoundTrips


def lag_of(*round_trips_ms, every_ms=200):
    round_trips = RoundTrips()
    for n, round_trip_ms in enumerate(round_trips_ms):
        round_trips.add(round_trip_ms, n * every_ms)
    return round_trips


def test_there_is_no_credit_before_three_samples():
    assert lag_of(100, 100).credit_ms(300) is None
    assert lag_of(100, 100, 100).credit_ms(300) == 100


def test_credit_is_the_median_of_the_last_fifteen():
    assert lag_of(100, 110, 900).credit_ms(300) == 110
    assert lag_of(*[130] * 50, *[100] * 8).credit_ms(300) == 100
    assert lag_of(*[130] * 50, *[100] * 7).credit_ms(300) == 130


def test_credit_stops_at_the_rooms_most():
    assert lag_of(800, 800, 800).credit_ms(300) == 300
    assert lag_of(800, 800, 800).credit_ms(0) == 0


def test_answering_late_gains_forty_ms_until_the_quick_answer_is_two_minutes_old():
    assert lag_of(10, *[250] * 24, every_ms=5000).credit_ms(300) == 50
    assert lag_of(10, *[250] * 25, every_ms=5000).credit_ms(300) == 250
