"""The package as a user gets it."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
# The core alone: any library of an extra fails to import.
PROGRAM = """
import sys
sys.modules.update(dict.fromkeys("torch onnx transformers scipy matplotlib fastapi".split()))
sys.modules.update(dict.fromkeys(["dask", "distributed"]))
import treesay.cli.main
assert treesay.__file__.startswith(sys.argv[1])
for line in sys.argv[2:]:
    print(treesay.cli.main.main(line.split()))
"""


def test_the_wheel_works_elsewhere_without_extras_or_a_writable_cache(tmp_path, cases):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site := tmp_path / "site")
    assert (site / "treesay/server/static/playground/codemirror.js").is_file()
    (shipped,) = site.glob("*.dist-info/licenses")
    for notice in [ROOT / "LICENSE", *ROOT.glob("licences/*")]:
        assert (shipped / notice.relative_to(ROOT)).read_bytes() == notice.read_bytes()
    # A file in a folder's place cannot be written into, not even by root.
    for blocked in [
        tmp_path / "home",
        *(p.parent / "__pycache__" for p in site.rglob("__init__.py")),
    ]:
        blocked.touch()
    (tmp_path / "trees").write_bytes((cases / "plain.conllu").read_bytes())
    commands = [
        "realize trees",
        "train trees -o model --engine grammar",
        "train trees -o other",
        "serve",
        "realize trees --cluster local",
    ]
    environment = {"PYTHONPATH": str(site), "HOME": str(tmp_path / "home"), "PATH": os.defpath}
    result = subprocess.run(
        [sys.executable, "-c", PROGRAM, site, *commands],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
    )
    assert result.stdout == "The otters carried pebbles.\nThe ferry arrived.\n0\n0\n1\n1\n1\n", (
        result.stderr
    )
    for extra in ("train", "serve", "cluster"):
        assert f'pip install ".[{extra}]"' in result.stderr
