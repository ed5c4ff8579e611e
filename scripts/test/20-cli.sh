need_packages ffmpeg python3-gsd
need_python_tools
build default carom_cli
"$venv/bin/pytest" -q tests/cli "$@"
