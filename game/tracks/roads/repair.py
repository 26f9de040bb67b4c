"""A surveyed line becomes a road that can be raced. Each step that changes something says so in `notes`."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np

from components.track import Floats
from game.base.progress import OnProgress, unwatched
from game.base.words import counted
from game.tracks.formats.survey import Frame
from game.tracks.layout.centreline import check_length
from game.tracks.layout.grid import STRAIGHT_RADIUS_M, grid_row
from game.tracks.plan import Building, ControlPoint, LayoutError
from game.tracks.roads import bends, cleaning, hairpins, laps, relief, spacing
from game.tracks.roads.control_points import control_points
from game.tracks.roads.course import HEIGHT, PLAN, WIDTHS, Course, spots_of
from game.tracks.roads.figures import Importing
from game.tracks.roads.stage_ends import with_clear_ends
from systems.arrays import blur

NOISE_INFLATES = 1.5  # a line is refused early only if smoothing could not bring it within the length limit
EXACT = 0.005  # a line is exact if noise adds less than this share to its length
MOST_RESIZING = 1.5  # past this, it is no longer the same road
PUSH_OVER_M = 28.0, 7.0  # gentle in the first round, and closer to the spot in each one after
GRID_HALF_M = 70.0
LONGEST_SESSION_M = 1_500_000.0
TIP_ROUNDS = 6


class TangleError(LayoutError):
    """A fault at a place on the ground, rather than at one of a plan's points."""

    def __init__(self, cause: str, spot: complex) -> None:
        super().__init__(cause)
        self.spot = spot


@dataclass(frozen=True, slots=True)
class Cleaned:
    course: Course  # one lap or one run, evenly sampled
    smoothing_m: float  # what its noise needs
    true_length_m: float  # without what its noise adds
    is_exact: bool  # the line is clean enough for `true_length_m` to be trusted


