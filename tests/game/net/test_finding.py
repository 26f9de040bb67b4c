"""The local network's list, in a network namespace of its own; and UPnP, against a mock."""

import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

from game.net.router import forwarded

ALONE = ["unshare", "--map-root-user", "--net"]
NETWORK = """ip link set lo up && ip link add here type veth peer name there && ip link set there up &&
ip address add 10.9.0.1/24 dev here && ip link set here up && exec "$@" """
LOOKING = """
import subprocess, sys, time
from game.net.client import Client, Visitor
from game.net.discovery import Browser

def wait_for(what):
    for _ in range(600):
        if found := what():
            return found
        time.sleep(0.05)
    raise SystemExit("it never came")

words = [sys.executable, "-m", "game", "host", "--bind", "0.0.0.0", "--name", "Ann's", "--password", "x"]
with subprocess.Popen(words, stdin=subprocess.DEVNULL) as host:
    try:
        browser = Browser("0.0.0.0")
        [game] = wait_for(lambda: browser.games)
        client = Client(game.place, Visitor("Bob", "x"))
        print(game.name, game.place, game.has_password, wait_for(lambda: client.poll() or client.me).name)
    finally:
        host.terminate()
wait_for(lambda: not browser.games)
"""


@pytest.mark.slow
def test_a_game_is_listed_can_be_joined_from_the_list_and_leaves_it():
    inside = [*ALONE, "sh", "-c", NETWORK, "sh"]
    if not shutil.which("unshare") or subprocess.run([*inside, "true"], capture_output=True).returncode:
        pytest.skip("it cannot make a network namespace")
    done = subprocess.run(
        [*inside, sys.executable, "-c", LOOKING], capture_output=True, text=True, timeout=120
    )
    assert (done.stdout, done.returncode) == ("Ann's 10.9.0.1:28210 True Bob\n", 0), done.stderr


class Router:
    lanaddr = "192.168.1.20"

    def __init__(self, outside, refuses=""):
        self.outside, self.refuses, self.ports = outside, refuses, {}

    def discover(self):
        return 1

    def selectigd(self):
        if self.refuses == "answer":
            raise Exception("No UPnP device discovered")

    def externalipaddress(self):
        return self.outside

    def addportmapping(self, port, protocol, address, *_):
        if self.refuses == "mapping":
            raise Exception("ConflictInMappingEntry")
        self.ports[port, protocol] = address
        return True

    def deleteportmapping(self, *key):
        del self.ports[key]


@pytest.mark.parametrize(
    ("router", "address", "news"),
    [
        (Router("8.1.2.3"), "8.1.2.3", "is forwarding"),
        (Router("100.64.3.4"), None, "behind another"),
        (Router("8.1.2.3", "answer"), None, "Forward UDP port 77"),
        (Router("8.1.2.3", "mapping"), None, "Forward UDP port 77"),
    ],
)
def test_the_router_is_asked_and_is_left_as_it_was(monkeypatch, router, address, news):
    monkeypatch.setitem(sys.modules, "miniupnpc", SimpleNamespace(UPnP=lambda: router))
    with forwarded(77) as forwarding:
        assert forwarding.address == address and news in forwarding.news
        assert router.ports == ({(77, "UDP"): router.lanaddr} if address else {})
    assert not router.ports
