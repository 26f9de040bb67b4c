"""The 3D view: each camera draws the passes in turn."""

import math
from dataclasses import replace
from functools import partial

import numpy as np
from pyglm import glm

from components.art import Art
from components.bike import Bike
from components.body import Body
from components.effects import EffectRules
from components.rival import Route
from components.rules import Rules
from components.theme import Theme
from components.track import Floats, Patch, RoadPosition, Track
from components.view import Camera, FrameBudget, Pose, Quality, ViewRules
from components.weather import Conditions, WeatherLooks
from systems.camera.follow import drawn_pose
from systems.maths import ramp
from systems.render.effects import glows, marks, signs
from systems.render.effects.flashes import FlashPass
from systems.render.effects.particles import ParticlePass, SpeedLines
from systems.render.effects.rain import RainPass
from systems.render.effects.sprites import Sprites
from systems.render.environment.backdrop import Backdrop
from systems.render.environment.distance import CLEAR_AIR, HORIZON_M
from systems.render.environment.landscape import Landscape
from systems.render.environment.landscape_meshes import LandscapeMeshes, landscape_arrays
from systems.render.environment.scenery import Scenery
from systems.render.environment.weather import dressed
from systems.render.models.keeping import Keep
from systems.render.models.mesh import linear
from systems.render.models.signs import Lettering
from systems.render.pipeline.culling import PaddedView
from systems.render.pipeline.frame import NO_HEADLIGHT, FrameBlock, Lighting
from systems.render.pipeline.gl import Gpu, Shaders
from systems.render.pipeline.lens import Frustum, Lens
from systems.render.pipeline.shadows import ShadowMap
from systems.render.pipeline.target import Target
from systems.render.props import Props
from systems.render.riders.bikes import Bikes
from systems.render.sketches import draw_lines
from systems.world import World

BIKE_SHADOWS_M = 100.0  # cascades with a longer reach are too coarse to show one
ROOFED_TO_OPEN = (0.6, 1.0)  # shares of the sky's light
HEADLAMP_M, BEAM_TURN_PER_LEAN = glm.dvec3(0.0, 0.3, -1.1), 0.25


