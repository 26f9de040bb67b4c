"""The files that the game writes for itself, apart from the profile."""

import json
import lzma
import math
import zlib
from contextlib import suppress
from functools import partial

import msgspec

from components.race import Progress, Race
from components.view import Phantom
from game.base.errors import UserError
from game.base.paths import user_folder
from game.inspector.incident_file import read_incident, reenact
from game.race.setup import RaceSetup
from game.replay import file as replays
from game.saves import checkpoint, ghosts
from game.saves.incidents import incident_folder
from game.saves.store import Store
from game.saves.writer import Writer
from game.screens.race.ghost import GhostRider
from game.session.headless.verify import verify
from game.session.session import Session
from game.tracks.catalogue import load_track
from tests.support import roads
from tests.support.hands import LOOP
from tests.support.replays import Fidgeted
from tests.support.ride import Ride
from tools.fuzzing.damage import spoil_bytes, spoil_values
from tools.fuzzing.roads import ride, spoil_json

BLOATED_BYTES = 96 * 10**6  # a whole number of rows of any table


class Checkpoint:
    def __init__(self):
        self.track = track = roads.straight()
        self.name = checkpoint.checkpoint_path(track)
        self.seed = checkpoint.Checkpoint(1, track.id, track.revision, track.ribbon.length_m, 10, 12.5)

    def case(self, dice):
        return spoil_json(dice, msgspec.to_builtins(self.seed))

    def use(self, dice, path):
        saved = checkpoint.load_checkpoint(self.track)
        ride(Session(RaceSetup(self.track, riders=3, players=1, resume=saved.resume)))


class Incident:
    name = "incident.json"

    def __init__(self):
        with Writer() as writer:
            lone = Ride(roads.straight(), store=Store(writer, print))
            lone.command(throttle=1.0).run(1).command(reset=True).run(0.1).session.close()
        self.seed = json.loads(min(incident_folder().glob("*.json")).read_text())
        del self.seed["samples"][2:]

    def case(self, dice):
        return spoil_json(dice, self.seed)

    def use(self, dice, path):
        for moment in read_incident(path).samples[:2]:
            session = Session(RaceSetup(roads.straight(), riders=1, players=1))
            reenact(session.world, session.bikes[0], moment)
            ride(session, 10)


class Ghost:
    def __init__(self, game):
        self.game, self.name = game, ghosts.ghost_path("fuzz")
        samples = [[step / 5, [0.0, 0.0, -4.0 * step], [1.0, 0.0, 0.0, 0.0], 0.1] for step in range(3)]
        self.seed = {"format": 1, "time_s": 0.4, "gate_times_s": {"1": 0.2}, "samples": samples}

    def case(self, dice):
        content = zlib.compress(spoil_json(dice, self.seed))
        return spoil_bytes(dice, content) if dice.random() < 0.1 else content

    def use(self, dice, path):
        ghost = ghosts.load_ghost("fuzz")
        self.game.stack.quit()
        view = self.game.start(RaceSetup(roads.oval(), riders=1, players=1)).race.view
        rider = GhostRider(view.camera, lambda: ghost)
        rider.register(view.schedule, view.world)
        phantom = view.world.single(Phantom)
        self.game[Progress].lap = 1
        for step in range(6):
            view.world.single(Race).clock_s = step / 12
            rider.ride_ghost(view.world, 1 / 30)
            numbers = *phantom.contact, *phantom.orientation.to_list(), phantom.pose.wheel_rad
            assert all(map(math.isfinite, numbers)), "the ghost is nowhere"
        self.game.look()


class Replay:
    def __init__(self, game):
        self.game, self.name = game, replays.replay_folder() / "race.replay"
        source = user_folder() / "loop.toml"
        source.write_text(LOOP)
        session = Fidgeted(load_track(str(source))).run(250)
        replays.write_replay(self.name, session.recorder.replay(), str(source))
        self.whole, start = self.name.read_bytes(), replays.PREFIX.size
        end = start + replays.PREFIX.unpack(self.whole[:start])[2]
        self.header = json.loads(self.whole[start:end])
        self.body = msgspec.msgpack.decode(lzma.decompress(self.whole[end:]))
        arrays = ("u1", ["a", 1_600_000_000]), ("u1", [1_600_000_000, "a"]), ("b," * 12_000_000, [0])
        self.bombs = tuple(partial(self._with_array, *each) for each in arrays)

    def case(self, dice):
        header, body, roll = (
            json.dumps(self.header).encode(),
            msgspec.msgpack.encode(self.body),
            dice.random(),
        )
        if roll < 0.05:
            return spoil_bytes(dice, self.whole)
        if roll < 0.2:
            header = spoil_json(dice, self.header)
        elif roll < 0.3:
            body = spoil_bytes(dice, body)
        else:
            body = self._spoil_body(dice)
        return self._file(header, body)

    def _with_array(self, dtype, shape):
        body = self.body | {"place": self.body["place"] | {"track": ["array", dtype, shape, b""]}}
        return self._file(json.dumps(self.header).encode(), msgspec.msgpack.encode(body))

    def _file(self, header, body):
        body = lzma.compress(body, preset=0)
        sizes = len(header), len(body), zlib.crc32(header)
        return replays.PREFIX.pack(replays.SIGNATURE, replays.FORMAT, *sizes) + header + body

    def _spoil_body(self, dice):
        while True:
            body = msgspec.msgpack.decode(msgspec.msgpack.encode(self.body))
            track, clip = body["place"], dice.choice(body["film"]["takes"])
            if dice.random() < 0.3:  # tables are compressed a second time
                tables = [(track, name) for name in ("heights", "gaps", "solids", "instances")]
                tables += [(track["ribbon"], dice.choice(list(track["ribbon"]))), (track["barriers"], 0)]
                owner, key = dice.choice([*tables, (clip["reels"], 0)])
                size = len(table := zlib.decompress(owner[key]))
                table = spoil_bytes(dice, table)[:size].ljust(size, b"\0")
                owner[key] = zlib.compress(table if dice.random() < 0.9 else bytes(BLOATED_BYTES), 1)
            else:
                owner, key = dice.choice([(body, part) for part in body] + [(clip, "steps")] * 3)
                owner[key] = spoil_values(dice, owner[key], (1, 2, 4, 8))
            with suppress(OverflowError):  # MessagePack has no numbers so large
                return msgspec.msgpack.encode(body)

    def use(self, dice, path):
        game, stack = self.game, self.game.stack
        stack.quit()
        game.routes.replays()
        game.look()
        replay = replays.read_replay(path)
        if dice.random() < 0.15:
            verify(replay, path)
        stack.push(viewer := game.routes.viewer(replay, path))
        for key in "E", "RIGHT", "C", "H", "P":
            game.look()
            viewer.view.seek(dice.uniform(0.0, 2.0))
            game.key(key, True).key(key, False).play(1 / 30)
            if viewer not in stack.screens:
                raise UserError(game.screen.text)
        game.look()
