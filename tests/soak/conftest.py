from tests.play.conftest import *  # noqa: F403
