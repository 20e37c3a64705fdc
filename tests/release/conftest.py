import pytest

from tests.release.frozen import RELEASES


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    """The folder of a release's fixtures."""
    return request.param
