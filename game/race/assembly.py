"""Putting a race together: the world and its riders."""

from dataclasses import replace

from components.bike import (
    Assists,
    Boost,
    Brakes,
    Demand,
    Footing,
    Gearbox,
    Grip,
    Pedals,
    Slipstream,
    Steering,
    Tyres,
)
from components.body import Body, Collider
from components.combat import KICK, Falls, Guard, Sparks, Stability, Stagger, Strike, Weapon
from components.command import Command
from components.controls import Controls, Player
from components.fight_rules import FightRules
from components.race import Dice, PitStop, Progress, Race, Rider, Standings, Tally
from components.recovery import Recovery, StallLedger, Watchdog
from components.rival import Defence, Rival, Temper
from components.rival_rules import Personality, RivalRules
from components.rules import Rules
from components.track import Neighbours, RoadPosition, Track
from game.base import tuning
from game.race.bikes import bike_of, route_for, split_name
from game.race.placing import put_rider
from game.race.setup import RaceSetup
from systems.ai.grudges import hold_grudge
from systems.maths import roll
from systems.rules.spots import grid_spot, put_on_road, respawn_spot
from systems.rules.standings import rank
from systems.rules.weapons import mark_spots
from systems.world import World

REGULARS = 7  # the rivals of a field of eight
PAIR_M = (3.0, 2.2)  # in a handicap start: one behind the other, and each from the middle of the road


def build_world(setup: RaceSetup) -> World:
    world, track = World(), setup.track
    rules, rivals = tuning.load("rules", Rules), tuning.load("rivals", RivalRules)
    laps = setup.laps if track.ribbon.closed else 1
    race = Race(laps, rules.race.countdown_ticks, setup.combat, setup.boost)
    race.handling, race.difficulty, race.bike_name = setup.handling, setup.difficulty, setup.bike_name
    race.sets_records = not (setup.is_online or tuning.is_offered(f"bikes/{split_name(setup.bike_name)[0]}"))
    dice = Dice(setup.seed % 2**64)
    fight = tuning.load("fight", FightRules)
    fight = _with_time_to_answer(fight) if setup.is_online else fight
    ledger = StallLedger(rules.watchdog.budget)
    world.spawn(race, setup.conditions, rules, fight, rivals, dice, Standings(), ledger)
    world.spawn(track)
    for part in (*track.gates, *track.patches, *track.landmarks):
        world.spawn(part)

    _spawn_rivals(world, setup)
    for seat in range(setup.players):
        _spawn_player(world, setup, seat)
    if setup.players:
        _hold_grudges(world, setup.grudges)
    if setup.combat and setup.riders > 1:
        bike = bike_of(setup.bike_name, setup.handling)
        mark_spots(world, route_for(track, bike), bike.spec.engine.limiter_mps)
    rank(world, 0.0)
    if setup.handicap_m and setup.riders > setup.players:
        _string_out(world, setup.handicap_m)
    return world


def resume_at(world: World, gate: int, time_s: float) -> None:
    """Before the countdown: line the field up behind a gate, in grid order."""
    race = world.single(Race)
    race.sets_records, race.head_start_s, race.clock_s = False, time_s, time_s
    for entity, progress in world.query(Progress):
        progress.gates_earned = progress.next_gate = gate + 1
        progress.lap = 1
        if spot := respawn_spot(world, entity):
            put_on_road(world, entity, spot)


def join_race(world: World, rider: Rider, personality: Personality, bike_name: str, is_entered: bool) -> int:
    """A rival who was not on the grid. It has yet to be put somewhere."""
    entity = _spawn_bike(world, rider, bike_name)
    world.get(entity, Progress).entered = is_entered
    make_rival(world, entity, personality)
    return entity


def raise_skill(world: World, entity: int, levels: int) -> None:
    """Have a rival ride at a difficulty that is so many above its own, or below."""
    rival, ladder = world.get(entity, Rival), list(world.single(RivalRules).difficulties.values())
    was = rival.difficulty
    rival.difficulty = now = ladder[min(max(ladder.index(was) + levels, 0), len(ladder) - 1)]
    rival.pace += now.pace - was.pace
    rival.straight_pace += now.straight_pace - was.straight_pace


def _with_time_to_answer(fight: FightRules) -> FightRules:
    """Online, the network hides the start of each wind-up from its victim."""
    swings = {
        name: replace(rule, windup_ticks=max(rule.windup_ticks, fight.online_windup_ticks))
        for name, rule in fight.strikes.items()
        if name != KICK
    }
    return replace(fight, strikes=fight.strikes | swings)


