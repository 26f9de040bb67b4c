"""A guided first ride, and then a first fight, against a partner who stays alongside."""

from dataclasses import dataclass, replace
from statistics import fmean

from components.bike import Boost, Footing
from components.combat import Stability
from components.command import Command
from components.events import Blocked, KickLanded, Parried, SwingLanded, Takedown, WeaponTaken
from components.modes import Partner, Pupil
from components.race import Race
from game.base.limits import MAX_LAPS
from game.modes import coaching, sparring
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
        """The partner is an expert, so that no bend leaves it behind."""
        partner = mode_rules().lesson.partner
        setup = replace(usual, laps=MAX_LAPS, riders=2, handling="arcade", combat=True, mods=())
        return replace(setup, difficulty="expert", first_rival=partner.name, rival_bikes=(partner.bike,))

    def register(self, schedule: Schedule) -> None:
        give_player(schedule, Pupil)
        schedule.on_race_start(sparring.take_on_partner)
        schedule.add_system(sparring.steady_the_pace, Phase.AI)
        schedule.add_system(sparring.keep_station, Phase.AI)
        schedule.add_system(sparring.swing_in_rhythm, Phase.AI)
        schedule.add_system(sparring.pull_punches, Phase.RECOVERY)
        schedule.add_system(coaching.explain_failures, Phase.RECOVERY)
        schedule.add_system(coaching.give_directions, Phase.RECOVERY)
        schedule.add_system(watch_pupil, Phase.RECOVERY)

    def is_over(self, world: World) -> bool:
        """After its last step, or if the road has run out."""
        return world.single(Pupil).step == len(mode_rules().lesson.steps) or super().is_over(world)


def watch_pupil(world: World, dt: float) -> None:
    rules, (bike, pupil, footing) = mode_rules().lesson, world.query(Pupil, Footing)[0]
    if pupil.step == len(rules.steps) or not world.single(Race).started:
        return
    gains = _riding(world, bike, dt)
    if footing.forward_mps >= rules.least_mps:
        gains |= _fighting(world, bike)
    for what, gain in gains.items():
        pupil.done[what] = pupil.done.get(what, 0.0) + gain
    pupil.done["speed"] = footing.forward_mps
    if pupil.share < 1.0:
        goals = rules.steps[pupil.step].goals.items()
        pupil.share = fmean(clamp(pupil.done.get(what, 0.0) / goal, 0.0, 1.0) for what, goal in goals)
        pupil.praise_until_s = world.time + rules.praise_s
    elif world.time > pupil.praise_until_s:
        pupil.step, pupil.share, pupil.done, pupil.remark = pupil.step + 1, 0.0, {}, None
        for _, _, stability in world.query(Partner, Stability):
            stability.restore()


def _riding(world: World, bike: int, dt: float) -> dict[str, float]:
    command, least = world.get(bike, Command), mode_rules().lesson.least_input
    return {
        "left": dt * (command.steer < -least),
        "right": dt * (command.steer > least),
        "brake": dt * (command.brake > least),
        "boost": dt * world.get(bike, Boost).firing,
        "slide": dt * command.rear_brake,
    }


def _fighting(world: World, bike: int) -> dict[str, float]:
    stopped: list[Blocked | Parried] = [*world.events(Blocked), *world.events(Parried)]
    stolen = [each for each in world.events(WeaponTaken) if each.stolen_from is not None]
    return {
        "kicks": sum(each.bike == bike for each in world.events(KickLanded)),
        "swings": sum(each.bike == bike for each in world.events(SwingLanded)),
        "blocks": sum(each.bike == bike for each in stopped),
        "steals": sum(each.bike == bike for each in stolen),
        "takedowns": sum(each.bike == bike for each in world.events(Takedown)),
    }
