build_wheel
"$venv/bin/pytest" -q tests/python "$@"
