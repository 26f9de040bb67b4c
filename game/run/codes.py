"""A run's seed, as six letters and digits that can be read out."""

from game.base.chance import Chance

ALPHABET, LENGTH = "0123456789ABCDEFGHJKMNPQRSTVWXYZ", 6
SEEDS = len(ALPHABET) ** LENGTH
LOOKALIKES = str.maketrans("OIL", "011", " -")


def code_of(seed: int) -> str:
    letters = "".join(ALPHABET[seed // len(ALPHABET) ** place % len(ALPHABET)] for place in range(LENGTH))
    return f"{letters[:3]}-{letters[3:]}"


def seed_of(code: str) -> int | None:
    letters = code.upper().translate(LOOKALIKES)
    if len(letters) != LENGTH or not set(letters) <= set(ALPHABET):
        return None
    return int(sum(ALPHABET.index(letter) * len(ALPHABET) ** place for place, letter in enumerate(letters)))


def daily_seed(date: str) -> int:
    return Chance("daily", date).whole(0, SEEDS - 1)
