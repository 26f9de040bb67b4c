"""The most that a replay may hold. Everything in one is compressed, so a small file could ask for gigabytes.

The figures in the comments are those of 100 km of open forest, and of 100 riders for as long as they record.
"""

MAX_FILE_MB, MAX_UNPACKED_MB, MAX_HEADER_BYTES = 100, 250, 2**20
MAX_VALUES = 5_000_000  # numbers, words and lists that are decoded at once

MAX_STATIONS = 100_000  # 50,000
MAX_ROAD_M, MAX_BARRIER_M = 200_000, 400_000
MAX_VERGE_M = 250  # from the centre line
MAX_BARRIERS, MAX_POSTS = 20_000, 200_000  # 100,000 posts, with a barrier on each side
MAX_TILES, MAX_HEIGHTS = 13_000, 4_000_000  # 6,500 and 1,900,000
MAX_PATCHES, MAX_INSTANCES = 50_000, 2_000_000  # 18,000 and 750,000
MAX_SOLIDS = 400_000  # 260,000
MAX_SOLIDS_TOGETHER, TOGETHER_M = 500, 8.0  # indexing a heap of them takes time by the square
MAX_GATES = 10_000  # 3,300
MAX_LANDMARKS, MAX_LANDMARK_M = 2000, 2500  # a track file may ask for 1,000, of up to 2 km
MAX_PLACE_FACES, MAX_PLACE_THINGS = 1_200_000, 6000  # Monaco has 70,000 and 300
MAX_SIGN_LETTERS = 200
MAX_PLAN_POINTS = 100_000

MAX_ENTITIES, MAX_CHANNELS = 6000, 60_000  # at one moment. Mods may spawn 5,000, with 8 channels each
MAX_ART_MB = 120  # of meshes, textures and sounds: five mods at their own limit
MAX_ART_VALUES = 150_000  # each becomes many triangles. The traffic mod's models have 5,000


def check_limit(amount: float, most: float, what: str) -> None:
    if not amount <= most:  # written so that NaN fails
        raise ValueError(f"it has more than the limit of {most:,} {what}")
