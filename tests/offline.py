"""A pytest plugin: any test in which Python reaches for a network fails, even if the error is caught."""

import socket
import sys

import pytest

LOOKUPS = {"socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr", "socket.getnameinfo"}
USES = {"socket.connect", "socket.bind", "socket.sendto", "socket.sendmsg"}
attempts = []


def refuse_network(event, arguments):
    if event in LOOKUPS or (event in USES and arguments[0].family in (socket.AF_INET, socket.AF_INET6)):
        attempts.append((event, arguments))
        raise OSError(f"Touchline must not use a network: {event}")


if sys.platform != "win32":  # where asyncio wakes its own loop through a loopback connection
    sys.addaudithook(refuse_network)


@pytest.fixture(autouse=True)
def network_attempts():
    attempts.clear()
    yield attempts
    assert attempts == []
