"""The one way to ride a bike, shared by people, rivals and bots."""

from components.roles import Role, component

PEDAL_STEPS, STEER_STEPS = 240, 120  # each fits a byte, and halves and tenths are exact


@component(Role.STATE)
class Command:
    """Held states. The simulation finds the presses."""

    throttle: float = 0.0  # 0 to 1
    brake: float = 0.0  # 0 to 1
    steer: float = 0.0  # -1 left to 1 right
    rear_brake: bool = False
    boost: bool = False
    kick_left: bool = False
    kick_right: bool = False
    reset: bool = False
    swing: bool = False
    guard: bool = False
    actions: tuple[str, ...] = ()  # the names of those that mods have added


@component(Role.STATE)
class HeldActions:
    """The mods' actions that were held in the last tick."""

    names: tuple[str, ...] = ()
