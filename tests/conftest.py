import pytest
from click.testing import CliRunner

from fontforge_ai.cli import main
from fontforge_ai.model.file import load_model
from fontforge_ai.model.reader import Reader
from fontforge_ai.progress import silent
from fontforge_ai.scan.sources import picture_files, read_samples


@pytest.fixture(scope="session")
def model():
    return load_model()


@pytest.fixture(scope="session")
def reader(model):
    return Reader(model)


@pytest.fixture(scope="session")
def run():
    """Run the command line. An exception that would show a traceback fails the test."""
    return lambda *arguments: CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(scope="session")
def read(reader):
    """The samples in some files or folders."""
    return lambda *sources, text=None: read_samples(picture_files(sources), text, reader, silent)
