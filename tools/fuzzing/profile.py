"""The profile: whatever it holds, the game starts, its screens open, and nothing is lost."""

from contextlib import closing, suppress
from functools import partial
from unittest import mock

import msgspec
import pytest

from game.base.errors import UserError
from game.base.paths import user_folder
from game.career.ledger import Finish, with_finish
from game.career.rules import career_rules
from game.desktop.window import Window
from game.modes.cup_table import standings
from game.modes.time_trial import TimeTrial
from game.saves import profile
from game.saves.settings import settings_from
from game.saves.store import Store
from game.screens.career_standings import CareerStandings
from game.screens.garage import Garage
from game.screens.loading import Loading
from game.screens.routes import Routes
from game.screens.settings.bindings import BindingsScreen
from game.screens.settings.mods import ModsScreen
from game.screens.settings.options import Options
from game.screens.track_choice import QuickRaceChoice, TimeTrialChoice
from game.ui.notices import Notices
from tests.support.desktop import Game
from tests.support.hands import use_short_tracks
from tools.fuzzing.roads import spoil_json


def well_used(rounds, record_key):
    order = tuple(each.key for each in standings([], range(8)))
    event = career_rules().tiers[0].events[0].id
    settings = msgspec.to_builtins(settings_from({})[0])
    settings |= {"name": "Ada", "keys": {"throttle": ["I", "UP"]}, "buttons": {"boost": ["B"]}}
    stage = profile.StageResult("Elk Hollow", "podium", True, 2, 380)
    saved = profile.Profile(
        settings=settings | {"mods": ["crosswind"], "quality": "low"},
        welcomed=True,
        records={record_key: profile.Record("loop", 30.0, (10.0, 10.0, 10.0), "2026-01-01")},
        cup_runs={profile.SOLO_CUP: profile.CupRun(7, "normal", "arcade", (order,) * rounds)},
        cups=(profile.CupResult(5, "hard", "arcade", 1, {"player 1": 30}, "2026-01-01"),),
        cup_wins=1,
        runs={"1": profile.Run(7, (profile.Mount(0.4, "bat"),), 300, 1, ("ram",), (stage,) * (1 + rounds))},
        run_scores={"700-000": 900},
        career=profile.Career(9000, {event: profile.EventResult(1, "gold", order)}, {order[0]: 2}, (4,)),
    )
    document = msgspec.json.decode(msgspec.json.encode(saved))
    return document if rounds else document | {"cup_runs": {}}


class Profile:
    name = "profile.json"

    def __init__(self, game):
        self._first = game.window
        use_short_tracks(user_folder(), pytest.MonkeyPatch())
        self._loop = str(user_folder() / "tracks/loop.toml")
        key = profile.record_key(
            "trial", game.routes.loader.library.preview(self._loop).revision, "stock", "arcade"
        )
        self.seeds = [well_used(rounds, key) for rounds in (0, 1, 3)]

    def case(self, dice):
        return spoil_json(dice, dice.choice(self.seeds), (1, 3, 6, 12))

    def use(self, dice, path):
        first, content, notices = self._first, path.read_bytes(), Notices()
        for old in path.parent.glob("profile.*.json"):
            old.unlink()
        writer = first.store.writer
        store = Store(writer, notices.post)
        # A new renderer's shaders and scenery would be slow.
        with mock.patch("game.desktop.window.Renderer", return_value=first.renderer):
            routes = Routes(Window(first.display, first.devices, first.audio, notices, store))
        with closing(routes.loader.medals):
            if store.profile == profile.Profile() and notices.waiting:
                kept = [each.read_bytes() for each in path.parent.glob("profile*.json")]
                assert content in kept, "the profile was lost"
                raise UserError(notices.waiting[0].text)
            try:
                self._tour(dice, Game(routes))
            finally:
                with suppress(Exception):  # it would hide the first one
                    routes.stack.quit()
                writer.wait()
        store.change(with_finish(Finish(1, 500, {"Nobody": 1})))
        writer.wait()
        complaints = []
        Store(writer, complaints.append)
        complaints = [each for each in complaints if "made no sense" not in each]  # such settings are kept
        assert not complaints, f"the game cannot read what it saved: {complaints}"

    def _tour(self, dice, game):
        routes, stack, store, renderer = game.routes, game.stack, game.store, game.window.renderer

        def visit(*keys):
            game.until(lambda: not game.is_on(Loading)).look()
            for key in keys:
                game.key(key, True).key(key, False).look()
                game.until(lambda: not game.is_on(Loading))
            game.look()
            stack.uncover(stack.screens[0])

        routes.title()
        visit()
        for kind in BindingsScreen, partial(CareerStandings, renderer=renderer), ModsScreen:
            stack.push(kind(stack, store))
            visit("DOWN")
        routes.crossroads()
        visit("LEFT", "LEFT", "RETURN")  # to the shop, if there is one
        routes.career()
        visit("DOWN")
        for choice in QuickRaceChoice, TimeTrialChoice:
            routes.tracks(choice)
            visit("DOWN")
        stack.push(options := Options(stack, store))
        visit(*"E" * len(options._pages))
        routes.loader.on_backdrop("GARAGE", partial(Garage, stack, store, routes.loader))
        visit("RIGHT", "DOWN", "RETURN")
        routes.cup()
        visit("RETURN", "W")
        if dice.random() < 0.2:
            routes.loader.race(TimeTrial(), self._loop)
            visit("W")
