"""What online play is like on a bad connection: `make netcode [ARGS="PART..."]`.

All but `soak` run by a simulated clock, over real sockets on loopback. `soak` takes an hour, and is left
out unless it is named.
"""

import argparse
from collections import Counter
from functools import partial
from multiprocessing import Pool
from statistics import mean

from components.combat import KICK, Weapon
from components.controls import Action
from components.events import Blocked, KickLanded, Parried, SwingLanded
from components.fight_rules import FightRules
from components.race import Progress
from game.base.paths import scratch_user_folder
from game.net.messages import Programme
from systems.rules.sightings import targets_of
from systems.schedule import Phase
from tests.support import roads, stand_in
from tests.support.online import Party, Saddle
from tests.support.relay import AWFUL, POOR
from tests.support.ride import Ride
from tools.fuzzing import peers
from tools.online_soak import soak as run_soak

TRACKS = "blackpine", "desert", "city"
SAME_STRIKE_TICKS = 36
HITS = KickLanded, SwingLanded
BLOWS = *HITS, Blocked, Parried


class Tempting(stand_in.Middling):
    """It rides into every brawl, and there only answers wind-ups."""

    fight_keys = stand_in.Answering.fight_keys


class Brawling(stand_in.Middling):
    fight_keys = stand_in.Fighting.fight_keys


class Swinging(stand_in.Middling):
    """It swings whenever that would reach, whatever the other's guard is doing."""

    def passing_m(self, other):
        return sum(self.strikes[self.ride[Weapon].name].across_m) / 2

    def fight_keys(self):
        has_target = any(each.can_swing for each in targets_of(self.world, self.bike))
        return {Action.SWING} if has_target and self.world.tick % 48 == 0 else set()


def hand_out_weapons(world, dt):
    """Each in turn, to everyone."""
    names = [name for name in world.single(FightRules).strikes if name != KICK]
    for _, weapon in world.query(Weapon):
        weapon.name = names[int(world.time / 4) % len(names)]


def figure(name, value, least=None, most=None):
    holds = (least is None or value >= least) and (most is None or value <= most)
    target = f"at least {least:g}" if least is not None else ""
    target += f"at most {most:g}" if most is not None else ""
    print(f"{name:<68}{value:>9.3f}  {target}{'' if holds else '  MISSED'}", flush=True)
    return holds


def watched_race(track, seed, people, system=None, **programme):
    """`people` are a kind of stand-in and a line for each. Returns each one's figures."""
    with Party(track, programme=Programme(laps=1, **programme), players=len(people), seed=seed) as party:
        blows, looked = [], [[] for _ in people]

        def seat_for(number, kind, race):
            def note(events):
                own = (each for each in events if isinstance(each, BLOWS) and pair_in(each)[0] == race.bike)
                for hit in own:
                    if not looked[number] or race.world.tick > looked[number][-1][0] + SAME_STRIKE_TICKS:
                        looked[number].append((race.world.tick, hit))

            race.on_tick = note
            return Saddle(kind, race)

        def note_blows(world, dt):
            blows.extend((world.tick, each) for kind in BLOWS for each in world.events(kind))

        for number, (kind, line) in enumerate(people):
            party.join(f"Rider {number}", line, partial(seat_for, number, kind), seed=seed)
        party.until_green().race.session.schedule.add_system(note_blows, Phase.WATCH)
        if system:
            party.race.session.schedule.add_system(system, Phase.INPUT, every=60)
        before = [
            (each.cpu_s, each.client.link.bytes_in, each.client.link.bytes_out) for each in party.guests
        ]
        host_s, began_s = party.host_cpu_s, party.now_s
        party.until_results()
        seconds = party.now_s - began_s
        return [
            _fighting(guest.race.bike, hits, blows)
            | {
                "line": line,
                "corrections": guest.race.corrections_mm,
                "frame_ms": (guest.cpu_s - cpu_s) / seconds / 60 * 1000,
                "down": (guest.client.link.bytes_in - bytes_in) / seconds / 1000,
                "up": (guest.client.link.bytes_out - bytes_out) / seconds / 1000,
                "host": (party.host_cpu_s - host_s) / seconds,
                "late": (seat := party.race.seats[guest.race.grid.seat]).missed_ticks / seat.ticks,
                "time_s": party.world.get(guest.race.bike, Progress).finish_time_s,
                "agrees": guest.client.results.report == party.reports[0]
                and guest.race.session.result.order == party.race.session.result.order,
            }
            for guest, hits, (_, line), (cpu_s, bytes_in, bytes_out) in zip(
                party.guests, looked, people, before, strict=True
            )
        ]


def pair_in(blow):
    """The attacker and the victim."""
    return (blow.bike, blow.victim) if isinstance(blow, HITS) else (blow.attacker, blow.bike)


def _fighting(bike, looked, blows):
    def outcome(blow):
        return "missed" if blow is None else "hit" if isinstance(blow, HITS) else "guarded"

    def judged(tick, shown):
        same = (
            each
            for at, each in blows
            if abs(at - tick) <= SAME_STRIKE_TICKS and pair_in(each) == pair_in(shown)
        )
        return next(same, None)

    return {
        "verdicts": Counter((outcome(shown), outcome(judged(tick, shown))) for tick, shown in looked),
        "stopped": sum(isinstance(each, Blocked | Parried) and each.bike == bike for _, each in blows),
        "swung": sum(isinstance(each, SwingLanded) and each.victim == bike for _, each in blows),
    }


