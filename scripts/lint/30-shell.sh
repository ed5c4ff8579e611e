need_packages shellcheck
# The scripts are sourced by ./dev, and share its variables.
sources '*.sh' | xargs shellcheck --shell=bash --exclude=SC1091,SC2154,SC2034 dev .ci/run
