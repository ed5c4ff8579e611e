need_python_tools
need_packages libopenmpi-dev openmpi-bin procps iproute2
build default carom_cli carom_mpi
PYTHONPATH=tests/cli "$venv/bin/pytest" -q tests/mpi "$@"