def p99_m(riders):
    sizes = sorted(sum((each["corrections"] for each in riders), Counter()).elements())
    return sizes[int(0.99 * len(sizes))] / 1000


def _brawls(pool, seeds, people, **options):
    entries = [(TRACKS[seed % len(TRACKS)], seed, people) for seed in seeds]
    return [
        rider
        for race in pool.starmap(partial(watched_race, **options), entries, chunksize=1)
        for rider in race
    ]


def _feel(riders):
    """A swing at a person is shown as a touch, until the host says whether they guarded."""
    verdicts = sum((each["verdicts"] for each in riders), Counter())
    hits = sum(count for (shown, _), count in verdicts.items() if shown == "hit")
    reached = sum(count for (_, judged), count in verdicts.items() if judged != "missed")
    print(
        "  shown, and judged:", "; ".join(f"{count} {a}, {b}" for (a, b), count in sorted(verdicts.items()))
    )
    return [
        figure("  correction to one's own bike, 99th percentile, m", p99_m(riders), most=0.3),
        figure(
            f"  share of {hits} that were shown as hits, and were", verdicts["hit", "hit"] / (hits or 1), 0.95
        ),
        figure(
            f"  share of {verdicts.total()} that were shown to reach, and did",
            reached / (verdicts.total() or 1),
            0.95,
        ),
        figure("  share of commands that came late", mean(each["late"] for each in riders)),
        figure(
            "  share of clients that ended with the host's results",
            mean(each["agrees"] for each in riders),
            1,
        ),
    ]


BRAWLERS = [(Brawling, POOR)] * 4


def fights(pool, seeds):
    print("Four stand-ins at 120 ms, 20 ms of jitter and 3 % loss, among four rivals")
    return _feel(_brawls(pool, seeds, BRAWLERS))


def swings(pool, seeds):
    print("One stand-in swings at another, which answers each wind-up 0.25 s late. Both are at 120 ms")
    riders = _brawls(pool, seeds, [(Swinging, POOR), (Tempting, POOR)], system=hand_out_weapons, riders=2)
    stopped, swung = (sum(each[key] for each in riders) for key in ("stopped", "swung"))
    return [
        figure(
            f"  share of {stopped + swung} swings that were stopped", stopped / (stopped + swung or 1), 0.6
        )
    ]


def awful(pool, seeds):
    print("The same four, when a fifth has 250 ms and 10 % loss")
    riders = _brawls(pool, seeds, [*BRAWLERS, (stand_in.StandIn, AWFUL)])
    worst = [each for each in riders if each["line"] == AWFUL]
    return [
        *_feel([each for each in riders if each["line"] == POOR]),
        figure("  the fifth: share of races finished", mean(each["time_s"] is not None for each in worst), 1),
        figure("  the fifth: correction, 99th percentile, m", p99_m(worst)),
    ]


def _lap_over_offline(track):
    ride = Ride(roads.named(track), countdown=True, keys=True, brake_assist=True, laps=1)
    rider = stand_in.StandIn(ride)
    while ride[Progress].racing:
        rider.act()
        ride.session.tick()
    [online] = watched_race(track, 0, [(stand_in.StandIn, POOR)], riders=1)
    return abs(online["time_s"] / ride[Progress].finish_time_s - 1)


def laps(pool, seeds):
    print("A stand-in alone on each circuit, at 120 ms")
    return [
        figure(
            "  the most that a lap differs from offline, %",
            100 * max(pool.map(_lap_over_offline, TRACKS)),
            most=1,
        )
    ]


def crowd(pool, seeds):
    holds = []
    for mods in (), ("traffic", "police"):
        print("Eight stand-ins at 120 ms" + " with traffic and police" * bool(mods))
        riders = watched_race("desert", seeds[0], BRAWLERS * 2, bundled_mods=mods)
        holds += [
            figure("  the most that a client takes, kB/s", max(each["down"] for each in riders), most=25),
            figure("  the most that one sends, kB/s", max(each["up"] for each in riders)),
            figure("  the host's share of a core", riders[0]["host"], most=0.5),
            figure(
                "  a client's ms in a frame, with its network and its stand-in",
                mean(each["frame_ms"] for each in riders),
                most=3,
            ),
        ]
    return holds


def abuses(pool, seeds):
    print("Damaged messages, each way")
    cases = [*pool.map(peers.abuse_a_host, seeds), *pool.map(peers.abuse_players, seeds)]
    return [figure("  cases, none with a traceback or an effect on the race", sum(cases))]


def soak(pool, seeds):
    print("An hour of races between real processes, which join, leave and are killed")
    return [figure(*each) for each in run_soak(3600)]


PARTS = {part.__name__: part for part in (fights, swings, awful, laps, crowd, abuses, soak)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(PARTS)[:-1], help=", ".join(PARTS))
    parser.add_argument("--seeds", type=int, default=6)
    parser.add_argument("--first-seed", type=int, default=100)
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    with scratch_user_folder(), Pool() as pool:
        holds = [each for part in options.parts for each in PARTS[part](pool, seeds)]
    return int(not all(holds))


if __name__ == "__main__":
    raise SystemExit(main())
