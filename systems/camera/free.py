"""A camera that flies anywhere, for the inspector and for photo mode."""

import math

from pyglm import glm
from pyglm.glm import dquat, dvec3

from components.body import Body
from components.track import RoadPosition, Track
from components.view import Camera
from systems.camera.follow import drawn_pose
from systems.maths import clamp
from systems.physics.integrator import FORWARD, UP
from systems.road.ground import ground_under
from systems.schedule import Phase, Schedule
from systems.world import World

STEEPEST_RAD = math.radians(88)
FOV_DEG = (8.0, 110.0)
LOWEST_M = 0.25  # above the ground
RIGHT = dvec3(1, 0, 0)


class FreeCamera:
    def __init__(self, world: World, camera: Camera) -> None:
        self.is_on = False
        self.follows = True  # it travels along with the camera's rider
        self.position, self.fov_deg = dvec3(), 60.0
        self.yaw_rad = self.pitch_rad = self.roll_rad = 0.0
        self._world, self._camera = world, camera
        self._anchor: dvec3 | None = None  # where the rider was in the last frame

    @property
    def orientation(self) -> dquat:
        heading = glm.angleAxis(-self.yaw_rad, UP) * glm.angleAxis(self.pitch_rad, RIGHT)
        return heading * glm.angleAxis(self.roll_rad, FORWARD)

    @property
    def subject(self) -> dvec3:
        return drawn_pose(self._world, self._world.get(self._camera.target, Body))[0]

    def register(self, schedule: Schedule) -> None:
        """After the cameras' own systems, which it overrules."""
        schedule.add_system(self.hold, Phase.CAMERA, hidden=True)

    def take_off(self) -> None:
        """From wherever the camera is now."""
        if not self.is_on:
            camera = self._camera
            self.is_on, self._anchor = True, None
            self.position, self.fov_deg, self.roll_rad = dvec3(camera.position), camera.fov_deg, 0.0
            self.face(camera.position + camera.orientation * FORWARD)

    def land(self) -> None:
        if self.is_on:
            self.is_on = self._camera.settled = False

    def toggle(self) -> None:
        (self.land if self.is_on else self.take_off)()

    def face(self, point: dvec3) -> None:
        to = point - self.position
        self.yaw_rad, self.pitch_rad = math.atan2(to.x, -to.z), math.atan2(to.y, math.hypot(to.x, to.z))

    def turn(self, right_rad: float, up_rad: float) -> None:
        self.yaw_rad += right_rad
        self.pitch_rad = clamp(self.pitch_rad + up_rad, -STEEPEST_RAD, STEEPEST_RAD)

    def move(self, right_m: float, up_m: float, ahead_m: float) -> None:
        self.position = self.position + self.orientation * dvec3(right_m, 0, -ahead_m) + UP * up_m

    def orbit(self, right_rad: float, up_rad: float) -> None:
        """Swing round the rider, who stays where they are in the picture."""
        before, subject = self.orientation, self.subject
        self.turn(-right_rad, -up_rad)
        self.position = subject + self.orientation * (glm.conjugate(before) * (self.position - subject))

    def zoom(self, factor: float) -> None:
        self.fov_deg = clamp(self.fov_deg / factor, *FOV_DEG)

    def hold(self, world: World, dt: float) -> None:
        if not self.is_on:
            return
        camera, subject = self._camera, self.subject
        if self.follows and self._anchor is not None:
            self.position = self.position + subject - self._anchor
        self._anchor = subject
        station = world.get(camera.target, RoadPosition).station
        ground_m, _, _ = ground_under(world.single(Track), self.position, station)
        eye = dvec3(self.position.x, max(self.position.y, ground_m + LOWEST_M), self.position.z)
        camera.post = camera.position = eye
        camera.orientation, camera.fov_deg, camera.blur = self.orientation, self.fov_deg, 0.0
