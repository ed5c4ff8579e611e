build default carom_tests
run_unit_tests build/carom_tests "$@"
