from contextlib import ExitStack

import pytest

from game.net.messages import Programme
from tests.support.online import Party


@pytest.fixture
def hosting(oval_file):
    """Makes a host of races on the oval."""
    with ExitStack() as exits:

        def host(secret=b"host", **terms):
            fields = {name: terms.pop(name) for name in Programme.__struct_fields__ if name in terms}
            programme = Programme(**{"laps": 1, "riders": 3} | fields)
            return exits.enter_context(Party(terms.pop("track", oval_file), secret, programme, **terms))

        yield host
