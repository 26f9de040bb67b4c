"""A bot that follows the racing line."""

from game.api import Body, Command, Footing, Grip, HeadlessRace, Road, RoadPosition, World, cross, dot


def ride(world: World, bike: int, pace: float = 0.8) -> Command:
    road, body = Road(world), world.get(bike, Body)
    at_m, speed = world.get(bike, RoadPosition).distance_m, world.get(bike, Footing).forward_mps
    reach_m = max(8.0, 0.45 * speed)
    lateral_m, _ = road.racing_line(bike, at_m + reach_m)
    aim = road.at(at_m + reach_m, lateral_m).position - body.position
    curvature = 2 * dot(aim, cross(body.forward, body.up)) / reach_m**2
    # Full lock asks for all the grip, or at a crawl for a circle of 3.4 m.
    steer = curvature * max(speed**2 / world.get(bike, Grip).available_mps2, 3.4)
    spare_mps = pace * road.racing_line(bike, at_m + 0.3 * speed)[1] - speed
    return Command(throttle=spare_mps, brake=-spare_mps / 3, steer=steer)


def test_it_laps_the_desert_without_falling():
    race = HeadlessRace("desert", laps=1)
    while not race.is_over:
        race.step(ride(race.world, race.bike), ticks=4)
    (me,) = race.results()["riders"]
    assert me["finished"] and me["time_s"] < 90 and me["crashes"] == 0


def test_it_can_try_something_and_take_it_back():
    race = HeadlessRace("desert")
    race.run(2, Command(throttle=1.0))
    saved, speeds = race.snapshot(), []
    for command in Command(brake=1.0), Command(throttle=1.0):
        race.restore(saved)
        race.run(1, command)
        speeds.append(race.world.get(race.bike, Footing).forward_mps)
    assert speeds[0] < 10 < 30 < speeds[1]
