build sanitize carom_tests
export CAROM_THOROUGHNESS=${CAROM_THOROUGHNESS:-0.1}  # the sanitizers are ten times slower
run_unit_tests build-sanitize/carom_tests "$@"
