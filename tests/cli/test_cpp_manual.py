import re
import subprocess
from pathlib import Path

from program import PROGRAM, ROOT


def blocks(language):
    return "".join(re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs/cpp.md").read_text(), re.DOTALL))


def test_the_manuals_program_builds_and_prints_what_the_page_shows():
    includes = "".join(re.findall(r"#include .*\n", blocks("cpp")))
    statements = re.sub(r"#include .*\n", "", blocks("cpp"))
    Path("main.cpp").write_text(f"{includes}int main() {{\n{statements}}}\n")
    Path("CMakeLists.txt").write_text(blocks("cmake"))

    prefix = Path("prefix").resolve()
    subprocess.run(["cmake", "--install", PROGRAM.parent, "--prefix", prefix], check=True)
    subprocess.run(["cmake", "-GNinja", "-S.", "-Bout", f"-DCMAKE_PREFIX_PATH={prefix}"], check=True)
    subprocess.run(["cmake", "--build", "out"], check=True)
    assert subprocess.check_output(["out/mine"], text=True) == blocks("text")
