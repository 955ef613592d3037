import ast
import re
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_imports_run_the_way_that_the_architecture_page_says():
    rows = [
        line.split("|")[1]
        for line in (ROOT / "docs/architecture.md").read_text("utf-8").splitlines()
        if line.startswith("| `")
    ]
    order = [name for row in rows for name in re.findall(r"`(\w+)", row)]
    backward = []
    for path in (ROOT / "fontforge_ai").rglob("*.py"):
        parts = path.relative_to(ROOT / "fontforge_ai").with_suffix("").parts
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level == len(parts) and not parts[0].startswith("__"):
                imported = node.module.split(".")[0]
                backward += [(path.name, imported)] * (order.index(imported) > order.index(parts[0]))
    assert backward == []
