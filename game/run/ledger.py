"""How a run changes: by a stage, or by a purchase. Each gives a new one, which `with_run` saves."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from components.combat import FIST
from game.run.codes import code_of
from game.run.offers import Offer
from game.run.rules import run_rules
from game.saves.profile import LARGEST_COUNT, Change, Mount, Profile, Run, StageResult

KEPT_SCORES = 200


class Outcome(NamedTuple):
    """A stage, as the players ended it."""

    road: str
    is_met: bool
    mounts: Sequence[Mount]
    takedowns: int
    busts: int
    bonus_cash: int


def new_run(seed: int, players: int) -> Run:
    return Run(seed, (Mount(),) * players)


def saved_run(profile: Profile, players: int) -> Run | None:
    """One that today's game can carry on."""
    run, rules = profile.runs.get(str(players)), run_rules()
    if run is None or len(run.mounts) != players or not (run.ending or len(run.stages) < len(rules.steps)):
        return None
    mounts = (
        each if each.weapon in rules.weapon_prices else replace(each, weapon=FIST) for each in run.mounts
    )
    return replace(run, mounts=tuple(mounts), perks=tuple(each for each in run.perks if each in rules.perks))


def after_stage(run: Run, offer: Offer, outcome: Outcome) -> Run:
    rules, is_last = run_rules(), len(run.stages) == len(run_rules().steps) - 1
    cash = offer.pay * outcome.is_met + outcome.takedowns * rules.takedown_cash + outcome.bonus_cash
    cash += rules.start_cash - rules.fine * outcome.busts
    beating = 0.0 if outcome.is_met else 1.0 if is_last else rules.failure_damage
    mounts = [Mount(min(each.damage + beating, 1.0), each.weapon) for each in outcome.mounts]
    result = StageResult(outcome.road, offer.objective, outcome.is_met, outcome.takedowns, cash)
    run = replace(
        run,
        mounts=tuple(mounts),
        cash=min(max(run.cash + cash, 0), LARGEST_COUNT),
        busts=run.busts + bool(outcome.busts),
        stages=(*run.stages, result),
    )
    if run.busts >= rules.arrest_at:
        return replace(run, ending="arrest")
    if all(each.damage >= 1.0 for each in mounts):
        return replace(run, ending="wreck")
    patched = (replace(each, damage=rules.patched_damage) if each.damage >= 1.0 else each for each in mounts)
    return replace(run, mounts=tuple(patched), ending="win" if is_last else "")


def after_leaving(run: Run, damages: Sequence[float], busts: int) -> Run:
    """The stage can be ridden again, but leaving it undoes no harm."""
    rules = run_rules()
    mounts = (
        replace(each, damage=max(each.damage, min(damage, rules.patched_damage)))
        for each, damage in zip(run.mounts, damages, strict=True)
    )
    busts = run.busts + bool(busts)
    return replace(
        run, mounts=tuple(mounts), busts=busts, ending="arrest" if busts >= rules.arrest_at else ""
    )


def repaired(run: Run, seat: int) -> Run | None:
    """Each purchase gives None if it cannot be afforded, or would change nothing."""
    rules, mount = run_rules(), run.mounts[seat]
    if mount.is_mended or not mount.damage:
        return None
    mended = replace(mount, damage=max(mount.damage - rules.repair_share, 0.0), is_mended=True)
    return _paid(run, _with_mount(run, seat, mended), repair_price(mount))


def repair_price(mount: Mount) -> int:
    rules = run_rules()
    return round(rules.repair_price * min(mount.damage / rules.repair_share, 1.0))


def armed(run: Run, seat: int, weapon: str) -> Run | None:
    mount = replace(run.mounts[seat], weapon=weapon)
    return _paid(run, _with_mount(run, seat, mount), run_rules().weapon_prices[weapon])


def pardoned(run: Run) -> Run | None:
    return _paid(run, replace(run, busts=max(run.busts - 1, 0)), run_rules().lawyer_price)


def with_perk(run: Run, perk: str) -> Run | None:
    perks = tuple(dict.fromkeys((*run.perks, perk)))
    return _paid(run, replace(run, perks=perks), run_rules().perks[perk].price)


def score_of(run: Run) -> int:
    rules = run_rules()
    stages = sum(
        rules.stage_score * number * each.is_met + rules.takedown_score * each.takedowns
        for number, each in enumerate(run.stages, 1)
    )
    return min(stages + (rules.win_score + run.cash) * (run.ending == "win"), LARGEST_COUNT)


def with_run(players: int, run: Run | None) -> Change:
    """The score of one that has ended is kept in the same save."""

    def change(profile: Profile) -> Profile:
        runs, scores = (
            {key: each for key, each in profile.runs.items() if key != str(players)},
            profile.run_scores,
        )
        if run is not None and run.ending:
            code = code_of(run.seed)
            scores = scores | {code: max(scores.get(code, 0), score_of(run))}
            kept = {code, *sorted(scores, key=scores.__getitem__)[-KEPT_SCORES:]}
            scores = {key: score for key, score in scores.items() if key in kept}
        return replace(profile, runs=runs if run is None else runs | {str(players): run}, run_scores=scores)

    return change


def _with_mount(run: Run, seat: int, mount: Mount) -> Run:
    return replace(run, mounts=(*run.mounts[:seat], mount, *run.mounts[seat + 1 :]))


def _paid(before: Run, after: Run, price: int) -> Run | None:
    return None if after == before or price > before.cash else replace(after, cash=after.cash - price)
