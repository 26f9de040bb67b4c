"""Saving a mod changes the running race, and keeps its state."""

import pytest

from components.bike import Bike
from components.body import Body
from components.props import Prop
from systems.snapshot import capture, restore
from tests.support.modding import ModRide, save


def counter(fields="count: int = 0", step="c.count += 1", start="world.spawn(Counter())", more=""):
    return "\n".join(
        [
            "import enum",
            "class Mood(enum.Enum): CALM = 1; CROSS = 2",
            "@dataclass(slots=True)\nclass Note: text: str = ''",
            f"@dataclass(slots=True)\nclass Counter: {fields}",
            more,
            f"def act(world, dt):\n    for _, c in world.query(Counter): {step}",
            f"def start(world): {start}",
            "def register(app): app.on_race_start(start); app.add_system(act, Phase.AI)",
        ]
    )


def test_the_new_code_carries_on_from_the_old_state(tmp_path):
    ride = ModRide(tmp_path, counter()).run(0.1)
    stamp = ride.mods.stamp
    assert ride.mods.reload_changed(ride.world) == ride.edit(counter()) == []
    assert ride.edit(counter(step="c.count += 100")) == ["mod0"]
    ride.tick()
    assert [each.count for each in ride.own("Counter")] == [112]
    assert ride.mods.stamp != stamp


def test_fields_are_kept_where_they_fit_and_untouched_ones_follow_the_code(tmp_path):
    before = "count: int = 0; gone: int = 1; label: int = 0; peak: float = 900; given: float = 0"
    after = "fresh: str = 'new'; count: float = 50; label: str = 'text'; peak: float = 2000; given: float = 0"
    ride = ModRide(tmp_path, counter(before, "c.count += 1; c.label = 7", "world.spawn(Counter(given=1))"))
    ride.run(0.1).edit(counter(after, start="world.spawn(Counter(given=2))"))
    assert repr(ride.own("Counter")) == "[Counter(fresh='new', count=12, label='text', peak=2000, given=2)]"


def test_nested_records_and_enums_become_the_new_classes(tmp_path):
    fields = "mood: Mood = Mood.CALM; notes: dict[int, list[Note]] = field(default_factory=dict)"
    ride = ModRide(tmp_path, counter(fields, "c.mood = Mood.CROSS; c.notes[1] = [Note('a')]")).run(0.1)
    ride.edit(counter(fields, "assert c.mood is Mood.CROSS and c.notes == {1: [Note('a')]}"))
    assert not ride.run(0.1).mods.failures
    assert ride.own("Counter")[0].mood.name == "CROSS"


NEW_PARTS = counter(
    step="c.count += world.single(Step).size + len(world.query(Note, Rider))",
    start="world.spawn(Counter(), Step()); world.add(world.query(Rider)[0][0], Note())",
    more="@dataclass\nclass Step: size: int = 999",
)


def test_what_a_start_hook_newly_sets_up_arrives_and_survives_a_rewind_to_before_the_edit(tmp_path):
    ride = ModRide(tmp_path, counter()).run(0.1)
    saved = capture(ride.world)
    ride.run(0.1).edit(NEW_PARTS)
    ride.tick()
    assert ride.own("Counter")[0].count == 1024
    restore(ride.world, saved)
    ride.tick()
    assert (ride.mods.failures, ride.own("Counter")[0].count) == ([], 1012)


def test_props_follow_the_start_hook_unless_the_race_has_moved_them(tmp_path):
    def laid(*props):
        return counter(start=f"[world.spawn(Prop(*each)) for each in {props}]")

    ride = ModRide(tmp_path, laid((100, 1), (200, 1, 0, 0, 10))).run(1)
    ride.edit(laid((150, 1), (250, 2, 0, 0, 10), (300, 3)))
    places = [(prop.distance_m, prop.lateral_m) for _, prop in ride.world.query(Prop)]
    assert places == [(150, 1), (pytest.approx(210), 2), (300, 3)]
    ride.edit(laid((150, 1)))
    assert len(ride.world.query(Prop)) == 1


def test_a_start_hook_does_not_act_on_the_race_twice(tmp_path):
    code = counter(start="world.single(Race).laps += 1")
    ride = ModRide(tmp_path, code)
    assert (ride.edit(code + "\n# saved"), ride.race.laps) == (["mod0"], 2)


def test_an_entity_that_the_new_code_cannot_hold_is_removed(tmp_path):
    ride = ModRide(tmp_path, counter(step="world.spawn(Note(), Prop(100))")).run(0.05)
    ride.edit(counter().replace("class Note", "class Renamed"))
    assert (ride.world.query(Prop), ride.mods.failures) == ([], [])


@pytest.mark.parametrize("broken", ["def (", counter(step="1 / 0"), counter(start="1 / 0")])
def test_a_bad_save_loses_nothing_and_the_next_one_mends_it(tmp_path, broken):
    ride = ModRide(tmp_path, counter()).run(0.1)
    ride.edit(broken)
    assert ride.run(0.1).failure.name == "mod0"
    assert ride.edit(counter()) == ["mod0"]
    assert (ride.run(0.1).mods.failures, [each.count for each in ride.own("Counter")]) == ([], [24])


@pytest.mark.parametrize("broken", ["def (", counter(start="world.spawn(Counter()); 1 / 0")])
def test_a_mod_that_never_started_starts_when_it_is_mended(tmp_path, broken):
    ride = ModRide(tmp_path, broken).run(0.1)
    ride.edit(counter())
    assert [each.count for each in ride.run(0.1).own("Counter")] == [12]


def test_a_file_that_is_briefly_away_is_no_failure(tmp_path):
    ride = ModRide(tmp_path, counter())
    ride.paths[0].unlink()
    assert ride.mods.reload_changed(ride.world) == ride.run(0.1).mods.failures == []


def test_a_folders_data_and_other_files_reload_too(tmp_path):
    figures, helper = tmp_path / "pack/heavy.toml", tmp_path / "pack/helper.py"
    save(figures, "format = 1\nmass_kg = 300")
    save(helper, "NAME = 'a'")
    code = """
        from .helper import NAME
        def register(app):
            app.add_bike("pack-bike", "heavy.toml")
            app.add_panel(NAME, lambda world, panel: None)
    """
    save(tmp_path / "pack/mod.py", code)
    ride = ModRide(tmp_path, mods=(str(tmp_path / "pack"),), bike_name="pack-bike")
    assert (ride[Body].mass_kg, ride.race.sets_records) == (300, False)
    save(figures, "format = 1\nmass_kg = 400\n[suspension]\nforgive_s = 0.5")
    save(helper, "NAME = 'b'")
    assert ride.mods.reload_changed(ride.world) == ["pack"]
    assert (ride[Body].mass_kg, ride[Bike].spec.suspension.forgive_ticks) == (400, 60)
    assert [title for title, _ in ride.schedule.panels] == ["b"]
