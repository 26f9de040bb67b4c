"""The models that themes and tracks can name."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial

import numpy as np

from components.theme import Scatter, Theme
from components.track import Floats, Track
from systems.render.models import buildings, districts, furniture, plants, plots, rocks, spans
from systems.render.models.cliffs import Growth
from systems.render.models.mesh import Mesh, Paint, linear, repeat
from systems.render.models.palette import LAMPLIGHT
from systems.render.models.signs import Lettering, written

SCENERY: dict[str, Callable[[bool], Mesh]] = {
    model.__name__: model
    for model in (
        *(plants.pine, plants.fir, plants.broadleaf, plants.stone_pine, plants.cypress),
        *(plants.bush, plants.grass, plants.cactus, rocks.rock, rocks.butte, rocks.spires),
        *(rocks.hoodoo, rocks.stack),
        *(buildings.tower, buildings.stepped_tower, buildings.slim_tower),
        *(buildings.shop, buildings.arcade, buildings.offices, buildings.cottage),
        *(districts.teahouse, districts.tenements, districts.headquarters, districts.wedge_tower),
        *(districts.warehouse, districts.containers, districts.dock_crane, districts.blossom),
        *(furniture.street_lamp, furniture.pole, furniture.marker, furniture.snow_pole),
        *(furniture.chevron_left, furniture.chevron_right),
    )
}
SHRUBS, TREES = ("bush",), ("pine", "fir", "broadleaf", "stone_pine", "cypress", "cactus")
PLOTS: dict[str, Callable[[plots.Words], Mesh]] = {
    model.__name__: model
    for model in (
        *(plots.balloon, plots.billboard, plots.chapel, plots.crane, plots.fuel_stop, plots.grandstand),
        *(plots.lighthouse, plots.lodge, plots.lookout, plots.mast, plots.ruin, plots.turbine),
        *(plots.water_tower, plots.wheel, plots.needle, plots.pagoda, plots.town_hall),
    )
}
SPANS: dict[str, Callable[[spans.Stretch], Mesh]] = {
    "canyon": spans.cliffs,
    "road_tunnel": partial(spans.tunnel, left=LAMPLIGHT, right=LAMPLIGHT),
    "rock_cut": spans.cliffs,
    **{
        model.__name__: model
        for model in (spans.arch, spans.banner, spans.gallery, spans.garages, spans.tunnel, spans.village)
    },
}


def tints_of(kind: Scatter, instances: Floats) -> Floats:
    """Each instance's colour, somewhere along its scatter's list."""
    stops = np.linspace(0.0, 1.0, len(kind.colours))
    return np.column_stack([np.interp(instances[:, 5], stops, channel) for channel in linear(kind.colours).T])


def _growth(theme: Theme) -> Growth:
    """The theme's own bushes, and its first kind of tree."""

    def coloured(kind: Scatter) -> list[Mesh]:
        mesh = SCENERY[kind.models[0]](kind.models[0] in SHRUBS).without_slivers()
        is_leaf = mesh.extras[:, :1] == Paint.MAIN
        return [
            replace(mesh, colours=mesh.colours * np.where(is_leaf, tint, 1.0))
            for tint in linear(kind.colours[:2])
        ]

    shrubs, trees = (
        next((coloured(kind) for kind in theme.scatter if kind.models[0] in names), [])
        for names in (SHRUBS, TREES)
    )
    return Growth(shrubs, trees)


def landmark_meshes(track: Track, theme: Theme, lettering: Lettering) -> Iterator[Mesh]:
    """A long road repeats its plots, so each is modelled once."""

    def words(text: str, mirror: int, height_m: float, most_width_m: float) -> Mesh:
        """Mirrored beforehand where the model will be, so that they read the right way round."""
        return written(lettering, text, height_m, most_width_m).scaled(mirror, 1, 1)

    @cache
    def plot(model: str, text: str, side: int) -> Mesh:
        return PLOTS[model](partial(words, text, side)).scaled(side, 1, 1).holding_snow()

    growth = _growth(theme)
    for each in track.landmarks:
        if each.kind.layout == "plot":
            mesh = plot(each.model, each.text, each.side)
            yield repeat(mesh, np.array([each.place]), track.ribbon.ahead[[each.rows.start]])
        elif each.kind.layout != "lake":
            stretch = spans.Stretch(track.ribbon, each, theme.land, partial(words, each.text, 1), growth)
            yield SPANS[each.model](stretch).holding_snow()
