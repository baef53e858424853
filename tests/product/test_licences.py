"""Every source of a ready model has its notice, and the package says so."""

import re
import tomllib
from collections import defaultdict
from pathlib import Path

import pytest
from hatchling.builders.sdist import SdistBuilder

ROOT = Path(__file__).parents[2]
NOTICES = (ROOT / "licences/README.md").read_text(encoding="utf-8")
# For each source of its tables: the models, the licences and the credit.
ROWS = {
    source: (set(models.split()), set(licences.split(", ")), credit)
    for sources, models, licences, credit in re.findall(
        r"(?m)^\| (`.*?) \| (.*?) \| (.*?) \| (.+) \|$", NOTICES
    )
    for source in re.findall("`(.*?)`", sources)
}
ENTRIES = [
    (path.parent.name, entry)
    for path in sorted(ROOT.glob("src/treesay/languages/*/recipe.toml"))
    for entries in tomllib.loads(path.read_text(encoding="utf-8")).values()
    for entry in entries
    if isinstance(entry, dict)
]


def sources_of(entry):
    """The repositories and the packages that an entry's `from` names."""
    found = re.findall(r"github\.com/(?:UniversalDependencies/)?([\w/-]+)", entry["from"])
    for packages in re.findall(
        r"(?:pip|npm|apt) (?:install|download) (?:--prefix DATA )?([^;,:]+)", entry["from"]
    ):
        found += [re.split("[=@]", package)[0] for package in packages.split()]
    assert found, f"no repository or package is named in {entry['from']!r}"
    return found


def test_the_notices_name_each_source_of_each_recipe_and_no_other():
    used = defaultdict(set)
    for code, entry in ENTRIES:
        for source in sources_of(entry):
            used[source].add(code)
    listed = {source: models for source, (models, _, _) in ROWS.items()}
    assert used == listed, "read the source's licence, and give it a row in licences/README.md"


def test_a_recipe_states_no_licence_that_the_notices_lack():
    for _, entry in ENTRIES:
        named = re.findall(r"CC BY\S* \d\.\d|LGPL-LR|Apache.2\.0|MIT", entry["licence"])
        stated = {name.replace(" ", "-").replace("LGPL-LR", "LGPLLR") for name in named}
        listed = set().union(*(ROWS[source][1] for source in sources_of(entry)))
        assert stated <= listed, entry


def test_every_licence_is_in_the_metadata_and_has_its_text():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    licences = set().union(*(licences for _, licences, _ in ROWS.values()))
    assert set(project["license"].split(" AND ")) == licences
    assert all(licence in NOTICES.partition("## The licences")[2] for licence in licences)
    assert not [licence for licence in licences if re.search("-NC|-ND|^A?GPL", licence)]


def test_a_licence_that_asks_for_its_own_notice_has_it():
    for source, (_, licences, credit) in ROWS.items():
        if any(re.match("MIT|BSD|LicenseRef", licence) for licence in licences):
            assert re.search(r"\]\(\w+\.txt\)", credit), source


def test_the_models_under_the_lgpllr_are_named():
    models = {
        code for codes, licences, _ in ROWS.values() if "LGPLLR" in licences for code in codes
    }
    assert f"as well: {', '.join(sorted(models))}." in (ROOT / "LICENSE").read_text()


@pytest.mark.parametrize("name", ["SUBTLEX", "freely available", "OpenSubtitles", "Google Books"])
def test_the_credits_that_wordfreq_asks_for(name):
    assert name in NOTICES


def test_the_source_distribution_has_every_notice():
    files = {Path(file.path) for file in SdistBuilder(str(ROOT)).recurse_included_files()}
    assert files >= {ROOT / "LICENSE", *ROOT.glob("licences/*")}
