"""Finds where the server listens, and the names that it answers to. No other machine is asked."""

import errno
import os
import re
import socket
from dataclasses import dataclass
from ipaddress import ip_address, ip_network
from urllib.parse import urlsplit

import ifaddr

from tablerules.web import Refusal

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
# Linux and macOS have short names. Windows has a device's description and a connection's name.
_VIRTUAL = re.compile(
    r"^(docker|podman|br-|bridge\d|veth|virbr|lx[cd]br|cni|vmnet|vmenet|vnic|vbox|feth|zt|wg|ham\d"
    r"|u?tun|tap|ppp|ipsec|gpd\d|cscotun)"
    r"|virtual|vmware|hyper-v|wsl|loopback|bluetooth"
    r"|vpn|tunnel|tailscale|zerotier|wireguard|wintun|hamachi|nordlynx|anyconnect|warp",
    re.IGNORECASE,
)
_CARD = re.compile(r"^(wl|en|eth)|wi-?fi|wireless|wlan|802\.11|ethernet", re.IGNORECASE)
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)
_HOME_NETWORKS = [*map(ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12"))]


@dataclass(frozen=True)
class Addresses:
    host_url: str  # Both end with a slash.
    guest_url: str
    names: frozenset[str]  # A Host header may hold these.
    public_origin: str | None  # There is one only behind a proxy.
    is_local: bool  # No other device can connect.

    def takes_host(self, header: str) -> bool:
        try:
            parts = urlsplit(f"//{header}")
            is_plain = parts.netloc == header and "@" not in header and parts.port != 0
        except ValueError:
            return False
        return is_plain and parts.hostname in self.names

    def takes_origin(self, origin: str, host: str) -> bool:
        return origin.lower() in (f"http://{host.lower()}", self.public_origin)


def listen(host: str, port: int) -> socket.socket:
    """Open the socket. `host` is a number or `localhost`, so that no name is looked up."""
    try:
        address = ip_address("127.0.0.1" if host == "localhost" else host)
    except ValueError:
        raise Refusal(f'--host takes an address such as 0.0.0.0, not "{host}"') from None
    listener = socket.socket(socket.AF_INET6 if address.version == 6 else socket.AF_INET)
    try:
        if os.name == "posix":  # A restart then gets its port at once.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if address.version == 6:
            listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        listener.bind((str(address), port))
        listener.listen()
    except OSError as error:
        listener.close()
        mend = ". Choose another with --port" if error.errno == errno.EADDRINUSE else ""
        raise Refusal(f"cannot listen on {host}, port {port}: {error.strerror}{mend}") from None
    return listener


def public_url(url: str) -> str:
    """Return the address as a browser would write it."""
    try:
        parts = urlsplit(url)
        name, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        name = ""
    if not name or parts.scheme not in ("http", "https") or parts.query or parts.fragment:
        raise Refusal(f'--url takes an address such as https://games.example.org, not "{url}"')
    ending = "" if port in (None, 443 if parts.scheme == "https" else 80) else f":{port}"
    return f"{parts.scheme}://{_bracketed(name)}{ending}{parts.path.rstrip('/')}/"


def addresses(host: str, port: int, url: str | None = None) -> Addresses:
    """Work out the links for a socket that is bound there. `url` comes from `public_url`."""
    bound = ip_address(host)
    own = _own_addresses() if bound.is_unspecified else [host]
    names = {*_LOOPBACK, *own, host}
    if not bound.is_loopback:
        machine = socket.gethostname().lower()
        names |= {machine, f"{machine.partition('.')[0]}.local"}
    here = "127.0.0.1" if bound.is_unspecified else host
    public = urlsplit(url or "")
    return Addresses(
        f"http://{_bracketed(here)}:{port}/",
        url or f"http://{_bracketed(next(iter(own), here))}:{port}/",
        frozenset(names | {public.hostname} if public.hostname else names),
        url and f"{public.scheme}://{public.netloc}",
        url is None and (bound.is_loopback or not own),
    )


def _own_addresses() -> list[str]:
    """List the network cards' addresses, with the likeliest to be the home network's first."""
    found = [
        (_rank(ip.ip, adapter.nice_name, ip.nice_name), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
    return [address for _, address in sorted(found)]


def _rank(address: str, *names: str) -> tuple[bool, ...]:
    """Rank an address. One that ends in 1 is mostly of a network that this computer made up."""
    return (
        any(map(_VIRTUAL.search, names)),
        address.endswith(".1"),
        not any(map(_WIRELESS.search, names)),
        not any(map(_CARD.search, names)),
        *(ip_address(address) not in network for network in _HOME_NETWORKS),
    )


def _bracketed(name: str) -> str:
    return f"[{name}]" if ":" in name else name
