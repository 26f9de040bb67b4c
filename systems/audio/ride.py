"""What the rider's own bike sounds like apart from its engine: air, rain, tyres, bodywork and boost."""

from pyglm.glm import length

from components.bike import Boost, Footing
from components.body import Body
from components.events import SceneryContact
from components.sound import Listener, RideSoundRules, Sound, SoundRules, Tone
from components.track import RoadPosition, Surface, Track
from components.view import Camera
from components.weather import Conditions
from systems.maths import damp, ramp
from systems.world import World


def voice_ride(world: World, dt: float) -> None:
    rules = world.single(SoundRules).ride
    for _, camera, listener in world.query(Camera, Listener):
        bike = camera.target
        footing, boosting = world.get(bike, Footing), world.get(bike, Boost).firing
        if boosting and not listener.boosting:
            listener.cues.append(Tone(Sound.IGNITE))
        listener.boosting = boosting
        # Contact comes and goes from tick to tick, so the scrape lingers to bridge the gaps.
        slides_mps = [each.sliding_mps for each in world.events(SceneryContact) if each.body == bike]
        lingering = listener.scrape * (1.0 - damp(dt, rules.scrape_fade_s))
        listener.scrape = max(lingering, ramp(max(slides_mps, default=0.0), rules.scrape_mps))
        listener.loops += [
            Tone(Sound.WIND, ramp(length(world.get(bike, Body).velocity), rules.wind_mps) ** 2),
            Tone(Sound.SQUEAL, sliding(rules, footing)),
            Tone(Sound.GRAVEL, _looseness(rules, footing.surface) * rolling(rules, footing)),
            Tone(Sound.SCRAPE, listener.scrape),
            Tone(Sound.BOOST, float(boosting)),
        ]
        if world.single(Conditions).is_wet:
            wash = ramp(abs(footing.forward_mps), rules.wind_mps) * footing.supported
            listener.loops += [
                Tone(Sound.RAIN, float(not _is_under_roof(world, bike))),
                Tone(Sound.SPRAY, wash),
            ]


def sliding(rules: RideSoundRules, footing: Footing) -> float:
    """0 to 1. Only a hard surface makes a tyre squeal."""
    gripping = footing.supported and footing.surface is not Surface.TERRAIN
    return ramp(abs(footing.slip_mps), rules.squeal_slip_mps) if gripping else 0.0


def rolling(rules: RideSoundRules, footing: Footing) -> float:
    """0 to 1: how much of the surface comes up through the wheels."""
    return ramp(abs(footing.forward_mps), rules.gravel_mps) if footing.supported else 0.0


def _is_under_roof(world: World, bike: int) -> bool:
    station = world.get(bike, RoadPosition).station
    roofs = (each.rows for each in world.single(Track).landmarks if each.kind.roof_m)
    return any(rows.start <= station < rows.stop for rows in roofs)


def _looseness(rules: RideSoundRules, surface: Surface) -> float:
    if surface is Surface.SHOULDER:
        return rules.shoulder_gravel
    return 1.0 if surface in (Surface.TERRAIN, Surface.DIRT) else 0.0
