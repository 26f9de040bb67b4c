"""The fuzzer's cheap files with dear insides. `make fuzz` also times them."""

import sys

import pytest

from systems.snapshot_codec import SnapshotError, unpack
from tools.fuzzing.bombs import BOMBS, MOST_MB


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it reads the peak memory as Linux gives it")
@pytest.mark.parametrize("reader", ["track", "csv", "geojson", "gpx", "kmz", "fit", "checkpoint"])
def test_each_is_refused_by_name_within_the_memory_limit(reader):
    from tools import fuzz

    for *_, outcome, details, _ in fuzz.cases(reader, 0, range(len(BOMBS[reader]))):
        assert outcome in ("refused", "too dear to refuse"), details  # the time depends on the machine
        assert int(details.split()[3]) <= MOST_MB, details


@pytest.mark.parametrize(("dtype", "shape"), [("u1", ["a", 10**9]), ("b," * 1000, [0]), ("u1", [1] * 1000)])
def test_a_saved_array_needs_a_plain_type_and_shape(dtype, shape):
    with pytest.raises(SnapshotError, match="no plain type and shape"):
        unpack(["array", dtype, shape, b""], lambda name: None)
