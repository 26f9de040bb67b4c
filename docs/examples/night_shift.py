"""A heavy bike for the players, at dusk."""

from game.api import App, Body, Panel, Player, World, give_bike, length


def mount_up(world: World) -> None:
    for bike, _ in world.query(Player):
        give_bike(world, bike, "tank")


def fill(world: World, panel: Panel) -> None:
    for bike, _, body in world.query(Player, Body):
        panel.text(f"{length(body.velocity) * 3.6:.0f} km/h")
        body.mass_kg = panel.slider(f"mass of bike {bike}", body.mass_kg, 100, 1000)


def register(app: App) -> None:
    app.add_bike("tank", {"mass_kg": 420, "engine": {"limiter_mps": 52}})
    app.add_theme(
        "dusk", {"light": {"sun": [255, 120, 90], "sun_height_deg": 6}, "sky": {"zenith": [40, 30, 90]}}
    )
    app.use_theme("dusk")
    app.on_race_start(mount_up)
    app.add_panel("Night shift", fill)