class Scene:
    """The GL objects for one track in one weather. They outlive a restart, and hold nothing of the race."""

    def __init__(
        self,
        gpu: Gpu,
        target: Target,
        world: World,
        meshes: LandscapeMeshes,
        quality: Quality,
        lettering: Lettering,
        keep: Keep,
    ) -> None:
        self._gpu, self._target, self._quality, self._lettering = gpu, target, quality, lettering
        track, theme, shaders = meshes.track, meshes.theme, Shaders(gpu, quality)
        self.track, self.conditions = track, replace(world.single(Conditions))
        self._shaders, self._own_theme, self._lamps = shaders, theme, meshes.lamps
        self._clouds, self._keep = meshes.clouds, keep
        self._mods_theme: Theme | None = None
        self._landscape = Landscape(shaders, meshes)
        self._light(track, theme)
        baked = self._lamps.bake(track.ribbon.centre)
        self._open_sky = baked[:, 3]
        self._bikes = Bikes(shaders, world.single(ViewRules), baked, lettering, keep)
        self._props = Props(shaders, track, baked)
        self._scenery = Scenery(shaders, theme.scatter, [patch for _, patch in world.query(Patch)])
        self._sprites, self._speed_lines = Sprites(shaders), SpeedLines(shaders)
        self._flashes, self._frame = FlashPass(shaders), FrameBlock(gpu)

    def _follow_mods(self, world: World) -> None:
        """A mod may change the light and the colours, and change them again whenever it is saved."""
        wanted = next((art.theme for _, art in world.query(Art) if art.theme), None)
        if wanted is self._mods_theme:
            return
        self._mods_theme = wanted
        theme = dressed(wanted, self.conditions, world.single(WeatherLooks)) if wanted else self._own_theme
        if (theme.land, theme.sky.rain) != (self._theme.land, self._theme.sky.rain):
            arrays = landscape_arrays(
                self.track, theme, line_of(world), world.single(Rules).race, self._lettering
            )
            self._landscape = Landscape(self._shaders, LandscapeMeshes(self.track, theme, arrays))
        if theme != self._theme:
            self._light(self.track, theme)

    def _light(self, track: Track, theme: Theme) -> None:
        self._theme, self._backdrop = theme, Backdrop(self._shaders, track, theme, self._clouds, self._keep)
        self._sun, self._lighting = _towards_sun(theme), _lighting(track, theme, self._quality)
        self._particles = ParticlePass(self._shaders, theme)
        self._rain = RainPass(self._shaders) if theme.sky.rain else None
        self._views: list[tuple[PaddedView, ShadowMap]] = []  # for each camera

    def draw(self, world: World) -> None:
        self._follow_mods(world)
        cameras = world.query(Camera)
        for view, (entity, camera) in enumerate(cameras):
            self._draw_view(world, view, entity, camera)
        self._target.end_scene([camera for _, camera in cameras])
        world.single(FrameBudget).has_room = True

    def _draw_view(self, world: World, view: int, entity: int, camera: Camera) -> None:
        lens, quality = Lens(camera, self._target.scene_size), self._quality
        if view == len(self._views):
            self._views.append(
                (PaddedView(lens, quality.cull_slack_m), ShadowMap(self._gpu, quality, self._sun))
            )
        (padded, shadow_map), budget = self._views[view], world.single(FrameBudget)
        padded.follow(lens, budget)
        is_riders_view = _is_riders_view(world, camera)
        self._bikes.pose(world, lens, camera.target if is_riders_view else None)
        self._gather_sprites(world, entity, lens)
        self._gather_flashes(world, lens, is_riders_view)
        shadow_map.update(lens, budget, partial(self._cast, world))
        if view == 0:  # as late as can be: in software, this waits for the last picture to be finished
            self._target.begin_scene()
        else:
            self._target.resume_scene()
        self._gpu.context.viewport = lens.viewport
        headlight = _headlight(world, camera.target) if self._theme.light.night else NO_HEADLIGHT
        self._frame.fill(lens, world.time, self._lighting, shadow_map.bind(lens.eye), headlight)
        self._draw_solids(world, lens, padded)
        self._bikes.draw_phantoms()
        self._sprites.end()
        self._particles.draw(world, camera, lens)
        self._flashes.end()
        self._speed_lines.draw(world, camera)
        if self._rain is not None:
            open_sky = self._open_sky[world.get(camera.target, RoadPosition).station]
            self._rain.draw(world, camera, lens, self._theme.sky.rain * ramp(open_sky, ROOFED_TO_OPEN))

    def _cast(self, world: World, sun: Frustum, padded: PaddedView, reach_m: float) -> None:
        self._frame.fill(sun, world.time, self._lighting)
        texel_m = 2 * reach_m / self._quality.shadow_pixels
        if self._quality.per_pixel and reach_m <= BIKE_SHADOWS_M:
            self._bikes.draw(sun)
            self._props.draw(sun)
        self._scenery.draw(world, padded, least_size_m=8 * texel_m)
        self._landscape.draw_works(padded.frustum)

    def _draw_solids(self, world: World, lens: Lens, padded: PaddedView) -> None:
        """The road goes first: it has many pixels and few vertices, so it fills while the rest is prepared.

        The rest goes roughly nearest first, so that little is shaded only to be covered.
        """
        self._gpu.opaque()
        self._landscape.draw_road(padded.frustum)
        self._gpu.flush()
        self._bikes.draw(lens)
        self._props.draw(lens)
        self._landscape.draw_works(padded.frustum)
        self._scenery.draw(world, padded)
        self._gpu.flush()
        self._landscape.draw_terrain(padded.frustum)
        self._backdrop.draw()

    def _gather_sprites(self, world: World, camera_entity: int, lens: Lens) -> None:
        sprites, theme, bikes = self._sprites, self._theme, [bike.entity for bike in self._bikes.posed]
        sprites.begin(lens)
        marks.draw_skid_marks(sprites, world)
        marks.draw_blob_shadows(sprites, world, bikes, None if self._quality.per_pixel else self._sun)
        self._props.pose(world, sprites, self._bikes.carried)
        glows.draw_lamps(sprites, self._lamps, theme.land.wetness)
        lights, followed = world.single(EffectRules).lights, world.get(camera_entity, Camera).target
        if theme.sky.rain:
            glows.draw_reflections(sprites, self._bikes.posed, lights, theme.light.night)
        glows.draw_bike_lights(sprites, self._bikes.posed, lights, theme.light.night, followed)
        draw_lines(sprites, world, camera_entity)

    def _gather_flashes(self, world: World, lens: Lens, is_riders_view: bool) -> None:
        self._flashes.begin(lens)
        signs.draw_beacons(self._flashes, self._sprites, world)
        signs.draw_signs(self._flashes, world, self._bikes.posed)
        signs.draw_flashes(self._flashes, world, is_riders_view)


def line_of(world: World) -> Floats:
    """The racing line, which darkens the road."""
    return np.array(world.query(Route)[0][1].offset_m)


def _is_riders_view(world: World, camera: Camera) -> bool:
    on_rider = world.single(ViewRules).cameras[camera.mount].on_rider
    return (
        on_rider and camera.post is None and not camera.looking_back and world.get(camera.target, Bike).ridden
    )


def _headlight(world: World, bike: int) -> tuple[glm.dvec3, glm.dvec3]:
    """It stays level as the bike leans, and looks a little into the turn."""
    if not world.get(bike, Bike).ridden:
        return NO_HEADLIGHT
    position, orientation = drawn_pose(world, world.get(bike, Body))
    turn = BEAM_TURN_PER_LEAN * world.get(bike, Pose).lean_rad
    return position + orientation * HEADLAMP_M, orientation * glm.dvec3(math.sin(turn), 0.0, -math.cos(turn))


def _towards_sun(theme: Theme) -> glm.dvec3:
    bearing, height = math.radians(theme.light.sun_bearing_deg), math.radians(theme.light.sun_height_deg)
    return glm.dvec3(
        math.sin(bearing) * math.cos(height), math.sin(height), -math.cos(bearing) * math.cos(height)
    )


def _lighting(track: Track, theme: Theme, quality: Quality) -> bytes:
    light, sky, floor_m = theme.light, theme.sky, track.floor_m
    fog = (1 / sky.haze_m, quality.draw_m) if track.place is None else (CLEAR_AIR / sky.haze_m, HORIZON_M)
    return Lighting(
        to_sun=_towards_sun(theme).to_list(),
        sun=linear(light.sun) * light.sun_strength,
        shade=linear(light.shade),
        bounce=linear(light.bounce),
        zenith=np.divide(sky.zenith, 255),
        haze=np.divide(sky.haze, 255),
        glow=np.divide(sky.glow, 255),
        fog=(*fog, 0.0),
        snow=(*(floor_m + np.array(theme.land.snow_m)), 0.0),
        weather=(light.lamplight, sky.rain, 0.0),
    ).packed()
