# applet [SCENE]           Build the applet, at build/applet/index.html, and open it
build_applet
say "the page is at $root/build/applet/index.html"
exec "$root/build/carom" applet "$@"
