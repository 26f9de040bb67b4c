"""What a run's seed offers at each step: two stages, and a few perks. No choice changes a later offer."""

from typing import NamedTuple

from components.weather import DRY, RAIN
from game.base.chance import Chance
from game.base.words import counted
from game.run.rules import Step, run_rules
from game.saves.profile import Run
from game.tracks.generator.roads import Wish
from game.tracks.generator.rules import generator_rules

BOSS = "boss"


class Offer(NamedTuple):
    track: str
    objective: str
    step: Step
    boss: str
    mods: tuple[str, ...]
    weather: str
    time: str
    pay: int
    seed: int

    @property
    def text(self) -> str:
        counts = {f"{each}s": counted(self.step.count, each) for each in ("rider", "officer")}
        return run_rules().objectives[self.objective].text.format(rival=self.boss, **counts)


def stages_offered(seed: int, number: int) -> list[Offer]:
    """The safer, and then the riskier. Steps go in pairs, between which every objective comes up."""
    rules, chance = run_rules(), Chance("stage", seed, number)
    step, ordinary = rules.steps[number], sum(not each.bosses for each in rules.steps[:number])
    kinds = Chance("objectives", seed, ordinary // 2).shuffled(
        each for each in rules.objectives if each != BOSS
    )
    kinds = [BOSS, BOSS] if step.bosses else kinds[2 * (ordinary % 2) :]
    bosses, themes = chance.shuffled(step.bosses or ("", "")), chance.shuffled(generator_rules().themes)
    return [
        Offer(
            Wish(chance.whole(0, 10**9), "stage", theme, round(chance.between(*rules.length_km), 1)).name,
            kind,
            step,
            boss,
            rules.objectives[kind].mods + rules.objectives[kind].risks * is_risky,
            RAIN if chance.share() < rules.rain_share else DRY,
            chance.pick(rules.times),
            round(step.pay * (rules.risk_pay if is_risky else 1.0)),
            chance.whole(0, 2**32),
        )
        for is_risky, kind, boss, theme in zip((False, True), kinds, bosses, themes, strict=False)
    ]


def perks_offered(run: Run) -> list[str]:
    """Some may have been bought already."""
    rules = run_rules()
    deck, first = Chance("perks", run.seed).shuffled(rules.perks), (len(run.stages) - 1) * rules.perks_offered
    return [deck[(first + card) % len(deck)] for card in range(rules.perks_offered)] if run.stages else []
