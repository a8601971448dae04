import shutil
import socket
import subprocess
import sys
from contextlib import suppress

import pytest

from tests.days import small_match, write_vests
from touchline.companion.vests.transport import VestError
from touchline.companion.vests.usb import SerialTransport

without_the_guard = pytest.mark.skipif(sys.platform == "win32", reason="the guard is off on Windows")


@without_the_guard
def test_the_guard_on_every_test_notices_a_socket(network_attempts):
    with socket.socket() as own, suppress(OSError):
        own.bind(("127.0.0.1", 0))
    assert network_attempts.pop()[0] == "socket.bind"


@pytest.mark.parametrize("scheme", ["socket", "rfc2217", "SOCKET"])
def test_a_port_cannot_be_an_address(scheme):
    with pytest.raises(VestError, match="not a serial port"):
        SerialTransport(f"{scheme}://vest.invalid:7").open()


@pytest.mark.skipif(not shutil.which("strace"), reason="needs strace")
def test_from_vests_to_results_no_compiled_library_opens_a_socket_and_usb_needs_no_bleak(tmp_path):
    program = "import sys; sys.modules['bleak'] = None; from touchline.companion.cli import main; main()"
    (vests := tmp_path / "vests").mkdir()
    write_vests(small_match(), vests)
    calls = tmp_path / "calls"
    traced = [
        "strace",
        "-f",
        "--seccomp-bpf",
        "-e",
        "trace=socket",
        "-o",
        calls,
        sys.executable,
        "-c",
        program,
    ]
    done = subprocess.run([*traced, "demo", "--from", vests, "--json"], capture_output=True, text=True)
    if "ptrace" in done.stderr.lower():
        pytest.skip("this system does not allow tracing")
    assert '"role"' in done.stdout, done.stderr
    assert "exited with 0" in calls.read_text()
    assert "AF_INET" not in calls.read_text()
