need_packages ffmpeg python3-gsd lammps
need_python_tools
build default carom_cli
"$venv/bin/pytest" -q --numprocesses "$cores" --dist worksteal tests/cli "$@"
