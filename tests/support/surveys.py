"""Made-up roads as receivers and mappers record them. Points are complex: east + i·north, in metres."""

import io
import json
import math
import struct
import zipfile

import numpy as np

HOME = 46.5, 8.4  # latitude, longitude
KINDS = ("outline", "street", "loop", "eight", "wander", "switchbacks", "there_and_back", "laps", "lollipop")


def length_of(spots):
    return float(np.abs(np.diff(spots)).sum())


def every(spots, step_m):
    along = np.append(0, np.cumsum(np.abs(np.diff(spots))))
    return np.interp(np.linspace(0, along[-1], round(along[-1] / step_m) + 1), along, spots)


def loop(random, length_m, wiggle=0.5):
    turns = np.linspace(0, math.tau, 4000)
    waves = (
        random.uniform(0, wiggle) / k**0.9 * np.cos(k * turns + random.uniform(0, 7)) for k in range(2, 14)
    )
    spots = np.exp(sum(waves) + 1j * turns)
    return spots * length_m / length_of(spots)


def driven(pieces):
    """From pieces of a length and a turn, at steps of a metre."""
    bends = np.concatenate([np.full(max(round(m), 1), turn / max(round(m), 1)) for m, turn in pieces])
    return np.cumsum(np.exp(1j * np.cumsum(bends)))


def wander(random, length_m, drift=0.0):
    """Straights and bends of 8 to 300 m radius. It crosses itself freely, unless `drift` leads it away."""
    pieces, heading = [], 0.0
    while sum(m for m, _ in pieces) < length_m:
        turn = np.clip(random.normal(-drift * heading, 1.1), -3, 3)
        pieces += [(random.uniform(10, 300), 0), (abs(turn) * 8 * 37 ** random.random(), turn)]
        heading += turn
    return driven(pieces)[: round(length_m)]


def switchbacks(random):
    pieces = [(200, 0)]
    for number in range(random.integers(3, 10)):
        turn = (math.pi - random.uniform(0, 0.25)) * (-1) ** number
        pieces += [(abs(turn) * random.uniform(5, 14), turn), (random.uniform(120, 300), 0)]
    return driven(pieces)


def outline(random, corners, radii_m, length_m):
    """As a mapper draws a circuit: no points on the straights, and one every 20° or so in the bends."""
    turns = (np.arange(corners) + random.uniform(-0.35, 0.35, corners)) * math.tau / corners
    apexes = random.uniform(0.25, 1, corners) * np.exp(1j * turns)
    apexes = apexes.real + 1j * apexes.imag * random.uniform(0.3, 1)
    apexes *= 1.2 * length_m / length_of(np.append(apexes, apexes[0]))
    spots = []
    for before, apex, after in zip(np.roll(apexes, 1), apexes, np.roll(apexes, -1), strict=True):
        turn, heading = np.angle((after - apex) / (apex - before)), (apex - before) / abs(apex - before)
        radius_m = math.exp(random.uniform(*np.log(radii_m)))
        cut_m = min(radius_m * math.tan(abs(turn) / 2), 0.45 * abs(apex - before), 0.45 * abs(after - apex))
        entry = apex - heading * cut_m
        centre = entry + 1j * heading * cut_m / math.tan(turn / 2)
        steps = math.ceil(abs(turn) / random.uniform(0.25, 0.6)) + 1
        spots += list(centre + (entry - centre) * np.exp(1j * np.linspace(0, turn, steps)))
    spots = np.roll(spots + scatter(random, len(spots), 0.3), random.integers(len(spots)))
    return np.append(spots, spots[0])


def scatter(random, count, metres):
    return random.normal(0, metres, count) + 1j * random.normal(0, metres, count)


def recorded(random, road):
    """With white noise and slow drift, repeats, stops, dropouts and spikes."""
    spots = every(road, random.choice([2, 5, 10, 20, 35]))
    drift = np.convolve(scatter(random, len(spots), random.uniform(0, 3)), np.ones(25) / 5, "full")
    spots = spots + scatter(random, len(spots), random.uniform(0, 3)) + drift[: len(spots)]
    for row in random.integers(len(spots), size=random.integers(4)):
        spots[row] += random.uniform(40, 900) * np.exp(1j * random.uniform(0, 7))
    for row in random.integers(len(spots), size=random.integers(3)):
        spots = np.insert(spots, row, spots[row] + scatter(random, 30, 1.5))
    for row in random.integers(5, len(spots) - 9, size=random.integers(3)):
        spots = np.delete(spots, slice(row, row + 4))
    return np.repeat(spots, 1 + (random.random(len(spots)) < 0.05))


