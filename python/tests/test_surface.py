"""Compares the public names and signatures with a snapshot.

Changing or removing a line breaks users. After an addition, run this with SNAPSHOTS=overwrite.
"""

import ast
import os
from pathlib import Path

import wayfront

SNAPSHOT = Path(__file__).with_name("surface.pyi.txt")
PACKAGE = Path(wayfront.__file__).parent
DEFINITIONS = ast.ClassDef, ast.FunctionDef


def is_public(name):
    return not name.startswith("_") or name.endswith("__") or name.startswith("_repr_")


def make_stub(node):
    """The definition without its bodies and private members."""
    public_members = []
    for member in node.body if isinstance(node, ast.ClassDef) else ():
        if isinstance(member, DEFINITIONS) and is_public(member.name):
            public_members.append(make_stub(member))
        elif isinstance(member, ast.AnnAssign) and is_public(member.target.id):
            public_members.append(member)
    node.body = public_members or [ast.Expr(ast.Constant(...))]
    return node


def format_stubs(names, files):
    trees = [ast.parse(file.read_text("utf-8")) for file in files]
    definitions = {
        node.name: node for tree in trees for node in tree.body if isinstance(node, DEFINITIONS)
    }
    lines = "\n".join(ast.unparse(make_stub(definitions[name])) for name in sorted(names))
    return lines.replace(":\n        ...", ": ...").replace("\n\n", "\n") + "\n"


def test_public_api_matches_snapshot():
    exports = {name: getattr(wayfront, name) for name in wayfront.__all__ if name != "search"}
    # Private modules may use a public name for something else, so follow the package's imports.
    imports = ast.parse((PACKAGE / "__init__.py").read_text("utf-8")).body
    surface = "# wayfront\n"
    for line in (node for node in imports if isinstance(node, ast.ImportFrom)):
        if names := [alias.name for alias in line.names if exports.pop(alias.name, None)]:
            surface += format_stubs(names, [PACKAGE / f"{line.module.split('.')[1]}.py"])
    assert not exports
    surface += "\n# wayfront.search\n" + format_stubs(
        wayfront.search.__all__, [PACKAGE / "search.py"]
    )
    if os.environ.get("SNAPSHOTS") == "overwrite":
        SNAPSHOT.write_text(surface, "utf-8")
    assert surface == SNAPSHOT.read_text("utf-8")
