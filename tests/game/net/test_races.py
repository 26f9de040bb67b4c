"""Races through a bad line."""

import pytest
from pyglm.glm import distance

from components.bike import Bike, Footing
from components.body import Body
from components.combat import Stability, Strike, StrikePhase, Weapon
from components.command import Command
from components.events import KickAnnounced, KickLanded, Parried
from components.props import Prop
from components.race import Leaving, Progress, Race, Rider
from components.rival import Rival, Temper
from game.net.messages import Choice, SendReplay, Why
from game.race.bikes import bike_spec
from game.race.placing import put_rider
from game.replay.file import read_replay
from game.session.headless.verify import verify
from tests.support.online import holding
from tests.support.relay import AWFUL, POOR
from tools.fuzzing import peers


def side_by_side(hosting):
    party = hosting(track="desert", riders=2, players=2)
    guests = [party.join(name, POOR, holding(Command(throttle=0.3))) for name in ("Ann", "Bob")]
    party.until_green()
    for guest, lateral_m in zip(guests, (-0.55, 0.55), strict=True):
        put_rider(party.world, guest.race.bike, 60, lateral_m, 25)
    return party.run(0.5), *(each.race for each in guests)


def tap(party, race, **button):
    race.seat.held = Command(throttle=0.3, **button)
    party.run(0.05)
    race.seat.held = Command(throttle=0.3)


def test_everyone_ends_with_the_hosts_results_and_its_replay_verifies(hosting, tmp_path):
    """One rides a bike of their own on an awful line. One drops out, and comes back as a new program."""
    party = hosting(players=2)
    ann, bob = party.join("Ann", AWFUL, choice=Choice("wasp", 17)), party.join("Bob", POOR)
    party.until_green().run(2)
    bike, bob.is_alive = bob.race.bike, False
    assert party.run(2.5).world.find(bike, Rival) and party.world.get(bike, Footing).forward_mps > 10
    back = party.join("Bob", POOR)
    party.until(lambda: back.race and not party.world.find(bike, Rival), 5)
    assert back.race.bike == bike and "Bob came back from 127.0.0.1" in party.log

    [report] = party.until_results().reports
    assert report["outcome"] == "finished" and all(each["finished"] for each in report["riders"])
    for guest in ann, back:
        assert guest.client.results.report == report
        assert guest.race.session.result == party.race.session.result
    assert back.race.correction_m(0.99) < 0.3 and not party.world.single(Race).sets_records
    assert back.race.world.get(ann.race.bike, Bike).spec == bike_spec("wasp")

    back.client.send(SendReplay(back.client.grid.race))
    party.run(0.3).host.meeting.replay().outcome.result()
    party.until(lambda: back.client.replay, 30)
    (path := tmp_path / "online.replay").write_bytes(back.client.replay.content)
    verdict = verify(read_replay(path), path)
    assert not verdict.differing and verdict.same_until_s >= report["race_s"]


def test_ones_own_bike_answers_at_once_and_harm_waits_for_the_host(hosting):
    party, ann, bob = side_by_side(hosting)
    tap(party, ann, kick_right=True)
    assert ann.world.get(ann.bike, Strike).phase is StrikePhase.WINDUP
    assert party.world.get(ann.bike, Strike).phase is StrikePhase.READY
    party.until(lambda: ann.world.get(ann.bike, Strike).landed_on, 1)
    assert ann.world.get(bob.bike, Stability).value == 1.0
    party.run(1)
    for race in ann, bob:
        assert race.world.get(bob.bike, Stability).value == pytest.approx(0.64, abs=0.01)
        assert [type(each) for each in race.unseen if type(each) in (KickAnnounced, KickLanded)] == [
            KickAnnounced,
            KickLanded,
        ]


def test_a_kick_is_not_shown_to_land_by_someone_who_is_about_to_be_unseated(hosting):
    party, ann, bob = side_by_side(hosting)
    stability, shown = party.world.get(ann.bike, Stability), []
    stability.value, stability.hurt_tick, ann.on_tick = 0.2, party.world.tick, shown.extend
    tap(party.run(0.2), bob, kick_left=True)
    tap(party.run(0.07), ann, kick_right=True)
    assert not party.run(0.7).world.get(ann.bike, Bike).ridden
    assert not any(type(each) is KickLanded and each.bike == ann.bike for each in shown)


