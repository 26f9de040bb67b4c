"""Two riders who hold station side by side, and strike or guard when they are told to."""

from collections.abc import Callable, Sequence

from components.bike import Bike
from components.clock import TICK_HZ
from components.combat import FIST, KICK, Side, Strike, StrikePhase, Weapon
from components.fight_rules import FightRules
from components.track import RoadPosition, Track
from game.desktop.studio import Studio
from systems.rules.strikes import seconds_to_blow
from tests.support.ride import KMH, Ride

START_M, KMH_HELD, PATIENCE_S = 60.0, 150.0, 12.0
NAMES, LIVERIES = ("You", "Brick", "Halo", "Diesel"), (0, 2, 6, 5)
CATCHING_UP_PER_S, GETAWAY_M = 2.5, 10.0


class Duel:
    """The camera follows the hero. The foe is on `side`, in the middle of the reach of the move `apart`."""

    def __init__(
        self,
        studio: Studio,
        track: Track,
        apart: str,
        side: Side = Side.RIGHT,
        extras_m: Sequence[tuple[float, float]] = (),
        start_m: float = START_M,
    ) -> None:
        """Each of `extras_m` is another rider, so far ahead of the foe and so far to their right."""
        self.studio = studio
        self.ride = Ride(track, 2 + len(extras_m), player_names=NAMES, player_liveries=LIVERIES)
        self.world, (self.hero, self.foe, *others) = self.ride.world, self.ride.bikes
        self.side, self.on_tick = side, lambda: None
        gap_m = sum(self.world.single(FightRules).strikes[apart].across_m) / 2 + 0.1
        self._places = {self.hero: (0.0, 0.0), self.foe: (0.0, gap_m * side)}
        for bike, (ahead_m, right_m) in zip(others, extras_m, strict=True):
            self._places[bike] = ahead_m, gap_m * side + right_m
        self._held: dict[int, dict[str, bool]] = {bike: {} for bike in self._places}
        for bike, (ahead_m, lateral_m) in self._places.items():
            self.ride.put(start_m + ahead_m, lateral_m, KMH_HELD, bike=bike)
        self.view = studio.show(self.ride.session, views=1)

    def arm(self, hero: str = FIST, foe: str = FIST) -> None:
        self.world.get(self.hero, Weapon).name, self.world.get(self.foe, Weapon).name = hero, foe

    def hold(self, bike: int, **buttons: bool) -> None:
        self._held[bike] = buttons

    def strike(self, bike: int, move: str = "swing") -> None:
        """Until the wind-up has begun."""
        is_right = (self.side is Side.RIGHT) == (bike == self.hero)
        button = ("kick_right" if is_right else "kick_left") if move == KICK else "swing"
        self.until(lambda: self.ride[Strike, bike].phase is StrikePhase.READY)
        self.hold(bike, **{button: True})
        self.until(lambda: self.ride[Strike, bike].is_coming)
        self.hold(bike)

    def until_blow_in(self, bike: int, seconds: float) -> None:
        self.until(lambda: seconds_to_blow(self.world, self.ride[Strike, bike]) <= seconds)

    def run(self, seconds: float) -> None:
        end = self.world.tick + round(seconds * TICK_HZ)
        self.until(lambda: self.world.tick >= end)

    def until(self, happened: Callable[[], object]) -> None:
        while not happened():
            if self.world.time > PATIENCE_S:
                raise SystemExit("the staged fight did not go to plan")
            self._hold_stations()
            self.studio.run_until(self.world.tick + 1)
            self.on_tick()

    def _hold_stations(self) -> None:
        """The hero waits for a foe who has been slowed, but rides away from one who is down."""
        along_m = {bike: self.ride[RoadPosition, bike].distance_m for bike in self._places}
        level_m = (along_m[self.hero] + along_m[self.foe]) / 2
        if not self.ride[Bike, self.foe].ridden:
            level_m = along_m[self.hero] + GETAWAY_M
        for bike, (ahead_m, lateral_m) in self._places.items():
            short_m = max(level_m + ahead_m - along_m[bike], -2.0)
            self.ride.cruise(
                KMH_HELD + short_m * CATCHING_UP_PER_S / KMH, lateral_m, bike, **self._held[bike]
            )
