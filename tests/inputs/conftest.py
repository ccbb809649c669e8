import pytest

from kwcat import read_keywords


@pytest.fixture
def read(tmp_path):
    def read(text, name="input.csv", **options):
        (tmp_path / name).write_bytes(text.encode())
        return read_keywords(tmp_path / name, **options)

    return read
