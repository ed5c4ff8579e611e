need_packages chromium-headless-shell firefox-esr webkit2gtk-driver xvfb xauth fonts-noto-cjk
need_web_tools
need_packages zstd
build_page page javascript
build default carom_cli
npm pack --silent --pack-destination build >/dev/null
npx playwright test --config tests/web "$@"
