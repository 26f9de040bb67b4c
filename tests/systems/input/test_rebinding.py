from hypothesis import given
from hypothesis import strategies as st

from components.controls import Action, Bindings
from game.base import tuning
from systems.input.rebinding import holder_of, rebind

STOCK = tuning.load("bindings", Bindings).riding
changes = st.tuples(
    st.sampled_from(Action), st.integers(0, 1), st.sampled_from(["W", "UP", "C", "B", "Z", "K"])
)


@given(st.lists(changes, max_size=8))
def test_no_key_ever_does_two_things_and_no_action_is_left_without_one(wanted):
    layout = STOCK
    for action, slot, name in wanted:
        if changed := rebind(layout, action, False, slot, name):
            layout = changed
            assert holder_of(layout, False, name) is action
        bound = [key for keys in layout.keys.values() for key in keys]
        assert len(bound) == len(set(bound))
        assert all(1 <= len(keys) <= 2 for keys in layout.keys.values())
    assert layout.buttons == STOCK.buttons
