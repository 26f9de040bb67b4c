"""A broken mod is named, with its file and line, and the race goes on."""

import math
from dataclasses import fields

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from components.art import Art, Sketch
from components.body import Body
from game.modes.mod_mode import ModMode
from game.mods.guard import WRITABLE
from game.race.setup import RaceSetup
from game.session.session import Session
from tests.support import roads
from tests.support.modding import ModRide, save, system

REGISTER = "def register(app):\n    {}"


def rides_on(ride):
    ride.command(throttle=1.0).run(0.3)
    return ride.speed() > 3 and all(math.isfinite(axis) for axis in ride[Body].position)


@pytest.mark.parametrize(
    ("code", "line", "says"),
    [
        ("x = 1\ndef register(app)\n", 3, "SyntaxError: expected ':'"),
        ("x = 1\n\n1 / 0", 4, "ZeroDivisionError"),
        ("raise SystemExit(3)", 2, "tried to end the game"),
        ("from game.api import Bodie", 2, "Did you mean 'Body'?"),
        ("x = 1", None, "no `def register(app):`"),
        ("def register(): pass", None, "register takes (app)"),
        ("REQUIRES_API = 3\nfrom game.api import Future", None, "needs version 3"),
        ("REQUIRES_API: int = 3", None, "needs version 3"),
        ("class Odd(Exception):\n    __str__ = None\nraise Odd", 4, "Odd"),
        (REGISTER.format("app.add_sytem(print, Phase.AI)"), 3, "Did you mean 'add_system'?"),
        (REGISTER.format("app.add_system(lambda world: 0, Phase.AI)"), 3, "takes (world, dt)"),
        (REGISTER.format("app.add_system(None, Phase.AI)"), 3, "must be a function"),
        (REGISTER.format("app.add_system(lambda w, dt: (yield), Phase.AI)"), 3, "never run"),
        (REGISTER.format("app.add_system(print, 'drive')"), 3, "such as Phase.DRIVE"),
        (REGISTER.format("app.add_system(print, Phase.AI, every=0)"), 3, "whole number from 1"),
        (REGISTER.format("app.disable_system('drafts', Phase.DRIVE)"), 3, "Did you mean 'draft'?"),
        (REGISTER.format("app.disable_system('draft', Phase.AI)"), 3, "It is in DRIVE"),
        (REGISTER.format("app.on_race_start(lambda world: world.nothing)"), 3, "AttributeError"),
        (REGISTER.format("app.on_race_start(lambda world: app.add_brain(max))"), 3, "for use in register"),
        (REGISTER.format("app.add_model('m', [Box((1, 0, 1))])"), 3, "at least 1 mm"),
        (REGISTER.format("app.add_model('m', [Box((1, 1))])"), 3, "Box.size must be"),
        (REGISTER.format("app.add_model('m', [Ball((1, 1, 1), colour=(0, 300, 0))])"), 3, "0 to 255"),
        (REGISTER.format("app.add_bike('b', {'mas_kg': 1})"), 3, "Did you mean 'mass_kg'?"),
        (REGISTER.format("app.add_bike('b', {'mass_kg': 'big'})"), 3, "expected a number"),
        (REGISTER.format("app.add_bike('b', {'engine': {'limiter_mps': 0}})"), 3, "engine.limiter_mps must"),
        (REGISTER.format("app.add_bike('b', {'mass_kg': float('nan')})"), 3, "must be finite"),
        (REGISTER.format("app.add_bike('stock', {})"), 3, "another name"),
        (REGISTER.format("app.add_bike('b', 'gone.toml')"), 3, "gone.toml: no such file"),
        (REGISTER.format("app.add_theme('t', {'works': {'landmarks': ['chapl']}})"), 3, "'chapel'"),
        (REGISTER.format("app.use_theme('dessert')"), 3, "Did you mean 'desert'?"),
        (system("raise ValueError('two\\nlines')"), 4, "ValueError: two lines"),
        (system("import sys; sys.exit()"), 4, "tried to end the game"),
        (system("act(world, dt)"), None, "RecursionError"),
        (system("world.get(bike, Body).force.x = float('nan')"), 2, "Body.force must be finite"),
        (
            system("world.get(bike, Body).velocity *= 1e300; world.get(bike, Body).spin.x = 1e300"),
            2,
            "finite",
        ),
        (system("world.get(bike, Body).force = (0, 1, 0)"), 2, "Body.force must be a Vec"),
        (system("world.get(bike, Body).position.y = float('inf'); 1 / 0"), 2, "Body.position must be finite"),
        (system("world.get(bike, Progress).next_gate = 999"), 2, "Progress.next_gate is the game's"),
        (system("world.single(Standings).order.clear()"), 2, "Standings.order is the game's"),
        (system("world.spawn({'a': 1})"), 4, "must be a @dataclass, and dict is not"),
        (system("world.spawn(Prop)"), 4, "write Prop() rather than Prop"),
        (system("world.spawn(Prop(float('nan')))"), 4, "Prop.distance_m must be finite"),
        (system("world.spawn(Hitbox(1, 1, 1))"), 4, "needs a Prop"),
        (system("world.spawn(Prop(1), Look('car'))"), 4, "no model called 'car'"),
        (system("world.spawn(Rider('Me', 0, 0))"), 4, "cannot have a Rider"),
        (system("world.despawn(bike)"), 4, "remove_rider()"),
        (system("world.remove(bike, Body)"), 4, "the game needs its Body"),
        (system("world.add(9999, Prop(1))"), 4, "no entity 9999"),
        (system("world.get(bike, Prop)"), 4, "has no Prop"),
        (system("world.query('Body')"), 4, "by its class"),
        (system("world.send(Bumped(bike, 9999))"), 4, "entity 9999 has no Rider"),
        (system("give_bike(world, bike, 'stok')"), 4, "Did you mean 'stock'?"),
    ],
)
def test_a_fault_is_placed_and_explained(tmp_path, code, line, says):
    ride = ModRide(tmp_path, code, system("world.get(bike, Rider).name = 'Ran'", "RECOVERY"))
    assert rides_on(ride)
    failure = ride.failure
    assert (failure.name, failure.file) == ("mod0", ride.paths[0])
    assert failure.line in ((3, 4) if says == "RecursionError" else (line,))  # the stack ends on either
    assert says in str(failure)
    assert "\n" not in str(failure)
    assert ride.own("Rider")[0].name == "Ran"
    assert not any(entry.owner == "mod0" for entry in ride.schedule.tick_systems)


