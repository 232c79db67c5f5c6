# shellcheck shell=bash
# Sourced after setup.sh: finds or installs Chromium, and names it in GYNRISK_BROWSER. Its argument
# is the program to prefer, which is also the name of its Debian package.

preferred_browser=$1

find_browser() {
  type -P "$preferred_browser" || type -P chromium || type -P chromium-browser ||
    type -P google-chrome ||
    type -P "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome" || true
}

GYNRISK_BROWSER=${GYNRISK_BROWSER:-$(find_browser)}
if [ -z "$GYNRISK_BROWSER" ] && can_use_apt; then
  need_from_debian "$preferred_browser" "$preferred_browser"
  GYNRISK_BROWSER=$(find_browser)
fi
if [ -z "$GYNRISK_BROWSER" ] && playwright-core install chromium >&2; then
  GYNRISK_BROWSER=$(node -p "require('playwright-core').chromium.executablePath()")
fi
[ -n "$GYNRISK_BROWSER" ] ||
  fail "the tests need Chromium: install it (sudo apt-get install chromium), or set GYNRISK_BROWSER to its path"
export GYNRISK_BROWSER
