"""The package, installed into a clean environment, builds the whole course anywhere.

These tests need a package index. Their two builds, from nothing, must give the same bytes.
"""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from engine.tiny import ROOT, files_in

from planches.loader import FOLDERS

pytestmark = pytest.mark.slow

SOURCES = ["planches", *FOLDERS, "build.py", "pyproject.toml", "README.md", "LICENSE", ".gitignore"]
ALONE = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "GIT_"))}


def call(*command, cwd=None):
    result = subprocess.run(command, cwd=cwd, env=ALONE, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a commit, so that uncommitted work is what gets tested."""
    folder = tmp_path_factory.mktemp("repository")
    for name in SOURCES:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    author = ["-c", "user.name=Test", "-c", "user.email=test@e.test", "-c", "commit.gpgsign=false"]
    for arguments in (["init"], ["add", "."], [*author, "commit", "-m", "Test"]):
        call("git", *arguments, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    """Built from the source distribution, which must then hold all that it needs."""
    folder = tmp_path_factory.mktemp("packages")
    call(
        Path(sys.executable).with_name("hatchling"),
        "build",
        "-t",
        "sdist",
        "-d",
        folder,
        cwd=repository,
    )
    call(sys.executable, "-m", "pip", "wheel", "--no-deps", *folder.glob("*.tar.gz"), cwd=folder)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    call(sys.executable, "-m", "venv", folder)
    return folder


@pytest.fixture(scope="module")
def installs(repository, wheel, environment, tmp_path_factory):
    """For each source: the folder built in, and the package's files before and after."""
    results = {}
    pip, planches = environment / "bin/pip", environment / "bin/planches"
    for kind, source in {"wheel": wheel, "git": f"git+{repository.as_uri()}"}.items():
        call(pip, "uninstall", "--yes", "planches")
        call(pip, "install", source)
        package = next(environment.glob("lib/*/site-packages/planches"))
        folder, before = tmp_path_factory.mktemp(kind), files_in(package)
        call(planches, "build", cwd=folder)
        call(planches, "new", "starter", cwd=folder)
        call(planches, "build", cwd=folder / "starter")
        results[kind] = folder, before, files_in(package)
    return results


def test_the_wheel_installs_one_package(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    assert {name.split("/")[0] for name in names if ".dist-info/" not in name} == {"planches"}
    assert {"planches/serve/client.js", "planches/serve/place.js"} <= set(names)
    assert {"planches/py.typed", "planches/plate/as_array.pyi"} <= set(names)


@pytest.mark.parametrize("kind", ["wheel", "git"])
def test_an_empty_folder_gets_the_whole_course(installs, kind):
    folder, before, after = installs[kind]
    pages = {path.stem for path in ROOT.glob("content/[!_.]*.md")}
    assert {path.stem for path in folder.glob("dist/*.html")} == {*pages, "recherche"}
    assert (folder / "starter/dist/data/anniversaires.json").is_file()
    assert after == before


def test_the_commands_pass_the_check_that_macos_and_windows_run(installs, environment):
    printed = call(environment / "bin/python", ROOT / "tests/smoke.py")
    assert printed.splitlines() == ["new: ok", "build: ok", "serve: ok", "analyse: ok"]


def test_two_clean_builds_give_the_same_bytes(installs):
    first, second = (files_in(folder / "dist") for folder, _, _ in installs.values())
    assert [name for name in first | second if first.get(name) != second.get(name)] == []
