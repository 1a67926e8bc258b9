import pytest

from phones import sharing


@pytest.fixture
def links(demo):
    with sharing(demo.path, 3) as links:
        yield links
