"""The docs' examples run and print what they show, and the docs know the whole interface."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest

import kwcat
from kwcat.cli import main

ROOT = Path(__file__).parent.parent
MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PAGES = {
    page.relative_to(ROOT).as_posix(): page.read_text("utf-8")
    for page in [*MANUAL, ROOT / "corpora/README.md"]
}
DOCS = "\n".join(PAGES.values())
EXAMPLE = re.compile(
    r"(<!-- not run[^\n]*\n+)?```(sh|python)\n(.*?)```(?:\s*```text\n(.*?)```)?", re.DOTALL
)
FOR_DEVELOPERS = re.compile("pip install|scripts/|benchmarks/")


def examples(text):
    """Pairs of a command and what it should print, in which `...` stands for anything.

    A shell block's output is the text block after it. A page's Python blocks make one program, and
    each `print` has its output in a comment. `<!-- not run: why -->` above a block leaves it out.
    """
    found, program = [], ""
    for is_left_out, language, code, shown in EXAMPLE.findall(text):
        if is_left_out or FOR_DEVELOPERS.search(code):
            continue
        if language == "sh":
            found.append((["bash", "-eo", "pipefail", "-c", code], shown or "..."))
        else:
            program += code
    if program:
        comments = re.findall(r"^ *print\(.*?(?:  # (.*))?$", program, re.MULTILINE)
        shown = "\n".join(comment or "..." for comment in comments)
        found.append(([sys.executable, "-c", program], shown))
    return found


def run_examples(text, folder):
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    for command, shown in examples(text):
        done = subprocess.run(command, cwd=folder, env=env, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, f"{command[-1]}\n{done.stderr}"
        is_as_shown = doctest.OutputChecker().check_output(shown, done.stdout, flags)
        assert is_as_shown, f"{command[-1]}\nThe page shows:\n{shown}\nIt printed:\n{done.stdout}"


@pytest.mark.parametrize("page", [page for page, text in PAGES.items() if examples(text)])
def test_examples_print_what_they_show(page, tmp_path):
    if page == "docs/documents.md":
        pytest.importorskip("keybert")
    shutil.copytree(ROOT / "corpora", tmp_path / "corpora")
    run_examples(PAGES[page], tmp_path)


@pytest.mark.parametrize(
    "text",
    [
        "```python\nprint(1 + 1)  # 3\n```",
        "```sh\necho one two\n```\n\n```text\n... three\n```",
        "```sh\nfalse\ntrue\n```",
    ],
)
def test_a_wrong_example_is_caught(text, tmp_path):
    with pytest.raises(AssertionError):
        run_examples(text, tmp_path)


@pytest.mark.parametrize("name", main.commands)
def test_every_command_and_option_is_documented(name):
    command = main.commands[name]
    assert f"kwcat {name}" in DOCS
    assert f"kwcat {name}" in command.help
    for option in command.params:
        if isinstance(option, click.Option):
            assert any(flag in DOCS for flag in option.opts + option.secondary_opts), option.opts


def test_every_public_name_is_documented():
    methods = [name for name in vars(kwcat.Categories) if not name.startswith("_")]
    for name in kwcat.__all__:
        assert re.search(rf"kwcat(\.| import ){name}\b", DOCS), name
    for name in methods:
        assert re.search(rf"[.`]{name}\(", DOCS), name


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = (ROOT / page).parent / path if path else ROOT / page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]
            assert anchor in anchors, f"{path}#{anchor}"
