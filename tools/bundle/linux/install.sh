#!/bin/sh
# Installs Touchline for everyone on this computer: the app, its menu entry, and access to vests on USB.
# Run it with sudo. DESTDIR puts it all under another root.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
root=${DESTDIR:-}
if [ -z "$root" ] && [ "$(id -u)" != 0 ]; then
    echo "Run this with sudo." >&2
    exit 1
fi
app=$root/opt/touchline
if [ "$here" != "$app" ]; then
    rm -rf "$app"
    mkdir -p "$app"
    cp -R "$here/." "$app"
    chmod -R a+rX "$app"
fi
mkdir -p "$root/usr/local/bin"
ln -sf /opt/touchline/touchline "$root/usr/local/bin/touchline"
install -Dm644 "$app/touchline.desktop" "$root/usr/local/share/applications/touchline.desktop"
install -Dm644 "$app/_internal/touchline.png" "$root/usr/local/share/icons/hicolor/512x512/apps/touchline.png"
install -Dm644 "$app/70-touchline.rules" "$root/etc/udev/rules.d/70-touchline.rules"
if [ -z "$root" ]; then
    udevadm control --reload
fi
echo "Touchline is in your menu. Unplug any vests and plug them in again."
