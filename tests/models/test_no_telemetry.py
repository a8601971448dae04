import os
import subprocess
import sys

import pytest


@pytest.mark.skipif(sys.platform == "win32", reason="the user's folders cannot be moved by a variable")
def test_running_a_model_leaves_no_device_id_or_queue_of_events(tmp_path):
    # A bare environment, so that nothing but the runner can have switched it off.
    environment = {"HOME": str(tmp_path), "PATH": os.defpath}
    program = "from touchline.models.runner import load; load('roles')"
    subprocess.run([sys.executable, "-c", program], env=environment, cwd=tmp_path, check=True)
    assert list(tmp_path.iterdir()) == []