@pytest.mark.parametrize("later_mods", [(), ("def register(app): pass",)], ids=["alone", "with another"])
def test_a_body_that_was_kept_from_an_earlier_call_is_still_watched(tmp_path, later_mods):
    code = """
        kept = []
        def act(world, dt):
            kept[0].force.x = float("nan")
        def register(app):
            app.on_race_start(lambda world: kept.append(world.query(Body)[0][1]))
            app.add_system(act, Phase.DRIVE)
    """
    ride = ModRide(tmp_path, code, *later_mods)
    assert rides_on(ride)
    assert ride.failure.name == "mod0" and "Body.force" in ride.failure.message


def test_a_kept_body_is_still_watched_after_a_later_mod_is_reloaded(tmp_path):
    code = """
        kept = []
        def act(world, dt):
            if world.tick > 20:
                kept[0].force.x = float("nan")
        def register(app):
            app.on_race_start(lambda world: kept or kept.append(world.query(Body)[0][1]))
            app.add_system(act, Phase.DRIVE)
    """
    ride = ModRide(tmp_path, code, "def register(app): pass").run(0.1)
    save(ride.paths[1], "def register(app): return")
    assert ride.mods.reload_changed(ride.world) == ["mod1"]
    assert rides_on(ride) and "Body.force" in ride.failure.message


ON_RIDERS = [kind for kind in WRITABLE if kind.__name__ not in ("Intent", "Prop", "Hitbox", "Look")]
FIELDS = [(kind.__name__, each.name) for kind in ON_RIDERS for each in fields(kind)]
WRITTEN = [(kind.__name__, name) for kind in ON_RIDERS for name in WRITABLE[kind]]
VALUES = ["None", "'x'", "0", "-1", "1e9", "-1e9", "1e300", "float('nan')", "[]", "True", "Vec(900, 0, 0)"]
VALUES += ["Vec(0)", "Vec(float('inf'))", "__import__('numpy').float64(0.5)", "__import__('numpy').ones(3)"]


