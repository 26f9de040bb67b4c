"""A generated road's name, and its track file."""

import json
import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from game.base.chance import Chance
from game.base.errors import UserError, did_you_mean
from game.base.files import FORMAT
from game.base.paths import user_folder
from game.base.writing import write_or_explain
from game.tracks.generator.composing import compose
from game.tracks.generator.dressing import Dressing, Row
from game.tracks.generator.rules import generator_rules
from game.tracks.themes import seeded_theme

KINDS = ("circuit", "stage")
NAME = re.compile(r"road:(-?\d{1,30})(?::(circuit|stage)?(?::([\w-]*)(?::(\d{1,3}(?:\.\d{1,3})?))?)?)?")
KEPT_FILES = 200


class Wish(NamedTuple):
    """A road to generate. The seed chooses whatever is None."""

    seed: int
    kind: str | None = None
    theme: str | None = None
    length_km: float | None = None

    @property
    def name(self) -> str:
        """The track name that `wish_named` reads, with every choice filled in."""
        return "road:{}:{}:{}:{:g}".format(*settled(self))


def wish_named(name: str) -> Wish | None:
    if found := NAME.fullmatch(name):
        return Wish(int(found[1]), found[2], found[3] or None, float(found[4]) if found[4] else None)
    return None


def settled(wish: Wish) -> tuple[int, str, str, float]:
    rules, chance = generator_rules(), Chance("wish", wish.seed)
    kind, theme = chance.pick(KINDS), chance.pick(list(rules.themes))
    kind, theme = wish.kind or kind, wish.theme or theme
    if theme not in rules.themes:
        raise UserError(
            f"no road can be generated in the theme {theme!r}. {did_you_mean(theme, rules.themes)}"
        )
    least_km, most_km = rules.limits_km[kind]
    length_km = round(chance.between(*rules.usual_km[kind]), 1) if wish.length_km is None else wish.length_km
    if not least_km <= length_km <= most_km:
        raise UserError(f"a generated {kind} is {least_km:g} to {most_km:g} km long, not {length_km:g}")
    return wish.seed, kind, theme, round(length_km, 3)


def generated_text(wish: Wish) -> str:
    rules, (seed, kind, theme, length_km) = generator_rules(), settled(wish)
    country, chance = rules.themes[theme], Chance("road", seed, kind, theme)
    keys: Row = {
        "format": FORMAT,
        "name": f"{chance.pick(country.first_words)} {chance.pick(country.second_words)}",
    }
    legs = compose(rules, country, chance, 1000 * length_km, kind == "circuit")
    road = Dressing(rules, theme, chance, legs, kind == "circuit")
    keys |= {"kind": kind, "theme": seeded_theme(theme, seed), "seed": chance.whole(0, 9999)}
    keys |= {
        "width": road.width_m,
        "barriers": chance.pick(country.barriers),
        "run_off": round(country.run_off_m),
        "fit_landmarks": True,
    }
    lines = [f"# rampage track generate --seed {seed} --kind {kind} --theme {theme} --length {length_km:g}"]
    lines += _pairs(keys)
    for title, rows in ("points", road.points), ("features", road.features), ("landmarks", road.landmarks):
        lines += ["", f"{title} = ["]
        for row in rows:
            lines += [f"  # {row.pop('phrase')}"] if "phrase" in row else []
            lines.append(f"  {{ {', '.join(_pairs(row))} }},")
        lines.append("]")
    return "\n".join(lines) + "\n"


def _pairs(row: Row) -> list[str]:
    return [f"{key} = {json.dumps(value)}" for key, value in row.items()]


def generated_file(wish: Wish) -> Path:
    path = _written(wish, user_folder() / "cache" / "roads")
    # The file may have been deleted since `_written` cached its path.
    return path if path.exists() else _written.__wrapped__(wish, path.parent)


@lru_cache(maxsize=64)
def _written(wish: Wish, folder: Path) -> Path:
    path = folder / f"{wish.name.replace(':', '-')}.toml"
    content = generated_text(wish).encode()
    with suppress(OSError):
        if path.read_bytes() == content:  # saving it would restart whoever is riding it
            return path
    write_or_explain(path, content)
    with suppress(OSError):  # another copy of the game may be tidying too
        for old in sorted(folder.glob("road-*.toml"), key=lambda each: each.stat().st_mtime)[:-KEPT_FILES]:
            old.unlink()
    return path
