need_packages ffmpeg
need_python_tools
build default carom_cli
"$venv/bin/pytest" -q tests/cli "$@"
