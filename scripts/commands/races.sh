# races                    Run the tests that use threads under the thread sanitizer
build races carom_tests
# The sanitizer needs the addresses that a kernel's randomisation may take.
exec setarch --addr-no-randomize "$root/build-races/carom_tests" --gtest_filter='Tiles.*:Jobs.*' "$@"
