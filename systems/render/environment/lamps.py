"""Light that never moves: pools of lamplight, and the dark under roofs. It is baked into vertices."""

import numpy as np

from components.theme import Theme
from components.track import Floats, Track
from systems.arrays import smoothstep
from systems.render.models.catalogue import tints_of
from systems.render.models.spans import ceiling_rows
from systems.render.pipeline.culling import Surroundings

CEILING_LAMP = (1.0, 0.62, 0.28), 1.5, 13.0, 0.9  # colour, strength, reach, halo
UNDER_ROOF = {False: 0.55, True: 0.25}  # the share of the sky's light that gets in, by whether it is a tunnel
MOUTH_M = 14.0
LAMPS_WITHIN_M = 420.0
STRIP_M = 64.0  # points are sorted into strips this wide, to find those near a lamp
STRIP_KEY = 2.0**28  # between strips' sort keys: more metres than any road runs north or south


class Lamps:
    """Each row of `places`, `colours` and the rest is one lamp."""

    def __init__(self, track: Track, theme: Theme) -> None:
        self._ribbon = track.ribbon
        self._roofed = [each for each in track.landmarks if each.kind.roof_m]
        rows = [np.empty((0, 10))]
        for patch in track.patches:
            kind = theme.scatter[patch.kind]
            if (lamp := kind.lamp) is not None and theme.light.lamplight:
                scale, turn = patch.instances[:, 3:5].T
                (x, y, z), cos, sin = lamp.at_m, np.cos(turn), np.sin(turn)
                arm = np.column_stack([x * cos + z * sin, y + 0 * turn, z * cos - x * sin]) * scale[:, None]
                figures = np.broadcast_to((lamp.strength, lamp.reach_m, lamp.halo_m), arm.shape)
                tints = tints_of(kind, patch.instances) * theme.light.lamplight
                rows.append(np.column_stack([patch.instances[:, :3] + arm, tints, figures, arm[:, 1]]))
        colour, *figures_of_one = CEILING_LAMP
        for landmark in self._roofed:
            for x, y, z in track.ribbon.centre[ceiling_rows(track.ribbon, landmark)].tolist():
                height_m = landmark.kind.roof_m - 0.3
                rows.append(np.array([[x, y + height_m, z, *colour, *figures_of_one, height_m]]))
        table = np.concatenate(rows)
        self.places, self.colours = table[:, :3], table[:, 3:6]
        self.strengths, self.reaches_m, self.halos_m, self.heights_m = table[:, 6:].T

        self.surroundings = Surroundings(self.places, self.heights_m, LAMPS_WITHIN_M)

    def bake(self, points: Floats) -> Floats:
        """For each point, the lamplight on it, and how open its sky is."""
        baked = np.zeros((len(points), 4))
        baked[:, 3] = 1.0
        if not len(self.places):
            return baked
        # Sorted by strip from west to east, and within each strip from north to south.
        keys = np.floor(points[:, 0] / STRIP_M) * STRIP_KEY + points[:, 2]
        order = keys.argsort()
        keys = keys[order]

        def near(x: float, z: float, reach_m: float) -> np.ndarray:
            strips = np.arange((x - reach_m) // STRIP_M, (x + reach_m) // STRIP_M + 1) * STRIP_KEY
            spans = keys.searchsorted(strips[:, None] + (z - reach_m, z + reach_m)).tolist()
            found = np.concatenate([order[first:end] for first, end in spans])
            return np.asarray(found[np.abs(points[found, 0] - x) < reach_m])

        lights = self.colours * self.strengths[:, None]
        for place, light, reach_m in zip(self.places, lights, self.reaches_m, strict=True):
            lit = near(place[0], place[2], reach_m)
            share = 1.0 - np.square((points[lit] - place) / reach_m).sum(axis=1)
            baked[lit, :3] += np.outer(share.clip(min=0.0) ** 3, light * 2.0)
        for landmark in self._roofed:
            ribbon, rows, kind = self._ribbon, landmark.rows, landmark.kind
            steps = np.arange(len(ribbon.centre[rows]))
            inward_m = np.minimum(steps, steps[::-1]) * ribbon.step_m
            openness = 1.0 - (1.0 - UNDER_ROOF[not kind.mound_m]) * smoothstep(0.0, MOUTH_M, inward_m)
            for row, share in enumerate(openness, start=rows.start):
                middle = ribbon.centre[row]
                around = near(middle[0], middle[2], ribbon.verge[row].max() + 2.5)
                offsets = points[around] - middle
                is_abreast = np.abs(offsets[:, ::2] @ ribbon.ahead[row]) < ribbon.step_m
                under = around[is_abreast & (offsets[:, 1] < kind.roof_m + 0.5)]
                baked[under, 3] = np.minimum(baked[under, 3], share)
        return baked
