"""A road dropped on the window during an online game is added to the player's tracks, and not raced."""

from functools import partial
from pathlib import Path

from game.desktop.stack import ScreenStack
from game.saves.store import Store
from game.screens.dialog import Dialog
from game.screens.loading import Loading
from game.tracks.adopting import adopt
from game.tracks.user_tracks import SUFFIXES


def add_dropped_road(stack: ScreenStack, store: Store, path: Path, is_busy: bool) -> None:
    def tell(adopted: tuple[Path, list[str]]) -> Dialog:
        kept, changes = adopted
        store.set(track=str(kept))
        return Dialog(stack, "ROAD ADDED", " ".join([f"{path.name} is now among your tracks.", *changes]))

    if path.suffix.lower() not in SUFFIXES:
        stack.notices.mention(f"{path.name} must wait until you have left the game.")
    elif is_busy:
        stack.notices.mention(f"{path.name} must wait until you are in the lobby. Drop it again then.")
    else:
        stack.push(Loading(stack, "YOUR ROAD", partial(adopt, path), tell))
