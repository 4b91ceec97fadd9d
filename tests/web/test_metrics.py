import pytest
from hypothesis import given, strategies as st
from prometheus_client import Histogram

from dinotable.web.metrics import Durations


def samples(histogram):
    [family] = histogram.collect()
    return [each.value for each in family.samples if not each.name.endswith("_created")]


@given(st.lists(st.integers(0, 3000) | st.sampled_from([1, 2.5, 100])))
def test_durations_that_are_observed_together_count_as_they_would_one_by_one(durations_ms):
    options = {"registry": None, "buckets": (0.001, 0.0025, 0.1, 1)}
    together, one_by_one = Durations("a", "", **options), Histogram("a", "", **options)
    together.observe_all(durations_ms)
    for duration_ms in durations_ms:
        one_by_one.observe(duration_ms / 1000)
    assert samples(together) == pytest.approx(samples(one_by_one))
