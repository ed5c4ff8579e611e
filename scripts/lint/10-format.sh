need_packages clang-format
sources '*.cpp' '*.hpp' | xargs clang-format --dry-run --Werror
