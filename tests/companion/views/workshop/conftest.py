from tests.companion.vests.workshop.fixtures import hub, image, old_flash  # noqa: F401
