"""What import-linter does not check of the source's shape."""

import ast
from collections import Counter
from pathlib import Path

import treesay

MODULES = {
    path: ast.parse(path.read_bytes()) for path in Path(treesay.__file__).parent.rglob("*.py")
}


def test_no_public_class_name_is_used_twice():
    classes = (
        node
        for module in MODULES.values()
        for node in ast.walk(module)
        if isinstance(node, ast.ClassDef)
    )
    names = Counter(node.name for node in classes if not node.name.startswith("_"))
    # An IRTG and a language both have a grammar, and a clause and a model file both have parts.
    assert sorted(name for name, count in names.items() if count > 1) == ["Grammar", "Part"]


def test_packages_define_nothing_themselves():
    for path, module in MODULES.items():
        if path.name == "__init__.py":
            assert not any(isinstance(node, ast.FunctionDef | ast.ClassDef) for node in module.body)