def _string_out(world: World, handicap_m: float) -> None:
    """The slower a rival is, the further up the road it starts. They go in pairs, as on the grid."""
    field = [(rival.pace, entity) for entity, rival in world.query(Rival) if not world.find(entity, Player)]
    line_m, rows = world.single(Track).gates[0].distance_m, max((len(field) - 1) // 2, 1)
    for number, (_, entity) in enumerate(sorted(field, reverse=True)):
        at_m = line_m + PAIR_M[0] + handicap_m * (number // 2) / rows + PAIR_M[0] * (number % 2)
        put_rider(world, entity, at_m, PAIR_M[1] * (1 if number % 2 else -1), 0.0)


def _spawn_rivals(world: World, setup: RaceSetup) -> None:
    rivals, dice = world.single(RivalRules), world.single(Dice)
    cast = [*enumerate(rivals.roster, start=1)]
    if not setup.players:  # the eighth rider is then the reserve, in the player's livery
        cast.insert(REGULARS, (0, rivals.reserve))
    cast.sort(key=lambda each: each[1].name != setup.first_rival)
    field = sorted(range(setup.riders - setup.players), key=lambda _: roll(dice))
    for slot, number in enumerate(field):
        repeat, (livery, personality) = number // len(cast), cast[number % len(cast)]
        name = f"{personality.name} {repeat + 1}" if repeat else personality.name
        entity = _spawn_bike(world, Rider(name, livery, slot), setup.rivals_bike(livery - 1))
        make_rival(world, entity, personality)


def _spawn_player(world: World, setup: RaceSetup, seat: int) -> None:
    personality = world.single(RivalRules).player
    name = setup.player_names[seat] if seat < len(setup.player_names) else ""
    livery = setup.player_liveries[seat] if seat < len(setup.player_liveries) else 0
    slot = seat if setup.handicap_m else max(setup.riders - setup.players, 0) + seat
    bike_name = setup.player_bikes[seat] if seat < len(setup.player_bikes) else setup.bike_name
    entity = _spawn_bike(world, Rider(name or personality.name, livery, slot), bike_name)
    world.add(entity, Player(seat))
    if setup.autopilot:
        make_rival(world, entity, personality)
    else:
        world.add(entity, Controls(), Assists(setup.brake_assist, setup.closing_assist))


def _hold_grudges(world: World, names: tuple[str, ...]) -> None:
    first_player = world.query(Player)[0][0]
    for entity, rider, rival, temper in world.query(Rider, Rival, Temper):
        if rider.name in names and world.find(entity, Player) is None:
            hold_grudge(rival, temper, first_player)


def _spawn_bike(world: World, rider: Rider, bike_name: str) -> int:
    bike, track = bike_of(bike_name, world.single(Race).handling), world.single(Track)
    spec, body = bike.spec, Body(bike.spec.mass_kg)
    entity = world.spawn(
        *(rider, bike, body, Collider(spec.half_length_m, spec.radius_m, spec.suspension.ride_height_m)),
        *(Command(), Pedals(), Footing(), Steering(), Demand(), Grip(bike.handling.grip_mps2)),
        *(Boost(), Slipstream(), Tyres(), Brakes(), Gearbox(), Sparks()),
        *(Strike(), Guard(), Weapon(), Stability(), Stagger(), Falls()),
        *(RoadPosition(), Neighbours(), Recovery(), PitStop(), Tally(), route_for(track, bike)),
        Progress(body.position, last_gate_tick=world.single(Race).green_tick),
    )
    put_on_road(world, entity, grid_spot(track, world.single(Rules).race, rider.grid_slot))
    return entity


def make_rival(world: World, entity: int, personality: Personality) -> None:
    rules, race = world.single(RivalRules), world.single(Race)
    level = rules.difficulties[race.difficulty]
    form = roll(world.single(Dice), -rules.form, rules.form)
    pace = level.pace + (personality.pace + form) * level.spread
    straight_pace = level.straight_pace + (personality.straight_pace + form) * level.spread
    rival = Rival(personality, level, pace, straight_pace, lane_m=world.get(entity, RoadPosition).lateral_m)
    world.add(entity, rival, Temper(), Defence(), Watchdog())
    if race.combat:
        world.get(entity, Weapon).name = personality.weapon
