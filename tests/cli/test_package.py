import subprocess
from pathlib import Path

from program import PROGRAM, ROOT, carom


def test_a_project_written_for_release_0_1_runs_against_the_library_after_it_is_installed_and_moved():
    subprocess.run(["cmake", "--install", PROGRAM.parent, "--prefix", Path("first").resolve()], check=True)
    prefix = Path("first").rename("moved").resolve()
    source = ROOT / "tests" / "released" / "cpp"
    subprocess.run(
        ["cmake", "-GNinja", "-S", source, "-B", "out", f"-DCMAKE_PREFIX_PATH={prefix}"], check=True
    )
    subprocess.run(["cmake", "--build", "out"], check=True)

    version = subprocess.check_output(["out/outside"], text=True)
    assert carom("--version").stdout == f"carom {version}"
    assert subprocess.check_output([prefix / "bin" / "carom", "--version"], text=True) == f"carom {version}"
