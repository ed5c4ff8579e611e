need_packages chromium-headless-shell firefox-esr webkit2gtk-driver xvfb xauth fonts-noto-cjk
need_web_tools
build_applet
npx playwright test --config tests/web "$@"
