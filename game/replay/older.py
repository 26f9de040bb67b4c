"""What older replays call things, and what they lack."""

from components.combat import Falls, Guard, Stagger, Weapon
from components.weather import Conditions
from game.replay.records import FRAME_TICKS, Sealed, seal

Steps = dict[str, list[tuple[int, Sealed]]]

RENAMED_STEPS = {"Kick.phase": "Strike.phase", "Kick.side": "Strike.side"}
# By a component that they go with. Their defaults are what was true then.
NEWER_PARTS = {"Strike": (Guard, Weapon, Stagger, Falls), "Race": (Conditions,)}


def as_of_today(steps: Steps) -> Steps:
    """A kick's phases were kept without their ticks, by which today's riders are posed."""
    today = {RENAMED_STEPS.get(name, name): each for name, each in steps.items()}
    if "Kick.phase" in steps:
        today["Strike.phase_tick"] = [(frame, seal(frame * FRAME_TICKS)) for frame, _ in steps["Kick.phase"]]
    return today
