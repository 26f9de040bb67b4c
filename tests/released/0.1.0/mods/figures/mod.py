"""A bike, a theme and a load, each from a file."""

from dataclasses import dataclass

from game.api import App, Ball, Body, Look, Pen, Player, Prop, World, give_bike


@dataclass(frozen=True)
class Sacks:
    count: int
    mass_kg: float


@dataclass(frozen=True)
class Load:
    label: str
    shown: bool
    sacks: list[Sacks]


def register(app: App) -> None:
    load = app.read("load.toml", Load)

    def load_up(world: World) -> None:
        world.spawn(Prop(60.0, 8.0), Look("turnip"))
        for bike, _ in world.query(Player):
            give_bike(world, bike, "mule")
            world.get(bike, Body).mass_kg += sum(each.count * each.mass_kg for each in load.sacks)

    def draw(world: World, pen: Pen) -> None:
        if load.shown:
            pen.text(load.label, pen.width / 2, 40)

    app.add_model("turnip", [Ball((1, 1, 1), at=(0, 0.5, 0), colour=(190, 120, 200))])
    app.add_bike("mule", "mule.toml")
    app.add_theme("moor", "moor.toml")
    app.use_theme("moor")
    app.on_race_start(load_up)
    app.on_draw(draw)
