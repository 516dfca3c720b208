"""Who gets in, what a guest can reach, and the limits."""

import json
import socket
import subprocess
import sys
from http.client import HTTPConnection
from ipaddress import ip_address
from threading import Thread

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from commands import run
from tablerules.web import Refusal, limits
from tablerules.web.host.folder import claim_folder
from tablerules.web.http.addresses import addresses, public_url
from tablerules.web.http.sockets import Sockets
from tablerules.web.server import Server
from tablerules.web.tables.timing import RaceJudge
from web.serving import PATIENCE, Served, Tab

PEOPLE = ["human", "human"]


def get(served, path, **headers):
    connection = HTTPConnection("127.0.0.1", served.port, timeout=PATIENCE)
    connection.request("GET", path, headers=headers)
    return connection.getresponse()


def test_it_listens_on_loopback_alone(served):
    ends = psutil.Process(served.process.pid).net_connections()
    assert {one.laddr.ip for one in ends} == {"127.0.0.1"}
    assert all(ip_address(one.raddr.ip).is_loopback for one in ends if one.raddr)


def test_it_learns_its_addresses_without_asking_anyone():
    program = """
import sys
from tablerules.web.http.addresses import addresses
sys.addaudithook(lambda event, _: event.startswith("socket.") and print(event))
found = addresses("0.0.0.0", 8470)  # nothing is bound
assert found.takes_host(found.guest_url.split("/")[2])
"""
    calls = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert calls.split() == ["socket.gethostname"]


@pytest.mark.parametrize(
    "headers",
    [
        *({"Host": name} for name in ("evil.test", "127.0.0.1.evil.test", "evil.test@127.0.0.1")),
        *({"Host": name} for name in ("", "[", "127.0.0.1:x", "127.0.0.1/x")),
        *({"Origin": name} for name in ("http://evil.test", "null", "http://127.0.0.1:1")),
    ],
)
def test_foreign_headers_are_refused(served, headers):
    assert get(served, "/table", **headers).status == 403


def test_a_socket_from_a_foreign_page_is_refused(served):
    with pytest.raises(InvalidStatus, match="403"):
        Tab(served, served.key, "host", origin="http://evil.test")
    assert Tab(served, served.key, "host", origin=served.url[:-1]).page


def test_behind_a_proxy_the_public_name_is_taken_and_passed_on():
    found = addresses("127.0.0.1", 8470, public_url("https://Games.example.org:443/play"))
    assert found.guest_url == "https://games.example.org/play/" and not found.is_local
    assert found.takes_host("games.example.org") and not found.takes_host("example.org")
    assert found.takes_origin("https://games.example.org", "127.0.0.1:8470")
    assert not found.takes_origin("https://example.org", "games.example.org")


def test_only_pages_are_served_and_all_under_the_policy(served):
    assert "script-src 'self';" in get(served, "/table").getheader("content-security-policy")
    for path in ("/", "/../server.py", "/%2e%2e/server.py", "/picture/..%2fserver", "/picture/0"):
        answer = get(served, path)
        assert answer.status == 404 and answer.getheader("content-security-policy")


def test_a_link_opens_only_its_own_page(served):
    table, (ann, bo) = served.seated("kuhn-poker", PEOPLE)
    invite = ann.page["invite"]
    assert len({served.key, invite, ann.key, bo.key}) == 4 and len(ann.key) >= 22
    for key, page in ((ann.key, "host"), (invite, "host"), (served.key, "table"), ("", "table")):
        assert "leads nowhere" in Tab(served, key, page).gone
    assert Tab(served, ann.key[:-1]).gone and Tab(served, "é" * 22).gone
    watcher = Tab(served, invite)
    assert "watching" in watcher.ask("move", turn=ann.page["turn"], option=0)["refused"]
    assert "once it is over" in bo.ask("replay", stop=0)["refused"]
    assert "once the game is over" in bo.ask("rematch")["refused"]
    for request in ("open", "describe", "reseat", "new_rules", "close", "__init__"):
        assert "no such request" in bo.ask(request, table=table, game=0, who="a.py:B")["refused"]
    served.listing(table)
    others = "".join([*bo.received, *watcher.received, *served.host.received])
    assert ann.key not in others and str(served.saved(table)["start"]["seed"]) not in others


def test_not_even_the_host_names_a_file_or_python_code(served):
    assert "one of these bots" in served.host.ask("open", game=0, seats=["a.py:B"] * 2)["refused"]
    assert "no proper" in served.host.ask("describe", game="game.yaml")["refused"]
    assert "no such game" in served.host.ask("describe", game=-1)["refused"]
    assert "players" in served.host.ask("describe", game=0, players=99)["refused"]


