"""Which of a computer's addresses goes into links. The adapters are made up, and none is used."""

import ifaddr
import pytest

from tablerules.web.http.addresses import addresses

# A device's description, the connection's name, and the address.
WINDOWS_OTHERS = [
    ("VirtualBox Host-Only Ethernet Adapter", "Ethernet 2", "192.168.56.1"),
    ("Hyper-V Virtual Ethernet Adapter", "vEthernet (WSL)", "172.20.16.1"),
    ("VMware Virtual Ethernet Adapter for VMnet8", "VMware Network Adapter", "192.168.0.2"),
    ("Microsoft Wi-Fi Direct Virtual Adapter", "LAN-Verbindung* 2", "192.168.137.1"),
    ("Tailscale Tunnel", "Tailscale", "100.101.102.103"),
    ("TAP-Windows Adapter V9", "Ethernet 3", "10.8.0.6"),
    ("Realtek PCIe GbE Family Controller", "Ethernet 4", "169.254.3.4"),
    ("Unheard-of Adapter", "Company", "192.168.0.3"),
]
OTHERS = {
    "bridge100": "192.168.64.1",
    "utun3": "100.101.102.103",
    "vnic0": "10.211.55.2",
    "tailscale0": "100.64.0.2",
    "docker0": "172.17.0.1",
    "wg0": "192.168.0.2",
    "zt3jnwkq": "192.168.0.3",
    "unheard0": "192.168.0.4",
    "lo0": "127.0.0.1",
}


def first_of(monkeypatch, adapters):
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    return addresses("0.0.0.0", 8470).guest_url.removeprefix("http://").removesuffix(":8470/")


@pytest.mark.parametrize("home", ["192.168.178.20", "10.0.0.7", "172.20.10.2"])
@pytest.mark.parametrize(
    "card", [("Intel(R) Wi-Fi 6 AX201 160MHz", "WLAN"), ("Realtek USB GbE Controller", "Ethernet")]
)
def test_on_windows_the_real_card_wins(monkeypatch, card, home):
    adapters = [
        ifaddr.Adapter(f"{{0000000{n}-GUID}}", device, [ifaddr.IP(address, 24, connection)])
        for n, (device, connection, address) in enumerate([*WINDOWS_OTHERS, (*card, home)])
    ]
    assert first_of(monkeypatch, adapters) == home


@pytest.mark.parametrize("home", ["192.168.178.20", "10.0.0.7"])
@pytest.mark.parametrize("card", ["en0", "wlp3s0", "eth0"])
def test_on_macos_and_linux_the_real_card_wins(monkeypatch, card, home):
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)])
        for name, address in {**OTHERS, card: home}.items()
    ]
    assert first_of(monkeypatch, adapters) == home
