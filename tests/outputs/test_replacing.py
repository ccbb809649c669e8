"""Old files are replaced all or none, and one that may hold corrections is never lost."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import kwcat
from kwcat import KwcatError
from kwcat.cli import main

SAVED = Path(__file__).parents[1] / "assignment" / "saved_tables"
SUFFIXES = ["csv", "tsv", "xlsx", "json"]
COMMAND = [sys.executable, "-m", "kwcat", "categorize", "list.txt", "--similarity", "tfidf"]
posix = pytest.mark.skipif(os.name != "posix", reason="It needs signals, limits or a terminal.")


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("list.txt").write_text("red apple\ngreen apple\nhand saw\nband saw\n")
    Path("names.txt").write_text("apple\nsaw\n")


def run(command):
    return CliRunner().invoke(main, [*command.split(), "--similarity", "tfidf"]).exit_code


def outputs():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.suffix != ".txt"}


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize(
    "command", ["categorize list.txt -o", "assign list.txt --categories names.txt --next-table"]
)
def test_a_rerun_keeps_only_a_table_that_was_changed(command, suffix, caplog):
    path = Path(f"w.{suffix}")
    for word in ("apple pie", "saw blade"):
        Path("list.txt").write_text(f"{Path('list.txt').read_text()}{word}\n")
        assert (run(f"{command} {path}"), list(outputs())) == (0, [path.name])
    kept = {}
    for number in (1, 2):
        before = path.stat()
        path.write_bytes(changed := path.read_bytes() + b"\n" * number)
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
        kept[f"w.old{number}.{suffix}"] = changed
        assert run(f"{command} {path}") == 0
        assert outputs() == kept | {path.name: path.read_bytes()}
    assert f"kept as 'w.old2.{suffix}'" in caplog.text


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_copy_of_the_same_table_is_not_kept(suffix):
    run(f"categorize list.txt -o w.{suffix}")
    os.utime(f"w.{suffix}", (0, 0))
    run(f"categorize list.txt -o w.{suffix}")
    assert list(outputs()) == [f"w.{suffix}"]


def test_a_table_of_version_0_1_is_kept_once():
    shutil.copyfile(SAVED / "version_0.1.xlsx", "w.xlsx")
    assert [run(f"categorize list.txt -k {k} -o w.xlsx") for k in (2, 3)] == [0, 0]
    assert sorted(outputs()) == ["w.old1.xlsx", "w.xlsx"]
    assert outputs()["w.old1.xlsx"] == (SAVED / "version_0.1.xlsx").read_bytes()


def test_edits_made_in_python_or_handed_on_from_a_table_are_kept():
    result = kwcat.categorize(kwcat.read_keywords("list.txt"), similarity="tfidf")
    result.rename(0, "Mine").save("a.csv")
    run("assign list.txt --categories a.csv --next-table b.csv")
    result.save("a.csv", "b.csv")
    assert [b"Mine" in outputs()[f"{name}.old1.csv"] for name in "ab"] == [True, True]


@pytest.mark.parametrize("names", [["a.csv", "new.json", "b.csv"], ["b.csv", "a.csv"]])
def test_a_file_that_cannot_be_replaced_changes_none(names, monkeypatch):
    def replace(path, target):
        if target.name == "b.csv":
            raise PermissionError(13, "In use")
        os.rename(path, target)  # noqa: PTH104

    Path("a.csv").write_text("a")
    Path("b.csv").write_text("b")
    monkeypatch.setattr(Path, "replace", replace)
    with pytest.raises(KwcatError, match=r"b\.csv: In use.*close it"):
        kwcat.load({"fruit": ["apple"]}).save(*names)
    options = " ".join(f"{'-o' if name == 'b.csv' else '--next-table'} {name}" for name in names)
    assert run(f"assign list.txt --categories names.txt {options}") == 1
    assert outputs() == {"a.csv": b"a", "b.csv": b"b"}


@posix
def test_sigterm_leaves_no_temporary_file():
    Path("a.csv").write_text("a")
    code = (
        "import kwcat, signal; from kwcat.outputs import files\n"
        "files.WRITERS['.json'] = lambda result, file: signal.raise_signal(signal.SIGTERM)\n"
        "kwcat.load({'fruit': ['apple']}).save('a.csv', 'b.json')"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == -signal.SIGTERM
    assert outputs() == {"a.csv": b"a"}


@posix
@pytest.mark.parametrize("option", ["--format csv", "-o out.csv", "-o out.xlsx"])
def test_a_full_disk_is_one_error(option):
    import resource

    with Path("printed.txt").open("wb") as file:
        done = subprocess.run(
            [*COMMAND, *option.split()],
            stdout=file,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONUNBUFFERED": "1", "PYTHONDONTWRITEBYTECODE": "1"},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        )
    (line,) = done.stderr.splitlines()
    assert (done.returncode, line[:6], outputs()) == (1, b"Error:", {})


@posix
@pytest.mark.parametrize("form", ["csv", "json"])
def test_escapes_stay_text_on_a_terminal_and_whole_in_a_pipe(form):
    Path("list.txt").write_text("a\x1b]0;title\x07b\nc\x9b2Jd\ne\u202ef\n", encoding="utf-8")
    command = [*COMMAND, "--encoding", "utf-8", "--format", form]
    reader, terminal = os.openpty()
    subprocess.run(command, stdout=terminal, stderr=subprocess.DEVNULL, check=True)
    shown = os.read(reader, 2**16).decode()
    os.close(terminal)
    os.close(reader)
    assert r"c\x9b2Jd" in shown
    assert set(shown).isdisjoint("\x1b\x07\x9b\u202e")
    assert "c\x9b2Jd".encode() in subprocess.run(command, capture_output=True).stdout
