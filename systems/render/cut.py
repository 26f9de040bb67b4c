"""After a jump in time: the view forgets what it was in the middle of."""

from components.effects import Flashes, Flattened, Particles, SkidMarks
from components.view import Camera, Hud, Pose
from systems.render.arrivals import meet_riders
from systems.render.riders.animation import animate_riders
from systems.world import World

SETTLING_S = 2.0  # long enough for every eased pose to arrive


def cut_view(world: World) -> None:
    world.swap_events({})
    meet_riders(world)
    for _, camera in world.query(Camera):
        camera.settled, camera.jolt = False, 0.0
    for _, hud in world.query(Hud):
        hud.banner_from_s, hud.gap_to_best_s = Hud().banner_from_s, None
        hud.callout, hud.feed = None, []
    for _, particles in world.query(Particles):
        particles.alive.clear()
    for _, flashes in world.query(Flashes):
        flashes.alive.clear()
    for _, skids in world.query(SkidMarks):
        skids.marks, skids.ends = SkidMarks().marks, {}
    for _, flattened in world.query(Flattened):
        flattened.xs = []
    wheels = [(pose, pose.wheel_rad) for _, pose in world.query(Pose)]
    animate_riders(world, SETTLING_S)
    for pose, wheel_rad in wheels:
        pose.wheel_rad, pose.frozen_s = wheel_rad, 0.0
