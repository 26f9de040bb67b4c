import msgspec
from hypothesis import given
from hypothesis import strategies as st

from components.modes import Offences
from components.race import Rider
from game.base import tuning
from game.career import ledger
from game.career.racing import event_result, payout_for
from game.career.rules import career_rules
from game.modes.career import CareerRace
from game.race.bikes import Upgrades, bike_spec
from game.saves.profile import LARGEST_COUNT, Career, EventResult, Profile
from game.tracks.catalogue import preview
from systems.rules.elimination import flag_in
from tests.support import roads
from tests.support.ride import Ride

RULES = career_rules()
bikes = st.sampled_from(list(RULES.bike_prices))
changes = (
    st.builds(ledger.with_finish, st.builds(ledger.Finish, st.integers(0, 5), st.just(1500), st.just({})))
    | st.builds(ledger.with_bike, bikes)
    | st.builds(ledger.with_upgrade, bikes, st.sampled_from(Upgrades._fields), st.integers(1, 4))
)


@given(st.lists(changes, max_size=25))
def test_credits_are_what_was_paid_less_what_is_in_the_garage_though_every_change_comes_twice(wanted):
    profile = Profile()
    for change in wanted:
        profile = change(change(profile))
    career = profile.career
    spent = sum(
        RULES.bike_prices[bike] + sum(sum(RULES.upgrade_prices[:level]) for level in levels)
        for bike, levels in career.bikes.items()
    )
    assert 0 <= career.credits == 1500 * len(set(career.paid)) - spent
    assert career.bike in career.bikes


def test_a_worse_result_never_replaces_a_medal():
    gold, nothing = (ledger.with_result("event", EventResult(*each, ())) for each in ((1, "gold"), (5, "")))
    assert nothing(gold(Profile())) == gold(nothing(Profile())) == gold(Profile())


def test_a_takedown_pays_and_is_remembered():
    event = RULES.tiers[0].events[0]
    ride = Ride(roads.straight(), bikes=2, mode=CareerRace(event.id))
    victim = ride.bikes[1]
    ride[Rider, victim].name = "Brick"
    for _ in range(3):
        ride.put(30, -0.5).put(30, 0.5, bike=victim).command(kick_right=True).run(0.5).command().run(0.6)
    flag_in(ride.world, ride.bike)
    ride.run(1)
    payout = payout_for(ride.world, event)
    assert (payout.finish.credits, payout.finish.hurt) == (660, {"Brick": 5})


def test_a_swing_is_remembered_as_a_kick_is():
    ride = Ride(roads.straight(), bikes=2, mode=CareerRace(RULES.tiers[0].events[0].id))
    ride.put(30, -0.5).put(30, 0.5, bike=ride.bikes[1]).command(swing=True).run(1)
    assert ride[Offences].by_bike == {ride.bikes[1]: RULES.grudges.hit}


def test_the_calendar_names_only_things_that_exist():
    events = [event for tier in RULES.tiers for event in tier.events]
    assert len({event.id for event in events}) == len(events) == 21
    tracks = {track for event in events for track in event.tracks}
    assert all(map(preview, tracks)) and tracks > set(tuning.names("tracks"))
    assert all(bike_spec(bike) for tier in RULES.tiers for bike in (*tier.rival_bikes, *RULES.bike_prices))
    assert all(len(event.medal_times_s) == 3 * (event.kind == "trial") for event in events)


def test_a_prize_never_takes_the_credits_past_what_a_profile_can_hold():
    richer = ledger.with_finish(ledger.Finish(1, 500, {}))(Profile(career=Career(LARGEST_COUNT - 1)))
    assert msgspec.json.decode(msgspec.json.encode(richer), type=Profile).career.credits == LARGEST_COUNT


def test_a_third_of_the_events_need_a_fight_and_each_tier_ends_with_a_rivals_story():
    tiers = career_rules().tiers
    events = [event for tier in tiers for event in tier.events]
    assert 3 * sum(event.takedowns > 0 for event in events) >= len(events)
    assert all(tier.events[-1].rival and tier.events[-1].story for tier in tiers)


def test_a_takedown_that_is_lacking_costs_a_medals_worth():
    brawl, duel = (career_rules().tiers[0].events[each] for each in (0, -1))
    assert [event_result(brawl, 1, "abcdefgh", short).medal for short in (0, 1, 3)] == ["gold", "silver", ""]
    won, lost = event_result(duel, 1, "ab", 1), event_result(duel, 2, "ab")
    profile = ledger.with_result(duel.id, won)(ledger.with_result(duel.id, lost)(Profile()))
    assert (lost.medal, profile.career.results[duel.id].medal) == ("", "silver")
