"""A stage of the Run. It is saved in the tick in which the last player's part in it ends."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

from components.bike import Bike
from components.combat import Weapon
from components.controls import Player
from components.modes import Objective, Perks
from components.race import Progress, Race, Rider, Tally
from components.rival import Route
from components.track import Track
from components.weather import RAIN
from game.modes.mode import Mode, players_progress
from game.race.assembly import raise_skill
from game.race.setup import RaceSetup
from game.run.ledger import Outcome, after_leaving, after_stage, with_run
from game.run.offers import Offer, stages_offered
from game.run.rules import run_rules
from game.saves.profile import Mount, Run
from game.saves.race_saves import RaceSaves
from game.saves.store import Store
from systems.rules import objectives, perks
from systems.schedule import Phase, Schedule
from systems.world import World


@dataclass(frozen=True)
class RunStage(Mode):
    run: Run  # as it stood before the stage
    choice: int

    @cached_property
    def offer(self) -> Offer:
        return stages_offered(self.run.seed, len(self.run.stages))[self.choice]

    @property
    def title(self) -> str:
        return f"STAGE {len(self.run.stages) + 1} OF {len(run_rules().steps)}"

    @property
    def track(self) -> tuple[str, bool]:
        return self.offer.track, False

    def set_up(self, usual: RaceSetup, store: Store) -> RaceSetup:
        """Everyone who has the code rides the same bike, in the same race."""
        offer = self.offer
        return replace(
            usual,
            riders=usual.players + run_rules().objectives[offer.objective].rivals,
            difficulty=offer.step.difficulty,
            handling="arcade",
            bike_name="stock",
            seed=offer.seed,
            mods=offer.mods,
            weather=offer.weather,
            time=offer.time,
            first_rival=offer.boss,
            grudges=(offer.boss,) * bool(offer.boss),
        )

    def register(self, schedule: Schedule) -> None:
        schedule.on_race_start(self._equip)
        schedule.on_race_start(self._set_objective)
        schedule.add_system(perks.strike_with_perks, Phase.COMBAT)
        schedule.add_system(perks.profit_from_takedowns, Phase.COMBAT)
        schedule.add_system(perks.ride_with_perks, Phase.RECOVERY)
        schedule.add_system(partial(objectives.wreck_bikes, self.offer.step.fall_damage), Phase.RECOVERY)
        schedule.add_system(objectives.report_players, Phase.AI)
        schedule.add_system(objectives.deal_with_police, Phase.RECOVERY)

    def register_saves(self, schedule: Schedule, saves: RaceSaves) -> None:
        schedule.add_system(partial(self.keep_stage, saves), Phase.WATCH)

    def keep_stage(self, saves: RaceSaves, world: World, dt: float) -> None:
        awards = saves.awards
        if awards.run is None and not any(each.racing for each in players_progress(world)):
            awards.forfeited = saves.was_altered()
            awards.run = (
                self.run if awards.forfeited else after_stage(self.run, self.offer, outcome_of(world))
            )
            saves.store.change(with_run(len(self.run.mounts), awards.run))

    def leave(self, store: Store, world: World) -> None:
        """In mid-stage."""
        damages = [bike.damage for _, _, bike in world.query(Player, Bike)]
        store.change(with_run(len(damages), after_leaving(self.run, damages, world.single(Objective).busts)))

    def _equip(self, world: World) -> None:
        for (bike, _), mount in zip(world.query(Player), self.run.mounts, strict=True):
            world.get(bike, Bike).damage, world.get(bike, Weapon).name = mount.damage, mount.weapon
            world.add(bike, Perks({name: run_rules().perks[name].amount for name in self.run.perks}))

    def _set_objective(self, world: World) -> None:
        offer, objective = self.offer, Objective(self.offer.objective, self.offer.step.count)
        if offer.objective == "clock":
            _, _, bike, route = world.query(Player, Bike, Route)[0]
            top_mps, pace = bike.spec.engine.limiter_mps, run_rules().clock_pace
            brisk_s = objectives.brisk_time_s(world.single(Track), route, top_mps, pace)
            objective.target = round(
                brisk_s * offer.step.clock * (run_rules().wet_clock if offer.weather == RAIN else 1.0)
            )
        for entity, rider in world.query(Rider):
            if rider.name == offer.boss and not world.find(entity, Player):
                objective.boss = entity
                raise_skill(world, entity, offer.step.boss_skill)
        world.add(world.query(Race)[0][0], objective)


def outcome_of(world: World) -> Outcome:
    players = world.query(Player, Bike, Weapon, Tally, Perks)
    has_finished = any(progress.finish_time_s for _, _, progress in world.query(Player, Progress))
    return Outcome(
        world.single(Track).name,
        has_finished and objectives.standing_of(world).is_met,
        [Mount(bike.damage, weapon.name) for _, _, bike, weapon, _, _ in players],
        sum(tally.takedowns for *_, tally, _ in players),
        world.single(Objective).busts,
        sum(own.cash for *_, own in players),
    )
