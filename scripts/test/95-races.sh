build races carom_thread_tests
export CAROM_THOROUGHNESS=${CAROM_THOROUGHNESS:-0.25}  # two of the four counts of threads, and 11 random scenes
# The sanitizer needs the addresses that a kernel's randomisation may take. A container may forbid turning it off.
launcher=(setarch --addr-no-randomize)
"${launcher[@]}" true 2>/dev/null || launcher=()
"${launcher[@]}" build-races/carom_thread_tests --gtest_brief=1 "$@"
