"""`rampage replay FILE`, in a window."""

from pathlib import Path

from game.base.errors import UserError
from game.desktop.window import open_window
from game.inspector.incident_file import read_incident
from game.modes.quick import QuickRace
from game.race.assembly import RaceSetup
from game.replay.file import read_replay
from game.screens.race.riding import RaceScreen
from game.screens.replays.viewer import ReplayViewer
from game.tracks.catalogue import load_track


def watch(path: Path) -> None:
    replay = read_replay(path)
    with open_window(None, {}) as window:
        window.shell.push(ReplayViewer(window.shell, replay, path))
        window.run()


def inspect_incident(path: Path) -> None:
    """Alone on its track, stopped where its recording begins."""
    incident = read_incident(path)
    name = incident.track.removesuffix("-reverse")
    try:
        track = load_track(name, reverse=name != incident.track)
    except UserError as error:
        raise UserError(f"{path}: its track is not among the game's or yours: {error}") from None
    with open_window(None, {}) as window:
        shell, event = window.shell, QuickRace(window.shell, name)
        event.keeps_checkpoints = False
        race = RaceScreen(shell, event, RaceSetup(track, riders=1, players=1, player_names=(incident.rider,)))
        shell.push(race)
        inspector = race.tools.open_inspector()
        inspector.open_incident(path)
        if incident.revision == track.revision:
            inspector.incidents.ride_from(incident.samples[0])
        window.run()
