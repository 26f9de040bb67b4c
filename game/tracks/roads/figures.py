"""What importing follows: the game's figures, and the user's options."""

from dataclasses import dataclass
from pathlib import Path

from components.specs import Positive, Span


@dataclass(frozen=True, slots=True)
class Importing:
    """`data/importing.toml` explains each figure."""

    width_m: float
    leg_m: Positive
    step_m: float
    easing_m: float
    closing_gap_m: float
    closing_share: Span
    same_road_m: float
    drift_m: float
    repeat_m: float
    spike_m: float
    spike_legs: float
    stray_m: float
    dead_end_m: float
    most_noise_m: float
    calm_radius_m: float
    smoothing_m: Span
    corner_cut_m: float
    corner_reach_m: float
    radius_m: float
    inside_m: float
    between_m: float
    crossing_deg: float
    straighten_m: float
    lost_length: Span
    kept_length: float
    reported_length: float
    max_rounds: int
    height_smoothing_m: float
    max_grade: float
    max_bank_deg: float
    full_bank_radius_m: float


@dataclass(frozen=True, slots=True)
class ImportOptions:
    """The flags of `rampage track import`. None leaves a choice to the file."""

    name: str | None = None
    theme: str | None = None
    width_m: float | None = None
    kind: str | None = None  # circuit or stage
    direction: str = "forward"  # or reverse, clockwise, anticlockwise
    line: int | None = None  # which of a file's lines, counted from 1
    part_m: tuple[float, float] | None = None  # from and to, along the line
    scale: float = 1.0
    map: Path | None = None  # an OpenStreetMap extract, to lay round the road
    road: str | None = None  # the name or number of a road, where the file is itself a map
    heights: tuple[Path, ...] = ()  # SRTM tiles
