"""A guided first ride, with a patient rival to kick."""

from dataclasses import dataclass, replace
from statistics import fmean

from components.bike import Boost, Footing
from components.command import Command
from components.events import KickAnnounced, KickLanded
from components.modes import Pupil
from components.race import Progress, Race
from components.rival import Rival
from game.base.limits import MAX_LAPS
from game.modes.mode import Mode, give_player
from game.modes.rules import mode_rules
from game.race.setup import RaceSetup
from game.saves.store import Store
from systems.maths import clamp
from systems.schedule import Phase, Schedule
from systems.world import World


@dataclass(frozen=True)
class Lesson(Mode):
    title = "LEARN TO RIDE"

    @property
    def track(self) -> tuple[str, bool]:
        return mode_rules().lesson.track, False

    def set_up(self, usual: RaceSetup, store: Store) -> RaceSetup:
        return replace(usual, laps=MAX_LAPS, riders=2, difficulty="easy", handling="arcade", mods=())

    def register(self, schedule: Schedule) -> None:
        give_player(schedule, Pupil)
        schedule.on_race_start(calm_partner)
        schedule.add_system(wait_for_pupil, Phase.AI)
        schedule.add_system(watch_pupil, Phase.RECOVERY)

    def is_over(self, world: World) -> bool:
        return world.single(Pupil).step == len(mode_rules().lesson.steps)


def calm_partner(world: World) -> None:
    for _, rival in world.query(Rival):
        rival.personality = replace(rival.personality, aggression=0.0)


def wait_for_pupil(world: World, dt: float) -> None:
    """The partner eases off, by its own pedals, so that it is always there to be caught."""
    rules, (_, _, pupils) = mode_rules().lesson, world.query(Pupil, Progress)[0]
    for _, _, progress, footing, command in world.query(Rival, Progress, Footing, Command):
        lead_m = progress.ridden_m - pupils.ridden_m
        limit_mps = rules.partner_crawls_mps if lead_m > rules.partner_waits_m else rules.partner_mps
        if lead_m > 0.0 and footing.forward_mps > limit_mps:
            command.throttle, command.boost = 0.0, False
            if footing.forward_mps > limit_mps + rules.partner_brakes_over_mps:
                command.brake = max(command.brake, rules.partner_brake)


def watch_pupil(world: World, dt: float) -> None:
    rules, (bike, pupil, command, boost) = mode_rules().lesson, world.query(Pupil, Command, Boost)[0]
    if pupil.step == len(rules.steps) or not world.single(Race).started:
        return
    landed = sum(kick.bike == bike for kick in world.events(KickLanded))
    tried = sum(kick.bike == bike for kick in world.events(KickAnnounced))
    gains = {
        "left": dt * (command.steer < -rules.least_input),
        "right": dt * (command.steer > rules.least_input),
        "brake": dt * (command.brake > rules.least_input),
        "boost": dt * boost.firing,
        "slide": dt * command.rear_brake,
        "kicks": landed + rules.miss_counts * tried,
    }
    pupil.done = {what: pupil.done.get(what, 0.0) + gain for what, gain in gains.items()}
    pupil.done["speed"] = world.get(bike, Footing).forward_mps
    if pupil.share < 1.0:
        goals = rules.steps[pupil.step].goals
        pupil.share = fmean(clamp(pupil.done[what] / goal, 0.0, 1.0) for what, goal in goals.items())
        pupil.praise_until_s = world.time + rules.praise_s
    elif world.time > pupil.praise_until_s:
        pupil.step, pupil.share, pupil.done = pupil.step + 1, 0.0, {}
