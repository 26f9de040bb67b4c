"""The actions that can be bound, the game's and the mods': their titles and their controls."""

from components.controls import MOD_PREFIX, Action, Bindings, ModAction
from game.saves.settings import HALVES
from game.saves.store import Store
from systems.input.devices import Devices

ACTIONS: dict[str, str] = {
    Action.THROTTLE: "THROTTLE",
    Action.BRAKE: "BRAKE",
    Action.LEFT: "STEER LEFT",
    Action.RIGHT: "STEER RIGHT",
    Action.KICK_LEFT: "KICK LEFT",
    Action.KICK_RIGHT: "KICK RIGHT",
    Action.SWING: "SWING",
    Action.GUARD: "GUARD",
    Action.BOOST: "BOOST",
    Action.REAR_BRAKE: "REAR BRAKE",
    Action.CAMERA: "CAMERA",
    Action.LOOK_BACK: "LOOK BACK",
    Action.RESET: "RESET",
    Action.RESTART: "RESTART TRIAL",
    Action.PAUSE: "PAUSE",
    Action.INSPECTOR: "INSPECTOR",
    Action.FULLSCREEN: "FULLSCREEN",
}


def offer_actions(devices: Devices, store: Store, actions: dict[str, ModAction]) -> None:
    """Bind these mods' actions, in place of those that were bound before."""
    if actions != devices.mod_actions:
        devices.mod_actions, devices.bindings = actions, store.settings.bindings_with(actions)


def mod_titles(devices: Devices) -> dict[str, str]:
    return {MOD_PREFIX + name: action.label.upper() for name, action in devices.mod_actions.items()}


def tables_of(bindings: Bindings) -> dict[str, dict[str, tuple[str, ...]]]:
    """Each table of bindings, by the name of the setting that keeps it."""
    halves = dict(zip(HALVES, bindings.keyboard_halves, strict=True))
    return {"keys": bindings.riding.keys, "buttons": bindings.riding.buttons, **halves}
