from tests.rig.fixtures import compiled_firmware, database, rig_vest  # noqa: F401
