"""Search for a way round a lap."""

import gymnasium
import numpy as np

env = gymnasium.make("game.gym:Rampage-v0", track="desert")


def act(weights, seen):
    speed, across, heading, bends = seen[0], seen[2], seen[3], seen[9:18]
    steer = np.dot(weights[:3], [-across, -8 * heading, 20 * bends[0] * speed**2])
    pedal = 1.0 - np.dot(weights[3:], [speed, 20 * abs(bends[:5]).max() * speed**2])
    return np.clip([steer, 3 * pedal, -1.0, 0.0], -1.0, 1.0).astype(np.float32)


def attempt(weights):
    """The reward, less a little for time, and the time if it finished. Leaving the road ends it."""
    (seen, info), total, finished, stalled = env.reset(seed=0), 0.0, False, False
    while not (finished or stalled or abs(seen[2]) > 0.7):
        seen, reward, finished, stalled, info = env.step(act(weights, seen))
        total += reward
    return total - 0.02 * info["time_s"], info["time_s"] if finished else None


dice, weights = np.random.default_rng(0), np.zeros(5)
best, lap_s = attempt(weights)
for number in range(120):
    tried = abs(weights + dice.normal(0.0, 0.15 if lap_s else 0.5, 5))
    score, time_s = attempt(tried)
    if score > best:
        weights, best, lap_s = tried, score, time_s
        print(f"try {number}: {best:.1f}", f"and a lap in {lap_s:.1f} s" if lap_s else "")
