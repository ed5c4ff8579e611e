# build [applet]           Build the program, at build/carom; with "applet", the page too
case ${1:-} in
  "") build default carom_cli ;;
  applet) build_applet ;;
  *) say "there is nothing called '$1' to build"; exit 2 ;;
esac
