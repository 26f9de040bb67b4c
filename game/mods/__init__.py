"""Finding, loading, running and reloading mods. Mods themselves import only `game.api`."""

from game.mods.catalogue import ModInfo, available, is_bundled
from game.mods.failures import Failure
from game.mods.modset import ModSet, load_ahead, offer_figures

__all__ = ["Failure", "ModInfo", "ModSet", "available", "is_bundled", "load_ahead", "offer_figures"]
