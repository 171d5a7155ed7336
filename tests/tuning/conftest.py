import pytest

from tuning.footage import make_footage


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    return make_footage(tmp_path_factory.mktemp("footage"))
