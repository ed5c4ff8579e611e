# fuzz [NAME [SECONDS]]    Fuzz each parser in tests/fuzz/, or one, under the sanitizers; 600 seconds each
need_packages clang libclang-rt-dev
cd "$root" || exit
if [[ -n ${1:-} ]]; then targets=("tests/fuzz/$1.cpp"); else targets=(tests/fuzz/*.cpp); fi
for target in "${targets[@]}"; do
  name=$(basename "$target" .cpp)
  build fuzz "fuzz_$name"
  # The corpus grows from one run to the next. It starts from the tests' own files of every format.
  corpus=build-fuzz/corpus/$name
  mkdir -p "$corpus"
  say "fuzzing $name; a failing input is kept in build-fuzz/"
  "build-fuzz/fuzz_$name" -max_total_time="${2:-600}" -max_len=16384 -timeout=100 -malloc_limit_mb=256 \
    -dict=tests/fuzz/words.dict -artifact_prefix="build-fuzz/$name-" -verbosity=0 -print_final_stats=1 \
    "$corpus" tests/files examples
done
