"""`game.api` has all that a release's reference promised. It may have more."""

import inspect
from inspect import Parameter
from operator import attrgetter

import pytest

from game import api
from tests.released import doors
from tests.released.releases import read

BY_PLACE = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD, Parameter.VAR_POSITIONAL)
ANY_NUMBER = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)

READER = """
from game import api

def register(app):
    app.add_model("box", [api.Box((1, 1, 1))])
    box = api.Prop(300.0), api.Hitbox(1.0, 1.0, 1.0), api.Look("box")
    app.on_race_start(lambda world: world.spawn(*box))

    def draw(world, pen):
        road = api.Road(world)
        given = dict(App=app, World=world, Pen=pen, Road=road, RoadPoint=road.at(100), Vec=api.Vec(1, 2, 3))
        for kind, names in {fields!r}.items():
            owner = given[kind] if kind in given else world.query(getattr(api, kind))[0][1]
            for name in names:
                getattr(owner, name)
        pen.text("read", 0, 0)

    app.on_draw(draw)
"""
WRITER = """
from game import api

def register(app):
    for model in "box", "other":
        app.add_model(model, [api.Box((1, 1, 1))])
    box = api.Prop(300.0), api.Hitbox(1.0, 1.0, 1.0), api.Look("box")
    app.on_race_start(lambda world: world.spawn(*box))

    def write(world):
        for kind, values in {writable!r}.items():
            component = world.query(getattr(api, kind))[0][1]
            for name, value in values.items():
                setattr(component, name, type(getattr(component, name))(value))

    app.on_race_start(write)
"""


@pytest.fixture
def listed(release):
    return read(release, "listings/api")


@pytest.fixture
def mod(tmp_path):
    def write(code):
        (tmp_path / "probe.py").write_text(code, "utf-8")
        return tmp_path / "probe.py"

    return write


def disabling(systems):
    calls = (
        f"    app.disable_system({name!r}, Phase.{phase})\n" for phase in systems for name in systems[phase]
    )
    return f"from game.api import Phase\ndef register(app):\n{''.join(calls)}"


def broken_calls(listed, call):
    """Why some call that fitted the listed parameters may now fail. A default of `...` was not promised."""
    old = inspect.signature(eval(f"lambda {listed}: None")).parameters.values()
    new = {name: each for name, each in inspect.signature(call).parameters.items() if name != "self"}
    placed, matched = [each for each in new.values() if each.kind in BY_PLACE], set()
    for place, was in enumerate(old):
        now = dict(enumerate(placed)).get(place) if was.kind in BY_PLACE else new.get(was.name)
        if now is None:
            yield f"{was} is gone"
            continue
        matched.add(now.name)
        if not (is_passed_alike(was, now) and keeps_default(was, now)):
            yield f"{was} is now {now}"
    for name, now in new.items():
        if name not in matched and now.default is Parameter.empty and now.kind not in ANY_NUMBER:
            yield f"{name} is new, and not optional"


def is_passed_alike(was, now):
    if was.kind in (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY):
        return now.name == was.name and now.kind in (was.kind, Parameter.POSITIONAL_OR_KEYWORD)
    return was.kind is Parameter.POSITIONAL_ONLY or now.kind is was.kind


def keeps_default(was, now):
    if was.default is ...:
        return now.default is not Parameter.empty
    return was.default in (Parameter.empty, now.default)


def test_every_name_is_still_exported(listed):
    assert set(listed["names"]) - set(api.__all__) == set()
    assert [name for name in listed["names"] if not hasattr(api, name)] == []
    assert listed["API_VERSION"] <= api.API_VERSION
    assert listed["TICK_HZ"] == api.TICK_HZ


def test_every_call_and_constructor_takes_what_it_took(listed):
    faults = [
        f"{name}: {fault}"
        for name, parameters in listed["calls"].items()
        for fault in broken_calls(parameters, attrgetter(name)(api))
    ]
    assert faults == []


def test_enums_keep_their_members_in_order(listed):
    for kind, members in listed["enums"].items():
        assert [each.name for each in getattr(api, kind) if each.name in members] == members


def test_vectors_work_as_they_did():
    across, up = api.Vec(2, 0, 0), api.Vec(0, 3, 0)
    assert (api.dot(across, up), api.length(up)) == (0, 3)
    assert api.normalize(api.cross(across, up)) == api.Vec(0, 0, 1)
    same, copy = across, api.Vec(across)
    across += up * 2
    assert (same, copy) == (api.Vec(2, 6, 0), api.Vec(2, 0, 0))


def test_a_mod_can_read_every_field(listed, mod):
    race = doors.Race(mod(READER.format(fields=listed["fields"]))).run(0.1)
    written = race.written()
    assert (race.failures, written) == ([], ["read"])


def test_a_mod_can_write_every_writable_field(listed, mod):
    race = doors.Race(mod(WRITER.format(writable=listed["writable"])))
    assert race.failures == []
    for kind, values in listed["writable"].items():
        component = race.world.query(getattr(api, kind))[0][1]
        for name, value in values.items():
            now = getattr(component, name)
            assert (list(now) if isinstance(value, list) else now) == value, f"{kind}.{name}"


@pytest.mark.parametrize("group", ["documented", "others"])
def test_a_mod_can_name_each_of_the_games_systems(release, group, mod):
    """In the window, as only there do the frame's phases have any."""
    path = mod(disabling(read(release, "listings/systems")[group]))
    arguments = ["race", "loop", "--riders", "1", "--size", "160x90", "--mod", path]
    assert doors.in_window(arguments, lambda game: doors.failures(game.play(1 / 30).race.session)) == []
