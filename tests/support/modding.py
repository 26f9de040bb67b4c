"""Mods written by a test, in a race that it rides."""

import os
from itertools import count
from textwrap import dedent

from tests.support import roads
from tests.support.ride import Ride

HEADER = "from dataclasses import dataclass, field; from game.api import *\n"  # so the code starts at line 2
_saves = count(1)


def save(path, code):
    """With a later time than the last save, however coarse the file system's clock is."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(HEADER + dedent(code).lstrip("\n") if path.suffix == ".py" else code, encoding="utf-8")
    os.utime(path, (0, next(_saves)))
    return str(path)


def system(body, phase="DRIVE"):
    """A mod whose one system is this line, which is line 4. `bike` is the first rider."""
    return f"""
        def act(world, dt):
            bike = world.query(Rider)[0][0]
            {body}
        def register(app):
            app.add_system(act, Phase.{phase})
    """


class ModRide(Ride):
    def __init__(self, folder, *codes, track=None, **setup):
        self.paths = [folder / f"mod{number}.py" for number in range(len(codes))]
        mods = (*map(save, self.paths, codes), *setup.pop("mods", ()))
        super().__init__(track or roads.straight(), mods=mods, **setup)
        self.mods = self.session.mods

    def edit(self, code):
        save(self.paths[0], code)
        return self.mods.reload_changed(self.world)

    def own(self, name):
        """The mods' components of a class, by its name."""
        return [part for _, parts in self.world.entities() for part in parts if type(part).__name__ == name]

    def sent(self, name):
        return [event for kind in self.log if kind.__name__ == name for event in self.events(kind)]

    @property
    def failure(self):
        (failure,) = self.mods.failures
        return failure
