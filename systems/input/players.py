"""Who rides with what, when several people share the screen."""

from dataclasses import dataclass

from components.controls import Bindings, Layout

KEYBOARD = -1  # any other device is a pad's instance id


@dataclass(slots=True, eq=False)
class LocalPlayer:
    device: int | None  # None while its pad is unplugged
    half: int = 0  # of the keyboard, if that has to be shared
    pad_guid: str = ""
    auto_throttle: bool = False
    brake_assist: bool = True
    closing_assist: bool = True
    camera: str = "chase"


def layout_for(player: LocalPlayer, players: list[LocalPlayer], bindings: Bindings) -> Layout[str]:
    """Alone on the keyboard, a player has their own keys."""
    is_shared = player.device == KEYBOARD and sum(each.device == KEYBOARD for each in players) > 1
    return Layout(bindings.keyboard_halves[player.half], {}) if is_shared else bindings.riding


def reseat(players: list[LocalPlayer], device: int, guid: str) -> bool:
    """Give a pad that has no rider to one who has no pad, and for choice to the one who had its like."""
    waiting = [player for player in players if player.device is None]
    if not waiting or any(player.device == device for player in players):
        return False
    player = max(waiting, key=lambda each: each.pad_guid == guid)
    player.device, player.pad_guid = device, guid
    return True
