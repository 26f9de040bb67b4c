"""Running a mod's mode: choosing its options, keeping its score, and ending it."""

from collections.abc import Callable, Mapping

from components.modes import Contest
from components.race import Progress, Race
from game.base.errors import UserError, did_you_mean
from game.modes.mod_mode import Choice, ModMode
from game.mods.additions import AddedMode
from game.mods.failures import place_of
from game.mods.kinds import check_value
from game.mods.pen import short_line
from systems.render.hud.style import points
from systems.rules.elimination import flag_in
from systems.rules.standings import rank
from systems.world import World

JUDGE_EVERY_TICKS = 12


def in_words(choice: Choice) -> str:
    if isinstance(choice, bool):
        return "on" if choice else "off"
    return points(choice) if isinstance(choice, float) else str(choice)


def choose_mode(modes: Mapping[str, AddedMode], name: str, wanted: Mapping[str, object]) -> ModMode:
    """An option may be given as its value or in words. Those that are left out have their defaults."""
    if (mode := modes.get(name.lower())) is None:
        hint = did_you_mean(name, modes) if modes else "Name the mod that has it with --mod."
        raise UserError(f"there is no mode called {name!r}. {hint}")
    options = {option: choices[0] for option, choices in mode.options.items()}
    for option, value in wanted.items():
        if option not in mode.options:
            raise UserError(f"the mode {name} has no option {option!r}. {did_you_mean(option, mode.options)}")
        said = {
            words.lower(): choice
            for choice in mode.options[option]
            for words in (str(choice), in_words(choice))
        }
        if str(value).lower() not in said:
            raise UserError(
                f"{option} must be one of {', '.join(map(in_words, mode.options[option]))}, not {value!r}"
            )
        options[option] = said[str(value).lower()]
    return ModMode(name.lower(), mode.title, options, mode.laps)


def judge(mode: AddedMode, call: Callable[..., None], world: World, dt: float) -> None:
    """The mod is asked through `call`. Its answers are written afterwards, or the guard would object."""
    contest = world.single(Contest)
    field = [bike for bike, progress in world.query(Progress) if progress.entered]
    scores: dict[int, float] = {}
    cells: dict[int, tuple[float | str, ...]] = {}
    ends: list[bool] = []

    def ask(face: World) -> None:
        for bike in field:
            if mode.score is not None:
                check_value("a score", score := mode.score(face, bike), float)
                scores[bike] = float(score)
            cells[bike] = tuple(_cell(read(face, bike)) for read in mode.columns.values())
        ends.append(mode.is_over is not None and world.single(Race).started and bool(mode.is_over(face)))

    if contest.is_decided:
        return
    call(world, place_of(mode.score or mode.is_over), ask)
    if not ends:  # it has failed
        return
    contest.columns, contest.cells = tuple(mode.columns), cells
    for bike, score in scores.items():
        world.get(bike, Progress).score = score
    rank(world, 0.0)
    for bike in sorted(field, key=lambda each: world.get(each, Progress).place) if ends[0] else ():
        flag_in(world, bike)
    contest.is_decided = not any(world.get(bike, Progress).racing for bike in field)


def _cell(value: object) -> float | str:
    if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e15:  # NaN fails
        return value if isinstance(value, int) else float(value)
    return short_line("–" if value is None else value)