@settings(max_examples=120)
@given(
    st.sampled_from(FIELDS) | st.sampled_from(WRITTEN),
    st.sampled_from(VALUES),
    st.sampled_from(["AI", "SUSPENSION", "DRIVE", "MOTION"]),
)
def test_nothing_written_to_any_field_takes_the_race_down(tmp_path, field, value, phase):
    code = system(f"for _, part in world.query({field[0]}): part.{field[1]} = {value}", phase)
    ride = ModRide(tmp_path, code, rivals=1).put(100, kmh=100).command(throttle=1.0, steer=0.5).run(0.12)
    assert math.isfinite(ride.speed())
    assert all(f"{field[0]}.{field[1]}" in failure.message for failure in ride.mods.failures)


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("app.add_panel('P', lambda world, panel: panel.slider('x', None, 0, 1))", "must be a number"),
        ("app.add_panel('P', lambda world, panel: exit())", "tried to end the game"),
        ("app.on_draw(lambda world, pen: [pen.text('a', 1, 1), pen.box(0, 0, 9, 9, 'red')])", "a colour is"),
        ("app.on_draw(lambda world, pen: pen.line((0, 0, 0), Vec(1)))", "start must be a Vec"),
        ("app.on_draw(lambda world, pen: [pen.disc(1, 1, 1) for _ in range(9999)])", "limit of 1000"),
        ("app.add_brain(lambda world, bike: 'left')", "returns an Intent"),
        ("app.add_brain(lambda world, bike: Intent(float('nan')))", "Intent.lane_m must be finite"),
    ],
)
def test_painters_panels_and_brains_fail_alone(tmp_path, line, says):
    ride, sketch = ModRide(tmp_path, REGISTER.format(line), rivals=1), Sketch(0, 1280, 720)
    for paint in ride.world.single(Art).painters:
        paint(sketch)
    for _, fill in ride.schedule.panels:
        fill(ride.world)
    assert rides_on(ride)
    assert ride.failure.line == 3
    assert says in ride.failure.message
    assert not (sketch.marks or ride.schedule.panels or ride.world.single(Art).painters)


def test_a_fault_in_a_folders_other_file_is_placed_there(tmp_path):
    save(tmp_path / "pack/helper.py", "def act(world, dt):\n    1 / 0")
    save(
        tmp_path / "pack/mod.py",
        "from . import helper\n" + REGISTER.format("app.add_system(helper.act, Phase.AI)"),
    )
    for named in "pack", "pack/mod.py":
        failure = ModRide(tmp_path, mods=(str(tmp_path / named),)).run(0.1).failure
        assert (failure.name, failure.file.name, failure.line) == ("pack", "helper.py", 3)


def test_a_mod_that_has_gone_or_has_a_twin_is_a_failure_too(tmp_path):
    twin = save(tmp_path / "other/mod0.py", system("pass"))
    ride = ModRide(tmp_path, system("pass"), mods=("vanished", twin, str(tmp_path / "mod0.py")))
    assert [failure.name for failure in ride.mods.failures] == ["vanished", "mod0"]
    assert "same name" in ride.mods.failures[1].message
    assert sum(entry.owner == "mod0" for entry in ride.schedule.tick_systems) == 1


def test_control_c_still_stops_the_game(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        ModRide(tmp_path, system("raise KeyboardInterrupt")).tick()


@pytest.mark.parametrize(("mode", "is_over"), [(ModMode("derby", "Derby"), True), (None, False)])
def test_a_mode_ends_when_its_mod_fails_but_another_race_goes_on(tmp_path, mode, is_over):
    code = """
        def register(app):
            app.add_mode("derby", "Derby", is_over=lambda world: False)
            app.add_system(lambda world, dt: 1 / (world.tick < 10), Phase.DRIVE)
    """
    setup = RaceSetup(roads.straight(), riders=2, players=1, mods=(save(tmp_path / "derby.py", code),))
    session = Session(setup, mode)
    while session.world.time < 8.0:
        session.advance(1 / 30)
    assert (len(session.mods.failures), session.is_over) == (1, is_over)
