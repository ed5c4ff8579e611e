need_packages chromium
build_applet
npx playwright test --config tests/web "$@"
