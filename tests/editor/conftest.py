import shutil

import pytest

from editor.client import Editor


@pytest.fixture(scope="session")
def running_editor(tmp_path_factory, cache_folder):
    editor = Editor(tmp_path_factory.mktemp("project").resolve())
    yield editor
    assert editor.leave() == (0, "")


@pytest.fixture
def editor(running_editor, monkeypatch):
    """One server for all tests, in an empty folder that is also the working directory."""
    monkeypatch.chdir(running_editor.folder)
    yield running_editor
    running_editor.close_all()
    for path in running_editor.folder.iterdir():
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    messages, running_editor.messages = running_editor.messages, []
    assert messages == []
