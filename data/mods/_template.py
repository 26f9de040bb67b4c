"""Landing a kick refills your boost."""

from dataclasses import dataclass

from game.api import App, Boost, KickLanded, Pen, Phase, Rider, World


# State lives in components, so that rewinds, replays and reloads keep it.
@dataclass(slots=True)
class Bounty:
    refill: float = 0.5  # change this and save, while you ride
    claimed: int = 0


def hand_out(world: World) -> None:
    for bike, _ in world.query(Rider):
        world.add(bike, Bounty())


def reward_kicks(world: World, dt: float) -> None:
    for kick in world.events(KickLanded):
        bounty, boost = world.find(kick.bike, Bounty), world.get(kick.bike, Boost)
        if bounty is not None:  # another mod may have brought this rider in later
            bounty.claimed += 1
            boost.charge = min(boost.charge + bounty.refill, 1.0)


def draw(world: World, pen: Pen) -> None:
    pen.text(f"BOUNTIES {world.get(pen.bike, Bounty).claimed}", pen.width / 2, 40, align="centre")


def register(app: App) -> None:
    app.on_race_start(hand_out)
    app.add_system(reward_kicks, phase=Phase.COMBAT)
    app.on_draw(draw)
