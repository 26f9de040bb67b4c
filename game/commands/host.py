"""`rampage host`: a game that others can join, with no window."""

import os
import signal
import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from functools import partial
from ipaddress import ip_address
from pathlib import Path
from queue import SimpleQueue
from threading import Thread

import msgspec

from components.clock import TICK_S
from components.weather import USUAL
from game.base.errors import MachineError, UserError
from game.base.limits import MAX_ONLINE_RIDERS
from game.base.terminal import complain
from game.base.words import tidy_name
from game.base.writing import write_or_explain
from game.commands.arguments.race_options import figures_of, race_mode
from game.commands.output.results import Printer, as_text, results_printer
from game.modes.mode import Mode
from game.modes.rules import mode_rules
from game.mods import is_bundled
from game.mods.catalogue import named_mod
from game.net.addresses import Place, code_for, usual_interface
from game.net.discovery import Game, announced, own_addresses
from game.net.host import Host
from game.net.hosted_race import HostedRace
from game.net.identity import fingerprint_of, host_key, own_secret, player_key
from game.net.listener import Listener
from game.net.meeting import Terms
from game.net.messages import Programme
from game.net.own_host import Brief, Opening
from game.net.programme import built, track_file
from game.net.router import forwarded
from game.race.bikes import bike_spec
from game.session.headless.sim import check_replay_path

IDLE_S, ORDER_BYTES = 0.03, 4096
HANG_UP = "\0"


def run(options: Namespace) -> int:
    with results_printer(bool(options.mod)) as print_results, ExitStack() as exits:
        try:
            host, opening = _open(options, exits)
        except UserError as error:
            if not options.attached:
                raise
            print_results(msgspec.json.encode(Opening(news=str(error))).decode())
            return error.status
        if options.attached:
            print_results(msgspec.json.encode(opening).decode())
        else:
            host.meeting.on_results = partial(_keep_results, host, options, print_results)
        _serve(host, _orders(options.attached))
    return 0


def _log(news: str) -> None:
    complain(news, time.strftime("%H:%M:%S"))


def _open(options: Namespace, exits: ExitStack) -> tuple[Host, Opening]:
    secret, interface = own_secret(), _address(options.bind or usual_interface(), "--bind")
    fingerprint = fingerprint_of((key := host_key(secret)).certificate)
    terms = _terms(options, player_key(secret, fingerprint) if options.attached else None)
    outside, news = options.address and _address(options.address, "--address"), ""
    try:
        listener = Listener(interface, options.port, key)
    except MachineError:
        if not options.attached:
            raise
        listener = Listener(interface, 0, key)  # a menu has no flag for another port
    exits.enter_context(closing(listener.socket))
    if options.upnp:
        public, news = exits.enter_context(forwarded(listener.port))
        outside = outside or public
        _log(news)
    place = Place(outside or own_addresses(interface)[0], listener.port, fingerprint)
    own = place._replace(host="127.0.0.1" if ip_address(interface).is_unspecified else interface)
    exits.enter_context(announced(Game(tidy_name(options.name), place, bool(terms.password)), interface))
    _log(f"listening on {Place(interface, listener.port)}. The join code, for {place}, is {code_for(place)}")
    return Host(listener, terms, _log), Opening(code_for(place), code_for(own), news)


def _address(words: str, flag: str) -> str:
    with suppress(ValueError):
        return "127.0.0.1" if words.lower() == "localhost" else str(ip_address(words.strip("[]")))
    raise UserError(f"{flag}: {words!r} is not an address, such as 192.168.1.20")


def _terms(options: Namespace, owner_key: bytes | None) -> Terms:
    if options.riders > MAX_ONLINE_RIDERS:
        raise UserError(f"--riders: an online race has at most {MAX_ONLINE_RIDERS}")
    if options.record:
        check_replay_path(options.record)
    mods = tuple(dict.fromkeys(map(named_mod, options.mod)))
    with figures_of(mods):
        track = track_file(options.track or mode_rules().cup.tracks[0])
        if options.track:
            built(track)  # so that a fault in it is not found by the first players
        bike_spec(options.bike or "stock")
    programme = Programme(
        laps=options.laps,
        riders=options.riders,
        difficulty=options.difficulty,
        handling=options.handling,
        weather=options.weather,
        time=options.time or USUAL,
        combat=not options.no_combat,
        boost=not options.no_boost,
        bundled_mods=tuple(filter(is_bundled, mods)),
        bike=options.bike,
        is_cup=options.cup,
    )
    return Terms(
        track,
        programme,
        tuple(mod for mod in mods if not is_bundled(mod)),
        race_mode(options, mods) or Mode(),
        options.seed,
        _password_from_menu() if options.attached else options.password,
        options.players,
        options.races,
        has_leader=not (options.track or options.players or options.cup),
        owner_key=owner_key,
    )


def _password_from_menu() -> str:
    return msgspec.json.decode(os.read(0, ORDER_BYTES), type=Brief).password


def _keep_results(host: Host, options: Namespace, print_results: Printer, race: HostedRace) -> None:
    assert race.report is not None
    print_results(as_text(race.report, options.json))
    for trouble in race.report.get("mod_failures", ()):
        _log(trouble)
    if (path := options.record) is not None:
        number, replay = host.meeting.races_run, host.meeting.replay().outcome
        path = path if number == 1 else path.with_stem(f"{path.stem}-{number}")
        Thread(target=_write, args=(path, replay.result)).start()


def _write(path: Path, content: Callable[[], bytes]) -> None:
    try:
        check_replay_path(path)
        write_or_explain(path, content())
    except UserError as error:
        _log(str(error))


def _orders(ends_with_input: bool) -> SimpleQueue[str]:
    """Lines that are typed at the host, and signals to stop."""
    orders: SimpleQueue[str] = SimpleQueue()

    def read() -> None:
        with suppress(OSError):  # not `sys.stdin`, whose lock would be held as the program exits
            while typed := os.read(0, ORDER_BYTES):
                for line in typed.decode(errors="replace").splitlines():
                    orders.put(line.strip())
        if ends_with_input:
            orders.put(HANG_UP)

    for each in signal.SIGINT, signal.SIGTERM:
        signal.signal(each, lambda *_: orders.put(HANG_UP))
    if hasattr(signal, "SIGTTIN"):  # or a host in a shell's background would be stopped for reading
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)
    Thread(target=read, daemon=True).start()
    return orders


def _serve(host: Host, orders: SimpleQueue[str]) -> None:
    while not host.is_done:
        host.poll(time.perf_counter())
        while not orders.empty():
            _obey(host, orders.get())
        period_s = TICK_S if host.listener.links or host.meeting.is_racing else IDLE_S
        time.sleep(period_s - time.perf_counter() % period_s)


def _obey(host: Host, order: str) -> None:
    word, _, name = order.partition(" ")
    named = [each for each in host.door.people if each.name.casefold() == name.strip().casefold()]
    if order == HANG_UP or word == "quit":
        host.close()
    elif word == "remove" and named:
        host.remove(named[0])
    elif order:
        here = ", ".join(each.name for each in host.door.present) or "nobody"
        _log(f"type `remove NAME` or `quit`. Here now: {here}")
