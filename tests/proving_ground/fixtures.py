"""Every fixture. Each takes a `Record`, and drives the production systems by commands alone once started."""

from tests.proving_ground import (
    contact_fixtures,
    grip_fixtures,
    handling_fixtures,
    support_fixtures,
    world_fixtures,
)
from tests.proving_ground.record import Record

FIXTURES = [
    fixture
    for group in (support_fixtures, handling_fixtures, grip_fixtures, contact_fixtures, world_fixtures)
    for fixture in group.FIXTURES
]


def measure(fixture):
    record = Record()
    fixture(record)
    return record
