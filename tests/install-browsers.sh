#!/bin/sh
# Installs what the browser tests need and the machine lacks.
set -eu

has() { command -v "$1" >/dev/null; }

# Ubuntu's own Chromium and Firefox are snaps, so there Playwright supplies Chromium.
debian=$(grep -s '^ID=debian' /etc/os-release || true)
missing=""
if ! has chromium && ! has chromium-browser; then
    if [ -n "$debian" ]; then
        missing="chromium fonts-liberation"
    else
        .venv/bin/playwright install --with-deps chromium
    fi
fi
[ -z "$debian" ] || has firefox-esr || has firefox || missing="$missing firefox-esr"
has WebKitWebDriver || missing="$missing webkit2gtk-driver"
has xvfb-run || missing="$missing xvfb"
has xauth || missing="$missing xauth"
has pdftotext || missing="$missing poppler-utils"
has npm || missing="$missing nodejs npm"
[ -n "$missing" ] || exit 0

if has apt-get; then
    sudo=$([ "$(id -u)" = 0 ] || echo sudo)
    $sudo apt-get update -qq
    # shellcheck disable=SC2086 # a list of packages
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $missing
elif ! has npm; then
    echo "The tests need Node 18.18 or later, with npm." >&2
    exit 1
fi
