"""What a map's tags mean. Anyone may type anything in one, so a value that makes no sense is no value."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from components.specs import Span
from components.track import Floats
from game.base import tuning
from game.base.words import tidy_name
from game.tracks.maps.features import CoverName, Footprint, Rings, Roof, Use, Way

Tags = Mapping[str, str]

LENGTH = re.compile(
    r"""[~≈ ]*(\d{1,4}(?:[.,]\d{1,9})?) *(?:(m|met(?:er|re)s?)|(ft|feet|')(?: *(\d\d?)")?)?"""
)
FOOT_M = 0.3048


@dataclass(frozen=True, slots=True)
class Joining:
    by_streets_m: float
    straight_m: float
    carriageways_m: float
    wrong_way: float
    loop_share: float


@dataclass(frozen=True, slots=True)
class MapTags:
    """`data/map_tags.toml` explains each."""

    level_m: float
    height_m: Span
    width_m: Span
    lane_m: float
    pier_m: float
    breakwater_m: float
    keys: frozenset[str]
    name_keys: tuple[str, ...]
    places: frozenset[str]
    not_buildings: frozenset[str]
    flat_roofs: frozenset[str]
    street_m: dict[str, float]
    river_m: dict[str, float]
    uses: dict[Use, frozenset[str]]
    covers: dict[CoverName, frozenset[str]]
    joining: Joining


@cache
def meanings() -> MapTags:
    return tuning.load("map_tags", MapTags)


def is_set(tags: Tags, key: str) -> bool:
    return tags.get(key, "no") not in ("no", "false", "0")


def is_underground(tags: Tags) -> bool:
    return tags.get("location") == "underground" or tags.get("parking") == "underground"


def is_building(tags: Tags) -> bool:
    is_buried = tags.get("layer", "").startswith("-") and not ("height" in tags or "building:levels" in tags)
    kind = tags.get("building", "no")
    return kind not in meanings().not_buildings and not is_underground(tags) and not is_buried


def is_street(tags: Tags) -> bool:
    return tags.get("highway") in meanings().street_m and tags.get("area") != "yes"


def cover_of(tags: Tags) -> CoverName | None:
    if is_underground(tags) or is_set(tags, "tunnel") or is_set(tags, "indoor") or tags.get("area") == "no":
        return None
    if "highway" in tags and tags.get("area") != "yes" and tags.get("type") != "multipolygon":
        return None  # a street that runs in a ring
    written = {f"{key}={value}" for key, value in tags.items()}
    return next((cover for cover, known in meanings().covers.items() if written & known), None)


def is_area(tags: Tags) -> bool:
    """Whether an outline with these tags is one that the game uses."""
    return is_building(tags) or bool(cover_of(tags)) or tags.get("leisure") == "marina"


def footprint(rings: Rings, tags: Tags) -> Footprint:
    known = meanings()
    use = next((use for use, kinds in known.uses.items() if tags["building"] in kinds), None)
    height_m = (
        _within(number_in(tags.get("height", "")), known.height_m)
        or _within(number_in(tags.get("building:height", "")), known.height_m)
        or _within(number_in(tags.get("building:levels", "")) * known.level_m, known.height_m)
    )
    shape = tags.get("roof:shape") or tags.get("building:roof:shape")
    roof: Roof | None = None if not shape else "flat" if shape in known.flat_roofs else "pitched"
    walls, top = (
        _colour(tags.get(f"{part}:colour") or tags.get(f"{part}:color")) for part in ("building", "roof")
    )
    use = use or ("church" if tags.get("amenity") == "place_of_worship" else None)
    return Footprint(rings, use, height_m, roof, walls, top)


def way(line: Floats, tags: Tags, usual_m: float) -> Way:
    known = meanings()
    lanes_m = _within(number_in(tags.get("lanes", "")) * known.lane_m, known.width_m)
    width_m = _within(number_in(tags.get("width", "")), known.width_m) or lanes_m or usual_m
    name = tidy_name(tags.get("name")) or tidy_name(tags.get("ref", "").partition(";")[0])
    return Way(line, width_m, name, is_set(tags, "tunnel"), is_set(tags, "bridge"))


def number_in(value: str) -> float:
    """A count, or a length in metres; the greatest of a list such as 3;4; or else 0."""
    numbers = [0.0]
    for part in re.split(r"(?<=\d)-|;", value[:100].lower()):
        if found := LENGTH.fullmatch(part.strip()):
            number = float(found[1].replace(",", "."))
            numbers.append((number + int(found[4] or 0) / 12) * FOOT_M if found[3] else number)
    return max(numbers)


def _within(value: float, span: Span) -> float | None:
    return value if span[0] <= value <= span[1] else None


def _colour(value: str | None) -> tuple[int, int, int] | None:
    if not value:
        return None
    from PIL import ImageColor

    word = re.sub(r"[\s_-]", "", value[:40].partition(";")[0].lower())
    if word not in ImageColor.colormap and not re.fullmatch(r"#?[\da-f]{6}|#[\da-f]{3}", word):
        return None
    red, green, blue, *_ = ImageColor.getrgb(word if word in ImageColor.colormap else f"#{word.lstrip('#')}")
    return red, green, blue
