from hypothesis import given
from hypothesis import strategies as st

from components.controls import Action, Bindings
from game.base import tuning
from systems.input.rebinding import holder_of, laid_over, rebind

STOCK = tuning.load("bindings", Bindings).riding.keys
changes = st.tuples(
    st.sampled_from(Action), st.integers(0, 1), st.sampled_from(["W", "UP", "C", "B", "Z", "K"])
)


@given(st.lists(changes, max_size=8))
def test_no_key_ever_does_two_things_and_no_action_is_left_without_one(wanted):
    layout = STOCK
    for action, slot, name in wanted:
        if changed := rebind(layout, action, slot, name):
            layout = changed
            assert holder_of(layout, name) == action
        bound = [key for keys in layout.values() for key in keys]
        assert len(bound) == len(set(bound))
        assert all(1 <= len(keys) <= 2 for keys in layout.values())


def test_a_new_default_gives_way_to_a_key_that_the_player_had_chosen():
    keys = laid_over(STOCK, {Action.BOOST: ("GRAVE",)})
    assert (keys[Action.BOOST], keys[Action.INSPECTOR]) == (("GRAVE",), ("F3",))
