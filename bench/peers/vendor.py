"""Local copies of the libraries that the peers' pages load."""

import base64
import re
import shutil
import tarfile
import tempfile
from pathlib import Path

import vl_convert

from bench.process import ROOT, run
from planches.locale import script_json

# The Vega packages are the releases that planches draws with.
_PACKAGES = {"katex": "0.16.22", "vega": "6.2.0", "vega-lite": "6.4.1", "vega-embed": "7.0.2"}
_ARCHIVES = ROOT / ".cache/bench"
SCRIPTS = [f"{name}/{name}.min.js" for name in _PACKAGES if name != "katex"]


def _unpack(name: str, version: str, target: Path) -> None:
    archive = _ARCHIVES / f"{name}-{version}.tgz"
    if not archive.exists():
        _ARCHIVES.mkdir(parents=True, exist_ok=True)
        run("npm", "pack", "--silent", f"{name}@{version}", folder=_ARCHIVES)
    with tarfile.open(archive) as tar, tempfile.TemporaryDirectory() as folder:
        tar.extractall(folder, filter="data")
        shutil.copytree(Path(folder, "package", "dist" if name == "katex" else "build"), target)


def fetch(site: Path, folder: Path) -> None:
    """Fill `folder` with the libraries, and with the script and styles that both peers share."""
    for name, version in _PACKAGES.items():
        _unpack(name, version, folder / name)

    def inlined(found: re.Match[str]) -> str:
        font = base64.b64encode((folder / "katex" / found[1]).read_bytes()).decode()
        return f'src:url(data:font/woff2;base64,{font}) format("woff2")'

    here, static = Path(__file__).parent, site / "static"
    live = folder / "live.js"
    run("npx", "esbuild", str(here / "live.js"), "--bundle", f"--outfile={live}", folder=ROOT)
    styles = [static / "css/colours.css", here / "page.css"]
    katex = (folder / "katex/katex.min.css").read_text("utf-8")
    bundle = vl_convert.javascript_bundle()  # type: ignore[call-arg]
    files = {
        "katex-inlined.css": re.sub(r"src:url\(([^)]+\.woff2)\)[^;}]*", inlined, katex),
        "altair.js": f"(()=>{{{bundle}\n}})()",
        "live.js": f"globalThis.planchesLocale={script_json()};{live.read_text('utf-8')}",
        "page.css": "\n".join(path.read_text("utf-8") for path in styles),
    }
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
