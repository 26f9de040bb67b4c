"""Cameras that stand by the road, and cut from post to post as their rider goes by."""

import math

from pyglm.glm import distance, dvec3, normalize, quatLookAt

from components.body import Body
from components.race import Progress, Race
from components.track import Ribbon, RoadPosition, Track
from components.view import Camera, Posts, ViewRules
from systems.camera.follow import drawn_pose
from systems.maths import clamp
from systems.physics.integrator import UP
from systems.road.ribbon import frame_at, road_position
from systems.world import World

INSIDE_VERGE_M = 0.8  # so that no barrier, post or wall is in the way


def watch_from_posts(world: World, dt: float) -> None:
    rules = world.single(ViewRules)
    for _, camera in world.query(Camera):
        finish_s = world.get(camera.target, Progress).finish_time_s
        is_over = finish_s is not None and world.single(Race).clock_s > finish_s + rules.posts.after_finish_s
        camera.post = None
        if is_over or rules.cameras[camera.mount].trackside:
            along_m = world.get(camera.target, RoadPosition).distance_m
            post = _post_for(world.single(Track).ribbon, rules.posts, along_m)
            subject = drawn_pose(world, world.get(camera.target, Body))[0] + UP * 0.2
            fov_rad = 2 * math.atan2(rules.posts.frame_m / 2, distance(post, subject))
            camera.post = camera.position = post
            camera.orientation = quatLookAt(normalize(subject - post), UP)
            camera.fov_deg, camera.blur = clamp(math.degrees(fov_rad), *rules.posts.fov_deg), 0.0


def _post_for(ribbon: Ribbon, posts: Posts, along_m: float) -> dvec3:
    """The next one that the rider is not yet well past, on the outside of its bend."""
    at = road_position(ribbon, math.ceil((along_m - posts.past_m) / posts.every_m) * posts.every_m)
    station = ribbon.stations[at.station]
    on_right = station.curvature < 0.0
    out_m = min(station.verge[on_right] - INSIDE_VERGE_M, station.shoulder[on_right])
    at.lateral_m = out_m if on_right else -out_m
    return frame_at(ribbon, at)[0] + UP * posts.height_m
