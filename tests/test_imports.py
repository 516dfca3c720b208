"""No files import each other in a circle, not even for types or from within a function."""

from graphlib import CycleError, TopologicalSorter

import grimp


def circle_in(package):
    graph = grimp.build_graph(package, cache_dir=None)
    imports = {one: graph.find_modules_directly_imported_by(one) for one in sorted(graph.modules)}
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        return error.args[1][::-1]
    return []


def test_no_files_import_each_other_in_a_circle():
    circle = circle_in("tablerules")
    assert not circle, " imports ".join(circle)


def test_a_late_import_closes_a_circle_and_so_does_one_for_types(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (package := tmp_path / "ring").mkdir()
    (package / "__init__.py").touch()
    (package / "one.py").write_text("from ring import two")
    (package / "two.py").write_text("def late():\n    import ring.one")
    assert set(circle_in("ring")) == {"ring.one", "ring.two"}
    (package / "two.py").write_text("if TYPE_CHECKING:\n    import ring.one")
    assert set(circle_in("ring")) == {"ring.one", "ring.two"}
    (package / "two.py").write_text("")
    assert circle_in("ring") == []
