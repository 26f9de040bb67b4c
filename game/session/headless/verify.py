"""Simulating a replay's race again, from its players' input, and comparing the two second by second."""

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec

from components.clock import TICK_HZ
from components.track import Track
from game.base.errors import UserError
from game.base.limits import MAX_RIDERS
from game.modes.registry import unpack_mode
from game.mods import is_bundled, offer_figures
from game.mods.catalogue import find, name_of
from game.race.setup import RECORDED_FIELDS, RaceSetup
from game.replay.file import blaming
from game.replay.fingerprints import checksums, this_build
from game.replay.inputs import InputLog
from game.replay.limits import MAX_BARRIER_M, MAX_LANDMARKS, check_limit
from game.replay.records import Replay, Verification, unpack_built_in
from game.session.seats import ReplaySeat
from game.session.session import Session
from game.tracks.build import build_track
from game.tracks.plan import MAX_FEATURES, MAX_SCENERY, Plan
from systems.snapshot import restore
from systems.snapshot_codec import SnapshotError, from_bytes

MOST_NAMED = 6
MOST_EASING_M = MOST_RUN_OFF_M = 50  # more than a track file can ask for


@dataclass(frozen=True, slots=True)
class Verdict:
    same_until_s: int  # from the start of the countdown
    differing: list[str]  # the components that differ one second later
    notes: list[str]

    def __str__(self) -> str:
        if not self.differing:
            return "\n".join([f"verified: the same, bit for bit, for {self.same_until_s} s", *self.notes])
        named, more = ", ".join(self.differing[:MOST_NAMED]), len(self.differing) - MOST_NAMED
        headline = f"differs at {self.same_until_s + 1} s, in {named}" + f" and {more} more" * (more > 0)
        return "\n".join([headline, *self.notes])


def verify(
    replay: Replay, source: object, named_mods: Sequence[str] = (), track: Track | None = None
) -> Verdict:
    """`source` names the replay in messages. Without a `track`, it is built from the replay's plan.

    Bundled mods are switched on as they were. Any other must be among the `named_mods`.
    """
    verification, notes = replay.verification, _build_notes(replay.verification)
    mods = _mods(verification, named_mods, source)
    with blaming(source):
        offer_figures(mods)
        setup = _setup(verification, track or _exact_track(replay, source), mods)
        session = Session(setup, unpack_mode(*verification.mode))
        session.seats = {bike: ReplaySeat(InputLog(verification.inputs)) for bike in session.bikes}
        world, stamp = session.world, session.mods.stamp
        changed = [each.name for each in verification.mods if stamp.get(each.name) != each.digest]
        notes += [f"The mod {name} has changed." for name in changed]
        if verification.start is not None:
            try:
                restore(world, from_bytes(verification.start, world))
            except SnapshotError as error:
                notes.append(f"The grid could not be set as it was: {error}.")
        last_tick = replay.header.ticks
        if verification.altered is not None and verification.altered[0] < last_tick:
            last_tick, how = verification.altered
            notes.append(f"Checked no further: at {last_tick / TICK_HZ:.2f} s {how}.")
        while world.tick < last_tick - last_tick % TICK_HZ:
            session.tick()
            if world.tick % TICK_HZ == 0:
                then, now = verification.checks[world.tick], checksums(world)
                if then != now:
                    differing = [name for name in then | now if then.get(name) != now.get(name)]
                    return Verdict(world.tick // TICK_HZ - 1, differing, notes)
    return Verdict(world.tick // TICK_HZ, [], notes)


def _exact_track(replay: Replay, source: object) -> Track:
    if replay.verification.plan is None:
        raise UserError(
            f"{source}: its track's file had changed or was too large to keep, so it can only be watched"
        )
    plan = msgspec.convert(replay.verification.plan, Plan)
    sites = plan.sites or ()
    check_limit(len(sites), MAX_LANDMARKS, "landmarks")
    check_limit(sum(abs(each.length_m or 0.0) for each in sites), MAX_BARRIER_M, "m of landmarks")
    check_limit(
        len(plan.scenery) + len(plan.stretches), MAX_SCENERY + MAX_FEATURES, "features and pieces of scenery"
    )
    check_limit(abs(plan.easing_m), MOST_EASING_M, "m of easing")
    check_limit(abs(plan.run_off_m), MOST_RUN_OFF_M, "m of run-off")
    return build_track(replay.track.id, plan)


def _mods(verification: Verification, named: Sequence[str], source: object) -> tuple[str, ...]:
    offered = {each.name: each.name for each in verification.mods if each.bundled and is_bundled(each.name)}
    offered |= {name_of(find(mod)): mod for mod in named}
    wanted = [each.name for each in verification.mods]
    if missing := [name for name in wanted if name not in offered]:
        raise UserError(
            f"{source}: it was raced with the mod {missing[0]!r}, and a replay never loads a mod by itself. "
            "If you have it and trust it, name it with --mod"
        )
    if unused := [name for name in offered if name not in wanted]:
        raise UserError(f"{source}: it was raced without the mod {unused[0]!r}")
    return tuple(offered[name] for name in wanted)


def _setup(verification: Verification, track: Track, mods: tuple[str, ...]) -> RaceSetup:
    kept = verification.setup
    settings = {name: unpack_built_in(kept[name]) for name in RECORDED_FIELDS if name in kept}
    setup = RaceSetup(track, mods=mods, **settings)
    if not 0 <= setup.players <= setup.riders <= MAX_RIDERS:
        raise ValueError(f"it has {setup.riders} riders")
    return setup


def _build_notes(verification: Verification) -> list[str]:
    then, now = verification.stamp or this_build(), this_build()
    other_code = (
        f"The game's code has changed since it was recorded, by version {then.version}, so the race need not "
        "come out the same. It can still be watched."
    )
    notes = {
        other_code: then.code != now.code,
        "It was recorded with other tuning in data/.": then.data != now.data,
        f"It was recorded on {then.platform}; this is {now.platform}.": then.platform != now.platform,
    }
    return [note for note, applies in notes.items() if applies]