def road_like(kind, seed, length_m=2500.0):
    """Points, and heights or None."""
    random = np.random.default_rng([KINDS.index(kind), seed])
    if kind == "outline":
        return outline(random, random.integers(9, 20), (12, 150), 2 * length_m), None
    if kind == "street":
        return outline(random, random.integers(14, 26), (6, 40), 1.4 * length_m), None
    turns = np.linspace(0, math.tau, 3000) + random.uniform(0, 7)
    out, round_ = wander(random, length_m / 3, drift=0.6), loop(random, length_m / 2)
    road = {
        "loop": loop(random, length_m),
        "eight": (np.sin(turns) + 1j * random.uniform(0.1, 0.6) * np.sin(2 * turns)) * length_m / 5.5,
        "wander": wander(random, length_m),
        "switchbacks": switchbacks(random),
        "there_and_back": np.append(out, out[::-1] + 3j),
        "laps": np.tile(round_, 4)[: round(len(round_) * random.uniform(1.05, 4))],
        "lollipop": np.concatenate([out, out[-1] + round_[0] - round_, out[::-1]]),
    }[kind]
    spots = recorded(random, road)
    hills = random.uniform(0, 40) * np.sin(spots.real / 300) * np.cos(spots.imag / 200)
    return spots, (500 + hills + random.normal(0, 3, len(spots)) if random.random() < 0.7 else None)


def degrees(spots, home=HOME):
    """Longitudes and latitudes, by the usual series for the length of a degree."""
    middle = math.radians(home[0])
    latitudes = home[0] + spots.imag / (
        111_132.92 - 559.82 * math.cos(2 * middle) + 1.175 * math.cos(4 * middle)
    )
    here = np.radians(latitudes)
    longitudes = home[1] + spots.real / (111_412.84 * np.cos(here) - 93.5 * np.cos(3 * here))
    return np.column_stack([(longitudes + 180) % 360 - 180, latitudes]).round(7).tolist()


def gpx_points(spots, heights=None, tag="trkpt"):
    levels = [""] * len(spots) if heights is None else [f"<ele>{height:.1f}</ele>" for height in heights]
    return "".join(
        f'<{tag} lat="{lat}" lon="{lon}">{level}<time>2024-05-01T10:00:00Z</time></{tag}>\n'
        for (lon, lat), level in zip(degrees(spots), levels, strict=True)
    )


def gpx_of(body, version="1.1"):
    namespace = f"http://www.topografix.com/GPX/{version.replace('.', '/')}"
    head = '<?xml version="1.0" encoding="UTF-8"?>'
    return f'{head}\n<gpx version="{version}" xmlns="{namespace}">\n{body}</gpx>\n'


def gpx(spots, heights=None):
    return gpx_of(f"<trk><trkseg>\n{gpx_points(spots, heights)}</trkseg></trk>")


def geojson(spots, home=HOME):
    return json.dumps({"type": "LineString", "coordinates": degrees(spots, home)})


def kml(spots, heights):
    places = " ".join(
        f"{lon},{lat},{height:.1f}" for (lon, lat), height in zip(degrees(spots), heights, strict=True)
    )
    return kml_of(f"<LineString><coordinates>\n{places}\n</coordinates></LineString>")


def kml_of(shape):
    spaces = 'xmlns="http://www.opengis.net/kml/2.2" xmlns:gx="http://www.google.com/kml/ext/2.2"'
    placemark = f"<Placemark><name>Pass</name>{shape}</Placemark>"
    return f"<kml {spaces}><Document><name>Map</name>{placemark}</Document></kml>"


def zipped(**members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name.replace("_", "."), content)
    return file.getvalue()


def tcx(spots, heights):
    """In two laps, after a point from before the watch had a fix."""
    points = ["<Trackpoint><Time>2024-05-01T10:00:00Z</Time></Trackpoint>"] + [
        f"<Trackpoint><Position><LatitudeDegrees>{lat}</LatitudeDegrees>"
        f"<LongitudeDegrees>{lon}</LongitudeDegrees></Position>"
        f"<AltitudeMeters>{height:.1f}</AltitudeMeters></Trackpoint>\n"
        for (lon, lat), height in zip(degrees(spots), heights, strict=True)
    ]
    laps = "".join(f"<Lap><Track>{''.join(each)}</Track></Lap>" for each in (points[:20], points[20:]))
    space = 'xmlns="http://www.garmin.com/xmlschemas/TrainingCenterDatabase/v2"'
    rides = f"<Activities><Activity>{laps}</Activity></Activities>"
    return f"<TrainingCenterDatabase {space}>{rides}</TrainingCenterDatabase>"


def fit(spots, heights):
    """A definition of `record`, a record with no fix, and then one for each point."""
    body = struct.pack("<BBBHB9B", 0x40, 0, 0, 20, 3, 0, 4, 0x85, 1, 4, 0x85, 2, 2, 0x84)
    records = [(2**31 - 1, 2**31 - 1, 2**16 - 1)] + [
        (round(lat * 2**31 / 180), round(lon * 2**31 / 180), round((height + 500) * 5))
        for (lon, lat), height in zip(degrees(spots), heights, strict=True)
    ]
    return fit_of(body + b"".join(struct.pack("<BiiH", 0, *record) for record in records))


def fit_of(body):
    return struct.pack("<BBHI4s", 12, 0x20, 2100, len(body), b".FIT") + body + b"\0\0"
