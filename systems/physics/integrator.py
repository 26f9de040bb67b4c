"""Semi-implicit Euler: forces change the velocity here, and `motion` then moves the body by it."""

from pyglm.glm import cross, dquat, dvec3, normalize, quatLookAt

from components.body import Body
from components.rules import Rules
from systems.world import World

FORWARD, UP = dvec3(0, 0, -1), dvec3(0, 1, 0)


def integrate(world: World, dt: float) -> None:
    fall = UP * (-world.single(Rules).gravity_mps2 * dt)
    half_dt = 0.5 * dt
    for _, body in world.query(Body):
        body.previous_position = body.position
        turned = body.previous_orientation = body.orientation
        body.velocity = body.velocity + body.force * (dt / body.mass_kg) + fall
        body.force = dvec3()
        # dq/dt = ½·ω·q
        step: dquat = dquat(1.0, body.spin * half_dt)  # type: ignore[call-overload]  # not in PyGLM's stubs
        turned = body.orientation = normalize(step * turned)
        body.forward, body.up = turned * FORWARD, turned * UP


def place(body: Body, position: dvec3, forward: dvec3, up: dvec3) -> None:
    """Put a body somewhere at rest, with no past for frames to interpolate from."""
    right = normalize(cross(forward, up))
    body.forward, body.up = cross(up, right), dvec3(up)
    body.position, body.previous_position = dvec3(position), dvec3(position)
    body.orientation = quatLookAt(body.forward, up)
    body.previous_orientation = dquat(body.orientation)
    body.velocity, body.spin, body.force, body.nudge = dvec3(), dvec3(), dvec3(), dvec3()