@dataclass(frozen=True, slots=True)
class Repair:
    building: Building
    figures: Importing
    notes: list[str]
    frame: Frame = field(default_factory=Frame)  # it is brought up to date as the road is shaped
    ground: Callable[[Floats, float, bool], Floats] | None = None  # heights, for a line that has none

    def clean(self, rows: Floats, kind: str | None) -> Cleaned:
        figures = self.figures
        if is_joined := len(rows) > 2 and kind != "stage" and bool((rows[0, PLAN] == rows[-1, PLAN]).all()):
            rows, kind = rows[:-1], "circuit"
        count = len(rows)
        rows = rows[np.append(True, np.diff(spots_of(rows)) != 0)]
        calm = cleaning.without_spikes(rows, is_joined, figures)
        noise_m = cleaning.measure_noise(spots_of(calm), figures)
        thinned = cleaning.merge_repeats(calm, max(figures.repeat_m, 3 * noise_m))
        spikes = len(rows) - len(calm)
        rows = cleaning.without_spikes(thinned, is_joined, figures)  # a stop can hide one too
        spikes += len(thinned) - len(rows)
        rows[:, HEIGHT] = cleaning.without_height_spikes(rows[:, HEIGHT]) if noise_m else rows[:, HEIGHT]
        self._note(spikes, f"Dropped {counted(spikes, 'point')} of GPS spikes")
        merged = count - spikes - len(rows)
        self._note(merged, f"Merged {counted(merged, 'repeated or crowded point')}")
        line = Course(rows, closed=False)
        shortest_m, longest_m = self.building.length_m
        is_searched = kind != "stage" and shortest_m / 2 <= line.length_m <= LONGEST_SESSION_M
        lap = laps.one_lap(line, figures) if is_searched else None
        length_m = line.length_m if lap is None else Course(lap, closed=False).length_m
        if not shortest_m / 2 <= length_m <= longest_m * NOISE_INFLATES:
            check_length(length_m, self.building)

        if lap is not None:
            outline = laps.joined_up(lap, figures)
            extra_m = line.length_m - outline.length_m
            self.notes.append(f"Took one lap, and left out the other {max(extra_m, 0):,.0f} m")
        elif kind == "circuit" or (kind is None and laps.ends_meet(line, figures)):
            outline = laps.joined_up(rows, figures)
            gap_m = outline.length_m - line.length_m
            self._note(
                gap_m > figures.step_m and not is_joined, f"Closed a gap of {gap_m:,.0f} m to make a circuit"
            )
        else:
            outline = line
        rounded = bends.round_corners(outline, figures)
        course, dead_ends = cleaning.drop_dead_ends(rounded, figures)
        self._note(dead_ends, f"Cut out {counted(dead_ends, 'short detour')}")
        self._note(noise_m >= 0.5, f"Smoothed away about {noise_m:.1f} m of noise")
        spacing_m = float(np.median(np.diff(line.along_m)))
        is_exact = cleaning.inflation_m(line, noise_m, figures) < EXACT * line.length_m
        is_exact = is_exact and not dead_ends and not spikes
        true_m = outline.length_m
        if not is_exact:
            # Measured again, since merging crowded points has averaged some of the noise away.
            noise_left_m = cleaning.measure_noise(outline.spots, figures)
            true_m -= (
                cleaning.inflation_m(outline, noise_left_m, figures) + rounded.length_m - course.length_m
            )
        return Cleaned(course, cleaning.smoothing_for(noise_m, spacing_m, figures), true_m, is_exact)

    def shape(self, cleaned: Cleaned, is_banked: bool, progress: OnProgress) -> tuple[ControlPoint, ...]:
        figures = self.figures
        true_m = cleaned.true_length_m
        course = cleaning.smoothed(
            hairpins.measured(cleaned.course, true_m), cleaned.smoothing_m, figures.step_m
        )
        half_m = float(course.rows[:, WIDTHS].max())
        radius_m = max(figures.radius_m, half_m + figures.inside_m)
        gap_m = max(2 * half_m + figures.between_m, 2.3 * radius_m)
        start = course.spots[0]
        if course.closed:
            course = self._untangled(hairpins.unmeasured(course), radius_m, gap_m, progress)
            course = self._with_a_straight(course, start, radius_m, gap_m)
            growth = self._growth(course, cleaned, figures.lost_length[0])
            course, start = course.moved(course.rows[:, PLAN] * growth), start * (1 + growth)
        else:
            course = self._keeping_hairpins(course, radius_m, gap_m, progress)
            growth = self._growth(course, cleaned, figures.kept_length)
            course = course.moved(course.rows[:, PLAN] * growth)
            course = with_clear_ends(course, gap_m, self.building, self.notes)
        if abs(change := course.length_m / true_m - 1.0) > figures.reported_length:
            way = "longer" if change > 0.0 else "shorter"
            self.notes.append(f"It is {abs(change):.1%} {way} than the {true_m:,.0f} m in the file")
        crossings = self._crossings(course, gap_m)
        self.frame.scale = 1.0 + growth
        if self.ground is not None:
            course.rows[:, HEIGHT] = self.ground(
                course.rows[:, PLAN] / self.frame.scale, course.step_m, course.closed
            )
        heights, steepest = relief.rideable_heights(course, figures)
        self._note(np.ptp(heights) > 0.5, f"Smoothed the height, which spans {np.ptp(heights):,.0f} m")
        self._note(
            round(steepest, 2) > figures.max_grade,
            f"Eased slopes of up to {steepest:.0%} to {figures.max_grade:.0%}",
        )
        heights = relief.bridged(course, heights, crossings, self.building.clearance_m, figures)
        self._note(crossings, f"Bridged {counted(len(crossings), 'crossing')}")
        bank = relief.banking_deg(course, crossings, figures) * is_banked
        self._note(np.abs(bank).max() >= 0.5, f"Banked the bends by up to {np.abs(bank).max():.0f}°")

        course = Course(
            np.column_stack([course.rows[:, PLAN], heights, course.rows[:, WIDTHS], bank]), course.closed
        )
        course = self._from_grid(course, start, crossings) if course.closed else course
        self.frame.shift = tuple(course.rows[0, :3].tolist())
        return control_points(course)

    def _untangled(self, course: Course, radius_m: float, gap_m: float, progress: OnProgress) -> Course:
        """Opening a hairpin crowds its neighbours, and parting them bends the road, so the two take turns."""
        figures, tight = self.figures, bends.count_tight_bends(course, radius_m)
        self._note(tight, f"Opened {counted(tight, 'tight bend')} to a radius of {radius_m:.0f} m")
        first_length_m = course.length_m
        for number in range(figures.max_rounds):
            progress(1 - 0.9**number, "Making room for the road")
            meetings = spacing.find_meetings(course, gap_m, figures.crossing_deg)
            cramped = [meeting for meeting in meetings if meeting.is_cramped]
            if not cramped and not bends.count_tight_bends(course, radius_m):
                return course
            self._note(
                cramped and not number, f"Moved the road away from itself in {counted(len(cramped), 'place')}"
            )
            row = cramped[0].rows[cramped[0].gaps_m.argmin()] if cramped else np.abs(course.bends).argmax()
            trouble = course.spots[row]
            if cramped:
                course = spacing.part(course, cramped, max(PUSH_OVER_M[0] * 0.88**number, PUSH_OVER_M[1]))
            held = float(number < figures.max_rounds / 2)
            course = bends.open_bends(course, radius_m, held).evenly_curved(figures.step_m)
            if not 1 / MOST_RESIZING < course.length_m / first_length_m < MOST_RESIZING:
                break
        raise TangleError("the line is too tangled near here to make room for a road", trouble)

    def _keeping_hairpins(
        self, course: Course, radius_m: float, gap_m: float, progress: OnProgress
    ) -> Course:
        """Untangle a `measured` stage, and push its hairpins out again if it has shrunk."""
        figures, quiet = self.figures, replace(self, notes=[])
        course = opened = self._untangled(course, radius_m, gap_m, progress)
        for _ in range(TIP_ROUNDS if hairpins.lost_share(course) > figures.kept_length else 0):
            with suppress(TangleError):
                pushed = hairpins.with_tips_restored(course, radius_m).evenly_curved(figures.step_m)
                course = quiet._untangled(pushed, radius_m, gap_m, unwatched)
            if hairpins.lost_share(course) < figures.reported_length / 2:
                break
        won_m = course.length_m - opened.length_m
        self._note(won_m >= 1.0, f"Pushed the hairpins out again, which won back {won_m:,.0f} m")
        return hairpins.unmeasured(course)

    def _growth(self, course: Course, cleaned: Cleaned, allowed: float) -> float:
        """Rounding its corners shortens a road. Enlarging it makes up for that, and crowds nothing."""
        lost = cleaned.true_length_m / course.length_m - 1.0 if cleaned.is_exact else 0.0
        most = self.figures.lost_length[1]
        self._note(lost > allowed, f"Enlarged it by {min(lost, most):.1%}, to keep its length")
        return min(lost, most) if lost > allowed else 0.0

    def _with_a_straight(self, course: Course, start: complex, radius_m: float, gap_m: float) -> Course:
        """A circuit with no straight for its grid gets one, if a small change will do and there is room."""
        crossings = self._crossings(course, gap_m)
        if _grid(course, start, crossings)[2] >= STRAIGHT_RADIUS_M:
            return course
        curved = np.where(spacing.rows_taken(course, crossings), 1.0, course.bends**2)
        calmest = int(blur(curved, GRID_HALF_M / course.step_m, closed=True).argmin())
        straight = bends.straightened(course, calmest, GRID_HALF_M, self.figures.straighten_m)
        meetings = spacing.find_meetings(straight, gap_m, self.figures.crossing_deg)
        if (
            straight is course
            or bends.count_tight_bends(straight, radius_m)
            or any(each.is_cramped for each in meetings)
        ):
            return course
        self.notes.append(f"Straightened {2 * GRID_HALF_M:.0f} m for the grid")
        return straight.evenly_curved(self.figures.step_m)

    def _from_grid(self, course: Course, start: complex, crossings: list[spacing.Meeting]) -> Course:
        first, line, radius_m = _grid(course, start, crossings)
        wanted = int(np.abs(course.spots - start).argmin())
        moved_m = float(course.apart_m(line, wanted))
        where = "a straight" if radius_m >= STRAIGHT_RADIUS_M else "the straightest stretch"
        self._note(
            moved_m > 2 * course.step_m, f"Moved the start by {moved_m:,.0f} m, to put the grid on {where}"
        )
        return course.from_row(first)

    def _crossings(self, course: Course, gap_m: float) -> list[spacing.Meeting]:
        meetings = spacing.find_meetings(course, gap_m, self.figures.crossing_deg)
        return [each for each in meetings if each.crosses]

    def _note(self, happened: object, note: str) -> None:
        if happened:
            self.notes.append(note)


def _grid(course: Course, start: complex, crossings: list[spacing.Meeting]) -> tuple[int, int, float]:
    wanted = int(np.abs(course.spots - start).argmin())
    return grid_row(course.bends, spacing.rows_taken(course, crossings), course.step_m, wanted)
