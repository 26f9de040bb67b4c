from dataclasses import replace

import pytest
from pyglm.glm import dvec3

from components.bike import Bike
from components.body import Body
from components.race import Progress, Race, Rider
from components.rival import Temper
from game.base import tuning
from game.career.ledger import Finish, with_finish
from game.career.rules import career_rules
from game.race.bikes import bike_spec
from game.race.placing import put_rider
from game.saves.store import Store
from game.screens.career import CareerScreen
from game.screens.cup import CupScreen
from game.screens.garage import WIDTH
from game.screens.race.podium import Podium
from game.screens.race.riding import RaceScreen
from systems.render.models.bike import SHAPES
from systems.render.pipeline.lens import Lens
from systems.rules.elimination import flag_in
from tests.support.desktop import launched
from tests.support.hands import Keys, Pad


@pytest.fixture(autouse=True)
def short_career(returning, home, monkeypatch):
    """Every event is one lap of Loop."""
    loop, rules, load = str(home / "tracks/loop.toml"), career_rules(), tuning.load

    def shortened(event):
        times_s = (5.0, 30.0, 40.0) if event.medal_times_s else ()
        return replace(
            event, tracks=(loop,) * len(event.tracks), laps=1, reverse=False, medal_times_s=times_s
        )

    tiers = tuple(replace(tier, events=tuple(map(shortened, tier.events))) for tier in rules.tiers)
    short = replace(rules, tiers=tiers)
    monkeypatch.setattr(tuning, "load", lambda name, kind: short if name == "career" else load(name, kind))


def career(game):
    return game.store.profile.career


def win(player):
    flag_in(player.game.reach(RaceScreen).play(3.1).world, player.game.race.bike)
    player.game.play(1)
    return player


@pytest.mark.slow
def test_a_finish_is_paid_once_at_the_line_and_a_restart_takes_nothing_back():
    with launched() as game:
        player = Pad(game).choose("RACE", "CAREER", "FIRST LIGHT")
        player.ride(lambda: not game[Progress].racing, speed_mps=36.0)
        paid = career(game).credits
        share = career_rules().purse_shares[: game[Progress].place][-1]
        assert paid == round(600 * share) + game.race.session.awards.for_takedowns
        game.store.writer.wait()
        assert Store(game.store.writer, print).profile.career.credits == paid  # as after a crash
        assert f"+{paid} CREDITS" in game.play(2).reads()
        player.choose("RACE AGAIN").press("pause").choose("LEAVE THE RACE")
        assert game.is_on(CareerScreen) and career(game).credits == paid


@pytest.mark.slow
def test_medals_from_each_kind_of_event_open_the_next_tier():
    with launched() as game:
        player = Keys(game).choose("RACE", "CAREER").press("next").choose("WRONG WAY ROUND")
        assert game.is_on(CareerScreen) and "LOCKED" in game.reads()
        player.press("previous").choose("DUST CLOCK").ride()
        assert "SILVER    +375 CREDITS" in game.reads()
        win(player.choose("LEAVE", "ONE FOR SORROW"))
        assert [rider.name for _, rider in game.world.query(Rider)] == ["Magpie", "You"]
        player.choose("CONTINUE", "CLUB CUP", "START THE CUP")
        win(player).choose("NEXT").game.reach(CupScreen)
        win(player.press("accept")).choose("RETRY")
        assert career(game).credits == 375 + 600 + 1200
        win(player).choose("NEXT").game.reach(CupScreen)
        player.choose("TO THE PODIUM").game.reach(Podium)
        player.press("accept", "back")
        medals = {event: result.medal for event, result in career(game).results.items()}
        assert medals == {"dust-clock": "silver", "one-for-sorrow": "silver", "club-cup": "gold"}
        player.press("next").choose("TIMBER!").game.reach(RaceScreen)
        assert game.race.session.setup.mods == ("elimination",)
        assert {bike.spec for _, bike, _ in game.world.query(Bike, Temper)} == {
            bike_spec(name) for name in ("stock", "wasp", "bison", "marlin")
        }


@pytest.mark.slow
def test_a_cup_that_was_altered_in_the_inspector_wins_nothing():
    with launched() as game:
        player = Keys(game).choose("RACE", "CAREER", "CLUB CUP", "START THE CUP")
        game.reach(RaceScreen).world.single(Race).sets_records = False
        for _ in range(2):
            win(player).choose("NEXT").game.reach(CupScreen)
            player.press("accept")
        assert game.reach(Podium) and career(game).results == {}


def test_the_garage_sells_what_can_be_afforded_and_the_class_limits_it():
    with launched() as game:
        game.store.change(with_finish(Finish(1, 4000, {})))
        game.until(lambda: game.routes.loader.library.latest)
        player = (
            Keys(game)
            .choose("RACE", "CAREER", "GARAGE")
            .press("right")
            .choose("BUY IT", "GRIP", "GRIP", "GRIP")
        )
        assert "1,400 credits short" in game.reads()
        player.go_to("LIVERY").press("right", "back").choose("FIRST LIGHT").game.reach(RaceScreen)
        assert (career(game).credits, career(game).bikes["wasp"]) == (200, (0, 2, 0))
        assert (game[Bike].spec, game[Rider].livery) == (bike_spec("wasp+e0g1b0"), 16)


@pytest.mark.parametrize("size", [(640, 480), (480, 640), (640, 360), (840, 360)], ids=str)
def test_the_longest_bike_fits_beside_the_garages_menu_at_any_shape_of_window(size):
    reach_m = max(
        abs(part.positions[:, 2]).max() for each in SHAPES.values() for part in each.build(6).values()
    )
    with launched(size) as game:
        game.until(lambda: game.routes.loader.library.latest)
        garage = Keys(game).choose("RACE", "CAREER", "GARAGE").game.play(drawing=True).screen
        lens, centre = Lens(garage.view.camera, size), garage.view.world.single(Body).position
        ui, half = game.stack.ui, dvec3(*lens.right) * float(reach_m)
        left, right = (lens.on_screen(centre + half * side)[0] for side in (-1, 1))
        assert (ui.left + 8 + WIDTH) / ui.canvas.width < left < right < 1.0


def test_a_grudge_shows_in_the_standings_and_starts_the_next_race():
    with launched() as game:
        game.store.change(with_finish(Finish(1, 0, {"Vesper": 3, "Halo": 1})))
        player = Keys(game).choose("RACE", "CAREER", "STANDINGS")
        assert "VESPER ANGRY" in game.reads() and "HALO SORE" in game.reads()
        player.press("back").choose("FIRST LIGHT").game.reach(RaceScreen)
        vesper = next(bike for bike, rider in game.world.query(Rider) if rider.name == "Vesper")
        put_rider(game.world, vesper, 20.0, 0.0, 0.0)  # by the player, so that the HUD lists her
        hunters = [
            rider.name
            for _, rider, temper in game.world.query(Rider, Temper)
            if temper.grudge == game.race.bike
        ]
        assert hunters == ["Vesper"] and "VESPER !" in game.reads() and game.world.single(Race).combat
        win(player)
        assert (career(game).grudges["Vesper"], career(game).grudges["Halo"]) == (2, 0)
