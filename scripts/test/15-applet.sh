need_packages chromium firefox-esr webkit2gtk-driver xvfb xauth fonts-noto-cjk
build_applet
npx playwright test --config tests/web "$@"
