"""Each rider's pose, eased towards what the simulation says that they are doing."""

import math

from components.bike import Footing, Grip, Pedals, Steering
from components.combat import Strike, StrikePhase
from components.events import KickLanded, Recovered
from components.race import Progress
from components.view import Pose, ViewRules
from systems.maths import clamp, damp, ramp
from systems.render.models.bike import WHEEL_RADIUS_M
from systems.world import World

TUCK_MPS = (12.0, 42.0)
FULL_DIVE_MPS2 = 22.0
# Where the leg is heading in each phase, and how quickly.
LEG = {
    StrikePhase.READY: (0.0, 0.08),
    StrikePhase.WINDUP: (-1.0, 0.06),
    StrikePhase.ACTIVE: (1.0, 0.015),
    StrikePhase.RECOVERY: (0.0, 0.16),
}


def animate_riders(world: World, dt: float) -> None:
    for recovered in world.events(Recovered):
        world.add(recovered.bike, Pose())
    for landed in world.events(KickLanded):
        kicker, victim = world.get(landed.bike, Pose), world.get(landed.victim, Pose)
        kicker.kick, victim.flinch = 1.0, float(landed.side)
        kicker.frozen_s = victim.frozen_s = world.single(ViewRules).hit_freeze_s + dt

    for _, pose, footing, pedals, steering, grip, kick, progress in world.query(
        Pose, Footing, Pedals, Steering, Grip, Strike, Progress
    ):
        pose.wheel_rad = (pose.wheel_rad + footing.forward_mps * dt / WHEEL_RADIUS_M) % math.tau
        # Both bikes stand up a little in a fight, or a kick into a bend would be hidden between them.
        fighting = max(abs(pose.kick), abs(pose.flinch))
        pose.lean_rad += (steering.lean_rad * (1.0 - 0.55 * fighting) - pose.lean_rad) * damp(dt, 0.025)
        pose.dive += (clamp(-grip.along_mps2 / FULL_DIVE_MPS2, -1.0, 1.0) - pose.dive) * damp(dt, 0.12)
        pose.frozen_s -= dt
        if pose.frozen_s > 0.0:
            continue
        cheering = progress.finish_time_s is not None and progress.place == 1
        sitting_up = cheering or pedals.brake > 0.2 or kick.phase is not StrikePhase.READY
        pose.tuck += (ramp(footing.forward_mps, TUCK_MPS) * (not sitting_up) - pose.tuck) * damp(dt, 0.2)
        reach, seconds = LEG[kick.phase]
        pose.kick += (reach - pose.kick) * damp(dt, seconds)
        pose.flinch -= pose.flinch * damp(dt, 0.25)
        pose.cheer += (cheering - pose.cheer) * damp(dt, 0.3)
