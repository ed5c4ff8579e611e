# applet [SCENE]           Build the applet's page and open it; with a scene, build the program too, to put that inside
if (($#)); then
  build_applet
  exec "$root/build/carom" applet "$@"
fi
build_page page
page=$root/build/applet/index.html
if [[ $OSTYPE == darwin* ]]; then
  open "$page"
elif [[ -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]] && command -v xdg-open >/dev/null; then
  xdg-open "$page" &>/dev/null &  # it may last as long as the browser
else
  say "no browser could be started from here. Open this file in one:"
fi
echo "$page"
