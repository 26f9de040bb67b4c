"""The only ways in to the game's internals. When code moves, this module changes, and the samples do not.

What these functions return is in the words of the files in `expected/`.
"""

from argparse import _AppendAction, _SubParsersAction
from collections import Counter
from dataclasses import asdict
from unittest import mock

from msgspec import to_builtins

from components.art import Art, Sketch, Text
from components.specs import BikeSpec
from components.theme import Theme
from game import api
from game.base import tuning
from game.cli import main
from game.commands.arguments.flags import rampage_parser
from game.desktop.display import open_display
from game.inspector.incident_file import read_incident
from game.replay.file import read_replay
from game.replay.fingerprints import this_build
from game.replay.player import ReplayPlayer
from game.saves.checkpoint import load_checkpoint
from game.saves.ghosts import load_ghost
from game.saves.profile import record_key, with_settings
from game.saves.settings import settings_from
from game.saves.store import Store
from game.saves.writer import Writer
from game.screens.routes import Routes
from game.session.headless.medals import _recall
from game.tracks.catalogue import find_track, load_track, preview, with_plan
from tests.support import roads
from tests.support.desktop import Game, needing_gl
from tests.support.ride import Ride

# Saved data.


def profile(**new_settings):
    """With the settings as they take effect, and any complaints. New settings are saved, once it is read."""
    complaints = []
    with Writer(complaints.append) as writer:
        store = Store(writer, complaints.append)
        opened = store.profile
        if new_settings:
            store.change(with_settings(new_settings))
    settings, refused = settings_from(opened.settings)
    return to_builtins(opened) | {"settings": to_builtins(settings)}, complaints + refused


def key_of(mode, track, bike, handling):
    """What today's game looks for a record or a ghost under."""
    return record_key(mode, preview(track).revision, bike, handling)


def ghost(key):
    return to_builtins(load_ghost(key))


def checkpoint(stage):
    return to_builtins(load_checkpoint(load_track(stage)))


def incident(path):
    return to_builtins(read_incident(path))


def medal_times(path):
    return _recall(path)


def track(name):
    plan, built = with_plan(find_track(name), lambda plan: plan), load_track(name)
    return asdict(plan) | {"revision": built.revision, "length_m": built.ribbon.length_m}


def bike(name):
    return asdict(tuning.load(f"bikes/{name}", BikeSpec))


def theme(name):
    return asdict(tuning.load(f"themes/{name}", Theme))


def forget_mods_figures(monkeypatch):
    monkeypatch.setattr(tuning, "_offered", {})


# Replays.


class Playback:
    def __init__(self, path):
        self._player = ReplayPlayer(read_replay(path))
        self.world, self.seek = self._player.world, self._player.seek

    @property
    def header(self):
        return to_builtins(self._player.replay.header)

    def events(self, kinds):
        """Play it through, a frame at a time. Each event comes with the time at which it was shown."""
        player, seen = self._player, []

        def note(world, dt):
            seen.extend((player.time_s, event) for kind in kinds for event in world.events(kind))

        player.schedule.add_system(note, api.Phase.RENDER)
        while player.time_s < player.seconds:
            player.advance(1 / 30)
            player.schedule.frame(self.world, 1 / 30)
        return seen


def models(world):
    """How many parts of each kind the mods' models have."""
    made = {name: parts for _, art in world.query(Art) for name, parts in art.models.items()}
    return {name: Counter(type(part).__name__ for part in parts) for name, parts in made.items()}


def zenith(world):
    """The sky's colour, if a mod has changed it."""
    return next((list(art.theme.sky.zenith) for _, art in world.query(Art) if art.theme), None)


def code_digest():
    return this_build().code


# Races.


class Race(Ride):
    """On a long straight, with no countdown."""

    def __init__(self, *mods, **setup):
        super().__init__(roads.straight(), mods=tuple(map(str, mods)), **setup)

    @property
    def failures(self):
        return failures(self.session)

    def written(self):
        """What the mods write on the first bike's view."""
        sketch = Sketch(self.bike, 1280, 720)
        for painter in self.world.single(Art).painters:
            painter(sketch)
        return [mark.text for mark in sketch.marks if isinstance(mark, Text)]

    def fill_panels(self):
        """Returns their titles."""
        for _, fill in self.schedule.panels:
            fill(self.world)
        return [title for title, _ in self.schedule.panels]


def failures(session):
    return [str(each) for each in session.mods.failures]


# The window and the command line.


class Shown(Game):
    @property
    def view(self):
        return self.stack.screens[0].view

    def colours(self):
        """How many there are in the last frame."""
        pixels = self.window.display.gpu.context.screen.read()
        return len(set(zip(pixels[::3], pixels[1::3], pixels[2::3], strict=True)))


def need_graphics():
    with needing_gl(open_display((64, 64))):
        pass


def in_window(arguments, look):
    """Run a command that opens the window. Returns what `look(game)`, in place of its loop, returned."""
    need_graphics()
    seen, faults = [], []

    def run(routes, attended=True):
        try:
            seen.append(look(Shown(routes)))
        except Exception as error:  # which the command would log, and turn into a status
            faults.append(error)

    with mock.patch.object(Routes, "run", run):
        status = main([str(each) for each in arguments])
    if faults:
        raise faults[0]
    assert status == 0
    return seen[0]


def commands(parser=None, words=("rampage",)):
    """Each command's flags by name, and its other arguments by their place: "1" is the first."""
    found, own, place = {}, {}, 0
    for action in (parser or rampage_parser())._actions:
        if isinstance(action, _SubParsersAction):
            for word, inner in action.choices.items():
                found |= commands(inner, (*words, word))
            continue
        place += not action.option_strings
        for name in action.option_strings or [str(place)]:
            own[name] = {
                "takes_value": action.nargs != 0,
                "required": action.required,
                "repeats": isinstance(action, _AppendAction),
                "default": list(action.default) if isinstance(action.default, tuple) else action.default,
                "choices": action.choices and list(action.choices),
            }
    return {" ".join(words): own} | found


def parse(arguments):
    """Raises if they are refused."""
    rampage_parser().parse_args(arguments)
