import ast
from graphlib import TopologicalSorter


def test_the_modules_import_each_other_in_no_circle(root):
    """Imports inside functions, and those for type checkers, count too."""
    files = {f"carom.{file.stem}": file for file in (root / "frontends/python/carom").glob("*.py")}
    uses = {name: set() for name in files}
    for name, file in files.items():
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.Import):
                uses[name] |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{name} has a relative import"
                uses[name] |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}

    order = list(TopologicalSorter(uses).static_order())  # raises CycleError, with the circle
    assert order.index("carom._errors") < order.index("carom._records") < order.index("carom.__init__")
