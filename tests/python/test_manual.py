import re
from pathlib import Path


def test_the_manuals_code_runs_and_has_the_shapes_that_it_states(root):
    names = {}
    for page in ("README.md", "docs/python.md"):
        for block in re.findall(r"```python\n(.*?)```", (root / page).read_text(), re.DOTALL):
            exec(block, names)
    assert (names["data"].positions.shape, names["data"].images.shape) == (
        (1000, 21, 10, 2),
        (1000, 21, 32, 32, 3),
    )
    assert Path("gas.gif").exists()
