"""From what a mod registered to what the schedule, the renderer and the inspector call."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from components.art import Art, Sketch
from components.command import Command
from components.controls import Player
from components.race import Progress
from components.rival import Intent, Orders, Rival
from game.base.errors import did_you_mean
from game.mods.additions import Addition, Brain
from game.mods.failures import ModError, Place, place_of
from game.mods.guard import settle_all
from game.mods.judging import JUDGE_EVERY_TICKS, judge
from game.mods.mod import Mod
from game.mods.mod_world import ModWorld
from game.mods.panel import Panel
from game.mods.pen import Pen
from systems.schedule import Entry, Phase
from systems.world import World

THINK_EVERY_TICKS = 4

Call = Callable[..., None]  # `Mod.call`, with whatever must happen around it


def entries_of(mod: Mod, call: Call) -> list[Entry]:
    entries: list[Entry] = []

    def add(label: str, system: Callable[..., object], place: Place | None, addition: Addition) -> None:
        def run(world: World, dt: float) -> None:
            call(world, place, system, dt)

        name = f"{mod.name}.{label}"
        if twins := sum(entry.name.partition(" #")[0] == name for entry in entries):
            name += f" #{twins + 1}"
        entry = Entry(name, run, addition.phase, addition.every, owner=mod.name, replaces=addition.replaces)
        entries.append(entry)

    for each in mod.added.systems:
        if each.system is None:
            add(f"no {each.replaces}", lambda world, dt: None, None, each)
        else:
            add(_label(each.system), each.system, place_of(each.system) or each.place, each)
    for brain in mod.added.brains:
        thinking = Addition(None, Phase.AI, THINK_EVERY_TICKS, None, (mod.path, None))
        add(_label(brain), partial(_think, brain), place_of(brain), thinking)
    if mod.mode is not None and mod.mode in mod.added.modes:
        judging = partial(judge, mod.added.modes[mod.mode], call)
        entries.append(Entry(f"{mod.name}.judge", judging, Phase.RECOVERY, JUDGE_EVERY_TICKS, owner=mod.name))
    return entries


def _label(function: object) -> str:
    function = getattr(function, "func", function)  # a partial's
    return str(getattr(function, "__name__", type(function).__name__))


def _think(brain: Brain, world: ModWorld, dt: float) -> None:
    real = world.real
    for entity, _, progress in real.query(Rival, Progress):
        if not progress.active or real.find(entity, Player) is not None:
            continue
        decision = brain(world, entity)
        if decision is None:
            continue
        if type(decision) not in (Intent, Command):
            raise ModError(f"a brain returns an Intent, a Command or None, not {decision!r:.60}")
        decision, until_tick = replace(decision), real.tick + THINK_EVERY_TICKS
        settle_all(decision)
        if (orders := real.find(entity, Orders)) is None:
            real.add(entity, Orders(decision, until_tick))
        else:
            orders.decision, orders.until_tick = decision, until_tick


def painters_of(mod: Mod, call: Call, world: World) -> list[Callable[[Sketch], None]]:
    def paint(painter: Callable[[World, Pen], object], sketch: Sketch) -> None:
        marks, lines = len(sketch.marks), len(sketch.lines)
        call(world, place_of(painter), painter, Pen(sketch, world.single(Art).usual_keys))
        if mod.failure is not None:
            del sketch.marks[marks:], sketch.lines[lines:]

    return [partial(paint, painter) for painter in mod.added.painters]


def panels_of(mod: Mod, call: Call) -> list[tuple[str, Callable[[World], None]]]:
    def show(fill: Callable[[World, Panel], object], world: World) -> None:
        from slimgui import imgui  # only the inspector needs it

        call(world, place_of(fill), fill, Panel(imgui if imgui.get_current_context() else None))

    return [(title, partial(show, fill)) for title, fill in mod.added.panels]


def check_replacements(mod: Mod, built_in: list[Entry]) -> None:
    """A phase with none of the game's systems is not checked: in `sim`, the frame's phases have none."""
    for addition in mod.added.systems:
        names = [entry.short_name for entry in built_in if entry.phase is addition.phase]
        if addition.replaces is not None and names and addition.replaces not in names:
            elsewhere = [entry.phase.name for entry in built_in if entry.short_name == addition.replaces]
            hint = f"It is in {elsewhere[0]}." if elsewhere else did_you_mean(addition.replaces, names)
            fault = ModError(f"{addition.phase.name} has no system called {addition.replaces!r}. {hint}")
            mod.fail(fault, addition.place)
