"""What the HUD remembers from one frame to the next: splits, and the latest news."""

from components.combat import Fall
from components.events import Crashed, GateEarned, LapCompleted, Recovered, Serviced, Takedown
from components.race import Progress, Race, Standings
from components.recovery import RecoveryReason
from components.track import Track
from components.view import Camera, Hud
from systems.render.hud.falls import fall_in_words
from systems.render.hud.style import clock, ordinal
from systems.world import World

EXPECTED_RECOVERIES = (RecoveryReason.CRASH, RecoveryReason.REQUESTED)


def time_splits(world: World, dt: float) -> None:
    """Compare each gate with the same gate on the rider's best lap."""
    for _, camera, hud in world.query(Camera, Hud):
        progress = world.get(camera.target, Progress)
        for lap in world.events(LapCompleted):
            if lap.bike == camera.target:
                if hud.best_s is None or lap.time_s < hud.best_s:
                    hud.best_s, hud.best_gate_times_s = lap.time_s, hud.gate_times_s
                hud.gate_times_s, hud.gap_to_best_s = {}, None
        for earned in world.events(GateEarned):
            gate = (earned.count - 1) % len(world.single(Track).gates)
            if earned.bike == camera.target and gate and earned.time_s > progress.lap_started_s:
                split_s = hud.gate_times_s[gate] = earned.time_s - progress.lap_started_s
                if gate in hud.best_gate_times_s:
                    hud.gap_to_best_s = split_s - hud.best_gate_times_s[gate]


def gather_news(world: World, dt: float) -> None:
    for _, camera, hud in world.query(Camera, Hud):
        if news := _lap_news(world, camera.target) or _other_news(world, camera.target):
            (hud.banner, hud.banner_note), hud.banner_from_s = news, world.time
            hud.banner, hud.next_banner = hud.next_banner or hud.banner, ""


def _lap_news(world: World, bike: int) -> tuple[str, str] | None:
    for lap in world.events(LapCompleted):
        if lap.bike == bike:
            left, place = world.single(Race).laps - lap.lap, world.get(bike, Progress).place
            if not left:
                has_rivals = len(world.single(Standings).order) > 1
                return "FINISH", f"{ordinal(place)} PLACE" if has_rivals else clock(lap.time_s)
            return "FINAL LAP" if left == 1 else f"LAP {lap.lap + 1}", clock(lap.time_s)
    return None


def _other_news(world: World, bike: int) -> tuple[str, str] | None:
    for crashed in world.events(Crashed):
        if crashed.bike == bike:
            blow = next((each.blow for each in world.events(Takedown) if each.victim == bike), None)
            return "CRASH", fall_in_words(world, Fall(crashed.reason, crashed.takedown_by, blow)).upper()
    for recovered in world.events(Recovered):
        if recovered.bike == bike and recovered.reason not in EXPECTED_RECOVERIES:
            return "BACK ON TRACK", recovered.reason.upper()
    if any(serviced.bike == bike for serviced in world.events(Serviced)):
        return "GOOD AS NEW", "TYRES, BRAKES AND BODYWORK"
    return None