def test_no_odd_message_breaks_anything(served):
    table, _ = served.seated("pig", PEOPLE)
    odd = [None, -1, 10**30, 1.5, True, "", "\ud800", [], {}, [[]], {"a": 1}]
    fields = ("turn", "option", "ms", "seat", "yes", "text", "name", "stop", "table", "who")
    for value in odd:
        _, (ann,) = served.seated("tic-tac-toe", ["human", "random"])
        for request in ("move", "back", "drawn", "always", "vote", "note", "join", "preview"):
            for turn in (value, ann.page["turn"]):
                answer = ann.ask(request, **{**dict.fromkeys(fields, value), "turn": turn})
                assert "went wrong" not in answer.get("refused", "")
        for request in ("describe", "open", "reseat"):
            more = {"game": 0, "players": value, "seats": value, "options": value, "pace": 0}
            answer = served.host.ask(request, table=table, seat=0, who=value, **more)
            assert "went wrong" not in answer.get("refused", "")


@pytest.mark.parametrize(
    ("message", "times", "why"),
    [
        ("x" * (limits.MESSAGE_BYTES + 1), 1, "at most 4,096 bytes"),
        (b"{}", 1, "must be text"),
        ("[" * 4000, 1, "JSON object"),
        (json.dumps({"do": "ping"}), 400, "at most 20 a second"),
    ],
    ids=["large", "bytes", "deep", "many"],
)
def test_a_message_beyond_the_limits_is_refused_in_words(served, message, times, why):
    tab = Tab(served, served.open("pig", PEOPLE)["invite"])
    with pytest.raises(ConnectionClosed):
        for _ in range(times):
            tab.socket.send(message)
        while True:
            tab.read()
    assert why in (tab.gone or tab.dismissed())


def test_tables_connections_watchers_tabs_and_notes_have_limits(tmp_path, monkeypatch):
    lowered = {"TABLES": 1, "CONNECTIONS": 6, "WATCHERS": 2, "TABS_PER_SEAT": 1, "NOTES": 1}
    for name, most in lowered.items():
        monkeypatch.setattr(limits, name, most)
    server = Server(["pig"], "127.0.0.1", 0, None, tmp_path)
    thread = Thread(target=server.uvicorn.run, args=[[server._socket]])
    thread.start()
    served = Served.__new__(Served)
    served.port, served.key, served._host = (
        server._socket.getsockname()[1],
        server.folder.host_key,
        None,
    )
    try:
        _, (ann, _) = served.seated("pig", PEOPLE)
        assert "At most 1 games" in served.host.ask("open", game=0, seats=PEOPLE, pace=0)["refused"]
        assert "1 to 500" in ann.ask("note", text="x" * 501)["refused"]
        assert "refused" not in ann.ask("note", text="x" * 500)
        assert "at most 1 notes" in ann.ask("note", text="x")["refused"]
        watchers = [Tab(served, ann.page["invite"]) for _ in range(3)]
        assert [one.gone for one in watchers] == [None, None, "At most 2 can watch a table."]
        assert Tab(served, ann.key).page and "1 tabs" in ann.dismissed()
        hosts = [Tab(served, served.key, "host") for _ in range(3)]
        assert "The server is full" in hosts[-1].gone
    finally:
        server.uvicorn.should_exit = True
        thread.join()


def test_one_address_cannot_take_all_connections():
    sockets = Sockets(None, None)
    sockets._open.update({"192.0.2.1": 65, "127.0.0.1": 65})  # only a count: nothing is contacted
    sockets._require_room("127.0.0.1")
    with pytest.raises(Refusal, match="64 connections from one address"):
        sockets._require_room("192.0.2.1")


def test_a_reload_does_not_restart_the_clock_of_a_race():
    judge = RaceJudge(3000, now=10)
    judge.drawn(0, "first tab", now=10.4)
    judge.drawn(0, "reloaded", now=12.4)
    assert judge.time(0, "reloaded", 200, now=12.6) == 2200
    assert judge.time(0, "first tab", 2100, now=12.6) == 2100


def test_servers_side_by_side_find_their_own_folders_again():
    first, second = claim_folder(None, 1001), claim_folder(None, 1002)
    second.settle(1002)
    with pytest.raises(Refusal, match="another server"):
        claim_folder(first.path, 1003)
    first.release()
    second.release()
    assert claim_folder(None, 1002).host_key == second.host_key != first.host_key


def test_bad_arguments_get_a_message(folder):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Choose another with --port" in run("serve", "--port", taken.getsockname()[1]).err
    assert "nothing.yaml" in run("serve", "nothing.yaml").err
    assert "takes an address" in run("serve", "--host", "my-laptop").err
    assert "takes an address" in run("serve", "--url", "games.example.org").err
