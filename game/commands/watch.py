"""`rampage replay FILE`, in a window."""

from pathlib import Path

from game.base.errors import UserError
from game.inspector.incident_file import read_incident
from game.modes.quick import QuickRace
from game.race.setup import RaceSetup
from game.replay.file import read_replay
from game.screens.loader import RaceEntry
from game.screens.routes import open_game
from game.tracks.catalogue import load_track


def watch(path: Path) -> None:
    replay = read_replay(path)
    with open_game() as game:
        game.stack.push(game.viewer(replay, path))
        game.run()


def inspect_incident(path: Path) -> None:
    """Alone on its track, stopped where its recording begins."""
    incident = read_incident(path)
    name = incident.track.removesuffix("-reverse")
    try:
        track = load_track(name, reverse=name != incident.track)
    except UserError as error:
        raise UserError(f"{path}: its track is not among the game's or yours: {error}") from None
    setup = RaceSetup(track, riders=1, players=1, player_names=(incident.rider,), weather=incident.weather)
    with open_game() as game:
        game.stack.push(race := game.race_screen(RaceEntry(QuickRace(), setup, name)))
        inspector = race.inspecting.open()
        inspector.open_incident(path)
        if incident.revision == track.revision:
            inspector.incidents.ride_from(incident.samples[0])
        game.run()
