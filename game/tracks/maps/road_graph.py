"""The best single line through the pieces of one road."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from components.track import Floats
from game.tracks.maps.osm_tags import Joining

Spot = complex  # metres east and north. Streets that share a node have the very same number there
Steps = Callable[[Spot], Iterable[tuple[Spot, float]]]  # where one may go next, and at what cost

ONE_WAY_STEP_M = 25.0  # so that each point of a carriageway has one of the other's beside it
MOST_SEARCHED = 500  # spots, from one dead end
MOST_IN_A_CELL = 40
FACING = -0.8  # the cosine between the headings of two carriageways
RETRACING = 50.0  # how much longer the way out counts, when looking for another way back


@dataclass(frozen=True, slots=True)
class Route:
    line: Floats  # a loop's last row repeats its first
    is_loop: bool
    gaps_m: list[float]  # that it crosses by other streets, or in a straight line
    left_out_m: float  # of branches and separate pieces
    is_dual: bool


class Graph:
    def __init__(self) -> None:
        self.edges: dict[Spot, dict[Spot, float]] = defaultdict(dict)
        self.one_way: dict[Spot, complex] = {}  # with the heading there

    def add(self, line: Sequence[Spot], wrong_way: float = 1.0, weight: float = 1.0) -> None:
        for one, other in pairwise(line):
            if one != other:
                cost = abs(other - one) * weight
                self.edges[one][other] = min(cost, self.edges[one].get(other, np.inf))
                self.edges[other][one] = min(cost * wrong_way, self.edges[other].get(one, np.inf))

    def add_one_way(self, line: Sequence[Spot], wrong_way: float, weight: float) -> None:
        for one, other in pairwise(line):
            count = min(int(abs(other - one) / ONE_WAY_STEP_M) + 1, 100)
            spots = [*(one + (other - one) * step / count for step in range(count)), other]
            self.add(spots, wrong_way, weight)
            if one != other:
                self.one_way |= dict.fromkeys(spots, (other - one) / abs(other - one))

    def steps(self, spot: Spot) -> Iterable[tuple[Spot, float]]:
        return self.edges.get(spot, {}).items()

    def pieces(self) -> list[list[Spot]]:
        seen, pieces = set[Spot](), []
        for spot in self.edges:
            if spot not in seen:
                pieces.append([each for each, _ in _spread([spot], self.steps, {})])
                seen.update(pieces[-1])
        return pieces


def best_route(road: Graph, others: Callable[[list[Spot]], Graph], joining: Joining) -> Route | None:
    """`others` gives the streets round some spots, by which a gap in the road may be crossed."""
    if not road.edges:
        return None
    own = {spot: set(nexts) for spot, nexts in road.edges.items()}
    _bridge_gaps(road, others, joining)
    beside = _carriageways(road, joining.carriageways_m)
    piece = max(road.pieces(), key=lambda spots: _span(spots) + _length_of(road, spots))
    line = _end_to_end(road, piece, beside)
    loop = _loop(road, piece, beside, joining)
    if is_loop := bool(loop and _length(loop) >= joining.loop_share * _length(line)):
        line = loop
    gaps_m, was_own = [], True
    for one, other in pairwise(line):
        if not (is_own := other in own.get(one, ())):
            gaps_m += [0.0] * was_own
            gaps_m[-1] += abs(other - one)
        was_own = is_own
    across = {each for spot in line for each in beside.get(spot, ())}
    ridden = across.union(line)
    left_out_m = sum(abs(one - other) for one in own for other in own[one] if not {one, other} <= ridden) / 2
    is_dual = _length_of(road, across.difference(line)) > 2 * joining.carriageways_m
    spots = np.array(line)
    return Route(np.column_stack([spots.real, spots.imag]), is_loop, gaps_m, left_out_m, is_dual)


def _spread(starts: Iterable[Spot], steps: Steps, before: dict[Spot, Spot]) -> Iterator[tuple[Spot, float]]:
    """Dijkstra's search: each spot, nearest first. `before` is filled with the way back."""
    queue, done = [(0.0, number, spot, spot) for number, spot in enumerate(starts)], set[Spot]()
    count = len(queue)
    while queue:
        cost, _, spot, last = heapq.heappop(queue)
        if spot not in done:
            done.add(spot)
            before[spot] = last
            yield spot, cost
            for onward, more in steps(spot):
                if onward not in done:
                    heapq.heappush(queue, (cost + more, count := count + 1, onward, spot))


