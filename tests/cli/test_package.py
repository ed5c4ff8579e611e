import subprocess
from pathlib import Path

from program import PROGRAM, ROOT, carom, summary


def test_an_outside_project_finds_the_library_after_it_is_installed_and_moved():
    subprocess.run(["cmake", "--install", PROGRAM.parent, "--prefix", Path("first").resolve()], check=True)
    prefix = Path("first").rename("moved").resolve()
    source = ROOT / "tests" / "package"
    subprocess.run(
        ["cmake", "-GNinja", "-S", source, "-B", "out", f"-DCMAKE_PREFIX_PATH={prefix}"], check=True
    )
    subprocess.run(["cmake", "--build", "out"], check=True)

    version, fingerprint = subprocess.check_output(["out/outside"], text=True).split()
    assert fingerprint == summary("brownian", "--collisions", 1000)["fingerprint"]
    assert carom("--version").stdout == f"carom {version}\n"
    assert subprocess.check_output([prefix / "bin" / "carom", "--version"], text=True) == f"carom {version}\n"
