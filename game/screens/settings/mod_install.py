"""Installing a mod whose zip file is dropped on the window."""

from pathlib import Path

from game.base.errors import UserError
from game.base.words import printable
from game.desktop.stack import ScreenStack
from game.mods.sharing import install, place_for
from game.saves.store import Store
from game.screens.dialog import Dialog, confirm
from game.screens.settings.mods import WARNING


def install_dropped_mod(stack: ScreenStack, store: Store, dropped: Path) -> None:
    """It is installed switched off, even if an earlier version was on. None of its code is run."""

    def keep() -> None:
        try:
            install(dropped, place)
        except UserError as error:
            stack.push(Dialog(stack, "THAT WILL NOT INSTALL", str(error)))
            return
        store.set(
            mods=tuple(each for each in store.settings.mods if each.casefold() != manifest.name.casefold())
        )
        about = printable(f"{manifest.name} {manifest.version}: {manifest.description[:200]}").strip(": ")
        stack.push(
            Dialog(stack, "INSTALLED, AND SWITCHED OFF", f"{about}\n{WARNING} You can do that under MODS.")
        )

    try:
        manifest, place = place_for(dropped)
    except UserError as error:
        stack.push(Dialog(stack, "THAT WILL NOT INSTALL", str(error)))
        return
    if place.exists() and not place.samefile(dropped):
        confirm(
            stack,
            "REPLACE THIS MOD?",
            f"You have a mod called {manifest.name} already.",
            ("REPLACE IT", keep),
            "KEEP MINE",
        )
    else:
        keep()