def test_a_parry_is_the_same_to_both_and_is_never_shown_as_a_hit(hosting):
    party, ann, bob = side_by_side(hosting)
    party.world.get(ann.bike, Weapon).name = "wrench"
    party.run(0.3)
    tap(party, ann, swing=True)
    party.until(lambda: bob.world.get(ann.bike, Strike).phase is StrikePhase.WINDUP, 1).run(0.22)
    tap(party, bob, guard=True)
    party.until(lambda: any(type(each) is Parried for each in bob.unseen), 1)
    assert party.world.get(bob.bike, Weapon).name == "fist"  # he sees it before it has happened on the host
    shoves = []
    party.each_step = lambda: shoves.append(ann.world.get(bob.bike, Stability).hurt_tick > 0)
    party.run(1)
    assert not any(shoves)
    for race in ann, bob:
        assert [(each.bike, each.attacker) for each in race.unseen if type(each) is Parried] == [
            (bob.bike, ann.bike)
        ]
        assert race.world.get(bob.bike, Weapon).name == "wrench"


def test_a_latecomer_sees_riders_and_traffic_in_the_present(hosting):
    party = hosting(track="desert", players=1, bundled_mods=("traffic",))
    party.join("Ann")
    late = party.until_green().run(2).join("Bob", POOR)
    party.until(lambda: late.race, 5).run(2)
    shown = late.race.world
    assert late.race.bike is None and shown.tick > party.world.tick
    bikes = {bike: body.position for bike, body, _ in shown.query(Body, Rider)}
    props, tick = {entity: prop.distance_m for entity, prop in shown.query(Prop)}, shown.tick
    party.until(lambda: party.world.tick >= tick, 1)
    assert all(distance(place, party.world.get(bike, Body).position) < 1.0 for bike, place in bikes.items())
    assert len(props) > 3 and all(
        abs(at_m - party.world.get(each, Prop).distance_m) < 2 for each, at_m in props.items()
    )


def test_a_bot_rides_on_when_rivals_swing_at_each_other_and_when_its_mark_leaves(hosting):
    party = hosting(track="desert", players=1)
    bot = party.join()
    first, second = (each for each, _ in party.until_green().run(0.5).world.query(Rival))
    for rival, lateral_m in (first, -0.6), (second, 0.6):
        put_rider(party.world, rival, 70, lateral_m, 10)
    party.run(0.1).world.get(first, Strike).swing_queued = True
    temper = party.run(0.5) and bot.race.world.get(bot.race.bike, Temper)
    temper.grudge, temper.mark, temper.grudge_until_tick = second, second, 10**6
    party.world.add(second, Leaving())
    assert party.run(1) and bot.client.ending is None and temper.grudge is None


def test_a_host_that_vanishes_is_noticed_within_five_seconds(hosting):
    party = hosting(players=1, riders=1)
    guest = party.join(line=POOR)
    party.until_green().is_up = False
    assert party.until(lambda: guest.client.ending, 5) and guest.client.ending.why is Why.VANISHED


@pytest.mark.slow
@pytest.mark.parametrize(("away_s", "is_kept"), [(58, True), (70, False)])
def test_a_seat_is_kept_for_a_minute(hosting, away_s, is_kept):
    party = hosting(players=1, riders=1, laps=9, races=1)
    guest = party.join()
    party.until_green()
    guest.is_alive = False
    back = party.run(away_s).join()
    assert party.until(lambda: back.race, 5) and (back.race.bike is not None) == is_kept


@pytest.mark.slow
def test_someone_who_sits_on_the_grid_does_not_end_or_hold_up_the_race(hosting):
    party = hosting(players=2, riders=2, laps=3)
    party.join("Ann", seat_for=holding(Command()))
    bob = party.join("Bob")
    party.until_results(120)
    assert party.world.get(bob.race.bike, Progress).finish_time_s > 35


@pytest.mark.slow
def test_a_cup_goes_round_its_tracks_and_keeps_the_points(hosting):
    party = hosting(is_cup=True, riders=2, players=1)
    guest = party.join()
    party.until(lambda: len(party.reports) == 3, 400).run(0.12)
    assert [each["track"] for each in party.reports] == ["blackpine", "desert", "city"]
    assert sum(row.points for row in guest.client.lobby.cup_table) == 3 * (10 + 8)


@pytest.mark.parametrize("abuse", [peers.abuse_a_host, peers.abuse_players])
def test_spoilt_messages_and_floods_cost_only_their_own_connection(abuse):
    assert abuse(seed=0, seconds=4) >= 3
