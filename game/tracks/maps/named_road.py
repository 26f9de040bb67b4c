"""A road from a map alone, by its name or number."""

import difflib
import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from components.track import Floats
from game.base import tuning
from game.base.errors import UserError
from game.base.progress import OnProgress, give_way, part_of, unwatched
from game.base.words import counted, tidy_name
from game.tracks.formats.survey import Survey, distances_along, length_of, middle_of, to_degrees, to_metres
from game.tracks.maps.osm_chunks import too_large
from game.tracks.maps.osm_tags import meanings
from game.tracks.maps.road_graph import ONE_WAY_STEP_M, Graph, Route, Spot, best_route
from game.tracks.maps.street_file import Street, read_streets
from game.tracks.maps.wanted import Wanted, wanted_for
from game.tracks.plan import Building

MOST_LISTED, MOST_SUGGESTED = 300, 8
MAX_ROAD_POINTS = 100_000  # of all the streets with one name
LISTING_POINTS = 300_000  # after as many as this, the list is long enough
SLIP_ROAD = 2.0  # a slip road counts as this many times longer, so that the main road is followed
LEAST_LEFT_OUT_M = 30.0
PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})  # noqa: RUF001


@dataclass(frozen=True, slots=True)
class NamedRoad:
    name: str  # which `road_named` takes
    length_m: float
    outline: Floats  # metres east and north of an origin that all of a map's roads share
    is_loop: bool
    wanted: Wanted


def road_named(path: Path, name: str, progress: OnProgress = unwatched) -> Survey:
    network = Network(path, read_streets(path, part_of(progress, 0.0, 0.9)))
    progress(0.9, "Finding the road")
    key = plain(name)
    if key not in network.named and ";" in name:
        key = next((part for part in map(plain, name.split(";")) if part in network.named), key)
    if (route := network.route(key)) is None:
        raise UserError(f"{path}: there is no road called {tidy_name(name)!r}. {network.suggestions(key)}")
    title, degrees = network.title(key), to_degrees(route.line, network.origin)
    origin = middle_of(degrees)
    points = np.column_stack([to_metres(degrees, origin), np.full(len(degrees), np.nan)])
    return Survey(title, points, lambda row: f"{path}, {title}", None, _notes(route), origin)


def roads_in(path: Path, progress: OnProgress = unwatched) -> list[NamedRoad]:
    """Those that are long enough to race, longest first. Of a large map, only the longest."""
    network = Network(path, read_streets(path, part_of(progress, 0.0, 0.7)))
    return network.roads(part_of(progress, 0.7, 1.0))


def listing(roads: list[NamedRoad]) -> str:
    shown = ", ".join(f"{road.name!r} ({road.length_m / 1000:.1f} km)" for road in roads[:MOST_SUGGESTED])
    if not roads:
        return "It has no named road that is long enough to race"
    return f"Its {'longest roads are' if len(roads) > MOST_SUGGESTED else 'roads are'}: {shown}"


def plain(name: str) -> str:
    """Without case, accents, spaces or punctuation."""
    letters = unicodedata.normalize("NFKD", name.casefold()).translate(PLAIN_LETTERS)
    return "".join(each for each in letters if each.isalnum() or unicodedata.category(each) == "Mc")


