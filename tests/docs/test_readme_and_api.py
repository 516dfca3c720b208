import re

import pytest

import tablerules
from docs.pages import DOCS, blocks, follow, page

README = "../README"


def test_the_readmes_variant_validates_as_shown(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert follow(README, tmp_path) == 1


def test_the_readme_quotes_the_ruleset_as_it_is():
    quoted = next(text for _, language, text in blocks(README) if language == "yaml")
    assert quoted in (DOCS.parent / "rulesets" / "limits.yaml").read_text(encoding="utf-8")


@pytest.mark.parametrize("code", [text for _, kind, text in blocks("python") if kind == "python"])
def test_the_api_examples_run(code):
    assert "assert " in code
    exec(code, {})


def test_every_public_name_is_documented():
    names = set(tablerules.__all__)
    for kind in (tablerules.load("pig"), tablerules.load("pig").start()):
        names |= {name for name in dir(kind) if not name.startswith("_")}
    assert names <= set(re.findall(r"`(\w+)", page("python")))


@pytest.mark.parametrize(
    "path", [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md"))], ids=lambda p: p.name
)
def test_every_link_leads_somewhere(path):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", path.read_text(encoding="utf-8"))
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose):
        target = path.parent / file if file else path
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
