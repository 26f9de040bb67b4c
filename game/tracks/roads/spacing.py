"""Where a road comes near itself: stretches side by side are parted, and crossings are squared up.

A meeting is a run of rows that each have the same other stretch beside them. If the road leaves on the side
that it came in, it is kept to that side throughout, however often the noise crossed over. Otherwise it
crosses exactly once.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from components.track import Flags, Floats
from game.tracks.roads.course import Complexes, Course, near_pairs, pairs_of
from systems.arrays import blur
from systems.rows import Indices, runs_of

REACH = 1.3  # of the wanted gap: how far away a meeting begins
OWN_BEND = 1.5  # of the wanted gap: rows nearer than this along the road are the same bend
HAIRPIN = 4.0  # of the wanted gap: a meeting that ends this near itself along the road ends in a hairpin
LINK_ROWS = 3, 12  # the most that one pair of a meeting is from the next, on each stretch
ENOUGH = 0.85  # of the wanted gap or angle


@dataclass(frozen=True, slots=True)
class Meeting:
    rows: Indices
    others: Indices  # the row of the other stretch that is nearest to each
    away: Complexes  # the direction in which each row belongs, seen from the other stretch
    gaps_m: Floats  # how far it is in that direction: negative on the wrong side
    wanted_m: Floats
    crosses: bool

    @property
    def is_cramped(self) -> bool:
        return bool((self.gaps_m < ENOUGH * self.wanted_m - 1.0).any())


def find_meetings(course: Course, gap_m: float, crossing_deg: float) -> list[Meeting]:
    return [
        _meeting(course, rows, others, gap_m, math.sin(math.radians(crossing_deg)))
        for rows, others in _chains(course, *_facing_rows(course, gap_m))
    ]


def rows_taken(course: Course, meetings: list[Meeting]) -> Flags:
    """Whether each row is on either stretch of one of them."""
    taken = np.zeros(len(course.rows), dtype=bool)
    for meeting in meetings:
        taken[meeting.rows] = taken[meeting.others] = True
    return taken


def part(course: Course, meetings: list[Meeting], over_m: float) -> Course:
    """Push both stretches of each meeting half of the way, gradually along the road."""
    pushes = np.zeros(len(course.rows), dtype=complex)
    for meeting in meetings:
        push = meeting.away * (meeting.wanted_m - meeting.gaps_m).clip(min=0.0) / 2
        np.add.at(pushes, meeting.rows, push)
        np.add.at(pushes, meeting.others, -push / np.bincount(meeting.others)[meeting.others])
    if course.closed:
        pushes[-1] = pushes[0]
    else:
        pushes[[0, -1]] = pushes[[1, -2]]
    return course.moved(blur(pairs_of(pushes), over_m / course.step_m, course.closed))


def _facing_rows(course: Course, gap_m: float) -> tuple[Indices, Indices]:
    """Each row, paired with the nearest row of every other stretch within reach."""
    spots = course.spots[:-1] if course.closed else course.spots
    mine, theirs = near_pairs(spots, REACH * gap_m)
    distant = course.apart_m(mine, theirs) > OWN_BEND * gap_m
    mine, theirs = mine[distant], theirs[distant]
    before, here, after = (
        np.abs(spots.take(theirs + step, mode="wrap" if course.closed else "clip") - spots[mine])
        for step in (-1, 0, 1)
    )
    nearest = (here <= before) & (here <= after)
    return mine[nearest], theirs[nearest]


def _chains(course: Course, mine: Indices, theirs: Indices) -> Iterator[tuple[Indices, Indices]]:
    """The pairs of each meeting in order, seen from the earlier of its two stretches."""
    seam, count = 0, course.cells if course.closed else len(course.rows)
    if course.closed and len(lonely := runs_of(~np.isin(np.arange(count), mine))):
        seam = int(lonely[np.diff(lonely).argmax()].mean())  # so that no meeting lies across it
    pairs = (np.column_stack([mine, theirs]) - seam) % count
    chains: list[list[list[int]]] = []
    growing: list[list[list[int]]] = []
    for row, other in sorted(pairs[pairs[:, 0] < pairs[:, 1]].tolist()):
        growing = [chain for chain in growing if row - chain[-1][0] <= LINK_ROWS[0]]
        chain = min(growing, key=lambda chain: abs(other - chain[-1][1]), default=None)
        if chain is None or abs(other - chain[-1][1]) > LINK_ROWS[1]:
            chains.append(chain := [])
            growing.append(chain)
        chain.append([row, other])
    for chain in chains:
        rows, others = (np.array(chain).T + seam) % count
        yield rows, others


def _meeting(course: Course, rows: Indices, others: Indices, gap_m: float, sine: float) -> Meeting:
    offsets = (course.spots[rows] - course.spots[others]) / course.headings[others]
    leftward_m, left = offsets.imag, 1j * course.headings[others]
    # Beyond the end of a stage, the other stretch is not beside this one but ahead of it.
    wanted_m = np.sqrt((gap_m**2 - offsets.real**2).clip(min=0.0))
    # Which side it is on says nothing at a hairpin, or where one of the two just stops.
    is_free = course.apart_m(rows, others) < HAIRPIN * gap_m
    is_free |= np.abs(leftward_m) < gap_m / 2
    sides = [math.copysign(1.0, leftward_m[end]) for end in (0, -1) if not is_free[end]]
    if len(set(sides)) < 2:
        side = sides[0] if sides else math.copysign(1.0, leftward_m.sum())
        return Meeting(rows, others, side * left, side * leftward_m, wanted_m, crosses=False)
    # It crosses where that leaves the least to move.
    wrong_m = np.cumsum(sides[0] * leftward_m)
    last = min(int(wrong_m.argmax()), len(rows) - 2)
    share = abs(leftward_m[last]) / (abs(leftward_m[last]) + abs(leftward_m[last + 1]) + 1e-9)
    past_m = (np.arange(len(rows)) - last - share) * course.step_m
    signs = np.where(past_m < 0.0, sides[0], sides[1])
    wanted_m = np.minimum(wanted_m, sine * np.abs(past_m))
    return Meeting(rows, others, signs * left, signs * leftward_m, wanted_m, crosses=True)