def _way_to(spot: Spot, before: dict[Spot, Spot]) -> list[Spot]:
    line = [spot]
    while before[line[-1]] != line[-1]:
        line.append(before[line[-1]])
    return line[::-1]


def _shortest(starts: list[Spot], ends: list[Spot], steps: Steps) -> tuple[float, list[Spot]]:
    before: dict[Spot, Spot] = {}
    spot, cost = next(each for each in _spread(starts, steps, before) if each[0] in ends)
    return cost, _way_to(spot, before)


def _length(line: Sequence[Spot]) -> float:
    return float(np.abs(np.diff(line)).sum())


def _span(spots: Sequence[Spot]) -> float:
    return float(np.hypot(np.ptp(np.real(spots)), np.ptp(np.imag(spots))))


def _length_of(road: Graph, spots: Iterable[Spot]) -> float:
    return sum(abs(one - other) for one in spots for other in road.edges[one]) / 2


def _bridge_gaps(road: Graph, others: Callable[[list[Spot]], Graph], joining: Joining) -> None:
    """Join separate pieces from their dead ends, by the shortest links first."""
    import shapely

    pieces = road.pieces()
    ends = [spot for spot, nexts in road.edges.items() if len(nexts) == 1]
    if len(pieces) == 1 or not ends:
        return
    piece_of = {spot: number for number, piece in enumerate(pieces) for spot in piece}
    streets = others(ends)
    links = [link for end in ends for link in _links_from(end, streets, piece_of, joining.by_streets_m)]
    points = np.asarray(shapely.points(np.real(ends), np.imag(ends)))
    tree = shapely.STRtree(points)
    for one, point in zip(ends, points, strict=True):
        for row in tree.query(point, "dwithin", joining.straight_m)[:20].tolist():
            # A real street is preferred, unless it is a long way round.
            links.append((4 * abs(ends[row] - one) + joining.straight_m, [one, ends[row]]))
    leaders = list(range(len(pieces)))

    def leader(spot: Spot) -> int:
        number = piece_of[spot]
        while leaders[number] != number:
            leaders[number] = leaders[leaders[number]]
            number = leaders[number]
        return number

    for _, link in sorted(links, key=lambda each: each[0]):
        if (first := leader(link[0])) != (last := leader(link[-1])):
            leaders[first] = last
            road.add(link)


def _links_from(
    end: Spot, streets: Graph, piece_of: dict[Spot, int], within_m: float
) -> Iterator[tuple[float, list[Spot]]]:
    """The shortest way by other streets to each piece that is near, with its length."""

    def steps(spot: Spot) -> Iterable[tuple[Spot, float]]:
        return streets.steps(spot) if spot == end or spot not in piece_of else ()

    before, reached = dict[Spot, Spot](), {piece_of[end]}
    for spot, cost in _spread([end], steps, before):
        if cost > within_m or len(before) > MOST_SEARCHED:
            return
        if spot in piece_of and piece_of[spot] not in reached:
            reached.add(piece_of[spot])
            yield cost, _way_to(spot, before)


