import pytest

from tests.support.luck import FixedLuck


@pytest.fixture
def chance(monkeypatch, request):
    return FixedLuck(request.node.name, monkeypatch.setattr)
