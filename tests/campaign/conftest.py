import pytest

from builders import KNIGHT_AND_ORC, add


@pytest.fixture
def duel(empty):
    add(empty, KNIGHT_AND_ORC)
    return empty