class Network:
    def __init__(self, path: Path, streets: list[Street]) -> None:
        import shapely

        self._path, self._streets = path, streets
        self.named = defaultdict[str, list[int]](list)
        self._spellings = defaultdict[str, Counter[str]](Counter)
        self._listed_m = defaultdict[str, float](float)
        sizes = np.array([len(street.degrees) for street in streets])
        firsts, degrees = sizes.cumsum() - sizes, np.concatenate([street.degrees for street in streets])
        self.origin = middle_of(degrees[firsts[:: len(firsts) // 5000 + 1]])
        metres = np.concatenate(
            [to_metres(part, self.origin) for part in np.array_split(degrees, len(degrees) // 2**17 + 1)]
        )
        self._lines = [
            metres[first : first + size] for first, size in zip(firsts.tolist(), sizes.tolist(), strict=True)
        ]
        self._tree = shapely.STRtree(
            np.asarray(
                shapely.box(*np.minimum.reduceat(metres, firsts).T, *np.maximum.reduceat(metres, firsts).T)
            )
        )
        along_m = distances_along(metres)
        lengths_m = along_m[firsts + sizes - 1] - along_m[firsts]
        # How many spots each street has in a `Graph`, which subdivides those that are one-way.
        self._sizes = sizes + lengths_m / ONE_WAY_STEP_M * [street.is_one_way for street in streets]
        keys: dict[str, str] = {}
        for number, length_m in enumerate(lengths_m.tolist()):
            street = streets[number]
            for name in (*street.names, *street.other_names):
                key = keys.get(name) or keys.setdefault(name, plain(name))
                if key and self.named[key][-1:] != [number]:
                    self.named[key].append(number)
                    self._spellings[key][name] += 1
                    self._listed_m[key] += length_m * (name in street.names)

    def title(self, key: str) -> str:
        return self._spellings[key].most_common(1)[0][0]

    def route(self, key: str) -> Route | None:
        numbers = self.named.get(key, [])
        if self._sizes[numbers].sum() > MAX_ROAD_POINTS:
            raise self._too_large(key)
        road, joining = Graph(), meanings().joining
        for number in (*numbers, *self._roundabouts_on(numbers)):
            street, spots = self._streets[number], self._spots(number)
            if street.is_roundabout:
                road.add(spots, 2 * joining.wrong_way)
            elif street.is_one_way:
                road.add_one_way(spots, joining.wrong_way, SLIP_ROAD if street.is_slip_road else 1.0)
            else:
                road.add(spots)
            if len(road.edges) > 2 * MAX_ROAD_POINTS:
                raise self._too_large(key)
        return best_route(road, self._streets_round, joining)

    def roads(self, progress: OnProgress = unwatched, most: int = MOST_LISTED) -> list[NamedRoad]:
        shortest_m = tuning.load("building", Building).length_m[0]
        keys = [key for key, length_m in self._listed_m.items() if length_m >= shortest_m]
        keys = sorted(keys, key=lambda key: -self._listed_m[key])[:most]
        roads, points = [], 0
        for number, key in enumerate(keys):
            progress(number / len(keys), "Finding its roads")
            if number % 10 == 0:
                give_way()
            size = self._sizes[self.named[key]].sum()
            if (
                size <= MAX_ROAD_POINTS
                and (points := points + size) <= LISTING_POINTS
                and (route := self.route(key))
            ):
                length_m = length_of(route.line)
                if length_m >= shortest_m:
                    wanted = wanted_for(route.line, self.origin)
                    roads.append(NamedRoad(self.title(key), length_m, route.line, route.is_loop, wanted))
        return sorted(roads, key=lambda road: -road.length_m)

    def suggestions(self, key: str) -> str:
        holding = sorted(
            (each for each in self.named if key and key in each), key=lambda each: -self._listed_m[each]
        )
        likely = [
            *dict.fromkeys([*holding, *difflib.get_close_matches(key[:80], self.named, MOST_SUGGESTED)])
        ]
        likely = [each for each in likely if each != key]
        if not likely:
            return listing(self.roads(most=4 * MOST_SUGGESTED))
        return f"Did you mean {', '.join(repr(self.title(each)) for each in likely[:MOST_SUGGESTED])}?"

    def _too_large(self, key: str) -> UserError:
        return too_large(self._path, f"{MAX_ROAD_POINTS:,} points in roads called {self.title(key)!r}")

    def _spots(self, number: int) -> list[Spot]:
        return list(self._lines[number].view(complex)[:, 0].tolist())

    def _near(self, spots: list[Spot], within_m: float) -> list[int]:
        import shapely

        found: set[int] = set()
        for spot in spots:
            box = shapely.box(
                spot.real - within_m, spot.imag - within_m, spot.real + within_m, spot.imag + within_m
            )
            found.update(self._tree.query(box)[:1000].tolist())
        return sorted(found)

    def _roundabouts_on(self, numbers: list[int]) -> list[int]:
        """Roundabouts seldom have the road's name, so they are found by touch, one arc after another."""
        ends = [self._spots(number)[row] for number in numbers for row in (0, -1)]
        near = set(self._near(ends, meanings().joining.straight_m)) - set(numbers)
        left = {number: self._spots(number) for number in sorted(near) if self._streets[number].is_roundabout}
        reached, found = set(ends), list[int]()
        for _ in range(8):
            for number in [number for number, spots in left.items() if not reached.isdisjoint(spots)]:
                found.append(number)
                reached.update(left.pop(number))
        return found

    def _streets_round(self, spots: list[Spot]) -> Graph:
        streets = Graph()
        for number in self._near(spots, meanings().joining.by_streets_m / 2):
            if len(streets.edges) < 2 * MAX_ROAD_POINTS:
                streets.add(self._spots(number))
        return streets


def _notes(route: Route) -> tuple[str, ...]:
    notes = []
    if route.gaps_m:
        notes.append(
            f"Joined it across {counted(len(route.gaps_m), 'gap')}, of {sum(route.gaps_m):,.0f} m in all"
        )
    if route.is_dual:
        notes.append("Took one carriageway where it has two")
    if route.left_out_m >= LEAST_LEFT_OUT_M:
        notes.append(f"Left out {route.left_out_m:,.0f} m of its branches, roundabouts and separate pieces")
    return tuple(notes)
