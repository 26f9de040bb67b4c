import pytest

from components.combat import DroppedWeapon, Weapon, WeaponSpot
from components.events import WeaponTaken
from components.rival import Route
from systems.road.ribbon import road_position
from tests.support import roads
from tests.support.duels import duel
from tests.support.ride import Ride


def spots(ride):
    return [spot for _, spot in ride.world.query(WeaponSpot)]


@pytest.mark.parametrize("track", ["blackpine", "desert", "city", "coast", "summit"])
def test_weapons_lie_in_unlike_pairs_on_the_road_and_off_the_racing_line(track):
    ride = Ride(roads.named(track), bikes=2).run(0.2)
    laid, ribbon = [ride[DroppedWeapon, spot.laid] for spot in spots(ride)], ride.track.ribbon
    assert laid and all(a.name != b.name for a, b in zip(laid[::2], laid[1::2], strict=True))
    for each in laid:
        station = road_position(ribbon, each.distance_m).station
        assert abs(each.lateral_m - ride[Route].offset_m[station]) > 1.6
        assert abs(each.lateral_m) < ribbon.stations[station].road[each.lateral_m > 0]
        assert each.distance_m < ribbon.length_m


def test_none_is_laid_without_combat_or_without_anyone_to_hit():
    assert not spots(duel(combat=False)) and not spots(Ride(roads.straight()))


@pytest.mark.parametrize(
    ("holding", "swings", "takes"), [("fist", False, True), ("bat", False, False), ("bat", True, True)]
)
def test_an_empty_hand_takes_one_a_swing_swaps_for_it_and_it_is_laid_again(holding, swings, takes):
    ride = duel().run(0.2)
    spot = spots(ride)[0]
    name, ride[Weapon].name = ride[DroppedWeapon, spot.laid].name, holding
    ride.put(spot.distance_m - 15, spot.lateral_m, 180).command(throttle=1.0, swing=swings).run(0.6)
    assert ride[Weapon].name == (name if takes else holding) and name != holding
    assert ride.events(WeaponTaken) == [WeaponTaken(ride.bike, name, None)] * takes
    assert (spot.laid is None) == takes
    assert ride.run(2.2)[DroppedWeapon, spot.laid].name == name
