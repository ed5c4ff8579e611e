# javascript               Build the JavaScript package in build/js; `npm pack` does this, and packs it
need_packages zstd
need_web_tools
build_page javascript
