from tests.core.library.privacy.club import *  # noqa: F403
