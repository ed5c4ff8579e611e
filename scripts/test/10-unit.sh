build default carom_tests
build/carom_tests --gtest_brief=1 "$@"