def _carriageways(road: Graph, within_m: float) -> dict[Spot, list[Spot]]:
    """For each spot on a one-way road, the nearest that are close beside it and face the other way."""
    cells = defaultdict[tuple[float, float], list[Spot]](list)
    for spot in road.one_way:
        cells[spot.real // within_m, spot.imag // within_m].append(spot)
    beside = defaultdict[Spot, list[Spot]](list)
    for (east, north), spots in cells.items():
        around = (cells.get((east + x, north + y), []) for x in (-1, 0, 1) for y in (-1, 0, 1))
        near = [each for cell in around for each in cell[:MOST_IN_A_CELL]]
        mine, theirs = (np.array([road.one_way[each] for each in some]) for some in (spots, near))
        apart_m = np.abs(np.subtract.outer(spots, near))
        apart_m[np.outer(mine.conjugate(), theirs).real > FACING] = np.inf
        for spot, row, gap_m in zip(spots, apart_m.argmin(axis=1).tolist(), apart_m.min(axis=1), strict=True):
            if gap_m <= within_m:
                beside[spot].append(near[row])
                beside[near[row]].append(spot)
    return dict(beside)


def _furthest_apart(road: Graph, spots: list[Spot], beside: dict[Spot, list[Spot]]) -> tuple[Spot, Spot]:
    """Stepping between carriageways is allowed, or the longest way would be up one and down the other."""
    among = set(spots)

    def steps(spot: Spot) -> Iterable[tuple[Spot, float]]:
        nexts = (*road.edges[spot], *beside.get(spot, ()))
        return ((each, abs(each - spot)) for each in nexts if each in among)

    *_, (one, _) = _spread(spots[:1], steps, {})
    *_, (other, _) = _spread([one], steps, {})
    return one, other


def _end_to_end(road: Graph, piece: list[Spot], beside: dict[Spot, list[Spot]]) -> list[Spot]:
    among = set(piece)
    ends = [[end, *among.intersection(beside.get(end, ()))] for end in _furthest_apart(road, piece, beside)]
    if set(ends[0]) & set(ends[1]):
        ends = [end[:1] for end in ends]
    ways = [_shortest(first, last, road.steps) for first, last in (ends, ends[::-1])]
    # With the traffic; or where it runs both ways, as the first of the road's pieces was drawn.
    order = {spot: number for number, spot in enumerate(road.edges)}
    _, line = min(
        ways, key=lambda way: (round(way[0]), -sum(order[b] > order[a] for a, b in pairwise(way[1])))
    )
    return line


def _loop(road: Graph, piece: list[Spot], beside: dict[Spot, list[Spot]], joining: Joining) -> list[Spot]:
    """Out to the far side and back by another way, if there is one that is not just the other carriageway."""
    counts = {spot: len(road.edges[spot]) for spot in piece}
    ends = [spot for spot in piece if counts[spot] == 1]
    while ends:
        del counts[end := ends.pop()]
        for spot in road.edges[end].keys() & counts.keys():
            counts[spot] -= 1
            ends += [spot] * (counts[spot] == 1)
    if not counts:
        return []
    loops = []
    for first, last in (pair := _furthest_apart(road, list(counts), beside), pair[::-1]):
        cost, out = _shortest([first], [last], road.steps)
        used = {*out, *(each for spot in out for each in beside.get(spot, ()))}

        def steps(spot: Spot, used: set[Spot] = used) -> Iterable[tuple[Spot, float]]:
            return (
                (each, more * RETRACING if {spot, each} <= used else more) for each, more in road.steps(spot)
            )

        _, back = _shortest([last], [first], steps)
        loops.append((cost + sum(road.edges[a][b] for a, b in pairwise(back)), _largest_ring(out + back[1:])))
    ring = min(loops, key=lambda loop: loop[0])[1]
    area_m2 = abs(sum((one.conjugate() * other).imag for one, other in pairwise(ring))) / 2
    is_thin = area_m2 < _length(ring) * joining.carriageways_m / 2
    is_dual = sum(spot in beside for spot in ring) > len(ring) / 2
    return [] if is_thin and is_dual else ring


def _largest_ring(walk: list[Spot]) -> list[Spot]:
    """A closed walk splits into rings wherever it revisits a spot. This is the longest of them."""
    trail, rows, rings = list[Spot](), dict[Spot, int](), [walk[:1]]
    for spot in walk:
        if spot in rows:
            rings.append([*trail[rows[spot] :], spot])
            for each in rings[-1][1:-1]:
                del rows[each]
            del trail[rows[spot] + 1 :]
        else:
            rows[spot] = len(trail)
            trail.append(spot)
    return max(rings, key=lambda ring: _length(ring) * (len(ring) > 3))
