# test [STAGE [ARG...]]    Run all tests, or one stage from scripts/test/, as in ./dev test cli -k signal
run_stages test "$@"
