#!/usr/bin/env bash
# Usage: try.sh PACKAGE...
#
# Unpacks the packages outside the checkout, and tracks a clip there with the manual's examples.
set -euo pipefail
MANUAL=$(realpath "$(dirname "$0")/../../docs/library.md")
place=$(mktemp -d)
trap 'rm -rf "$place"' EXIT

# The manual's first example in a language.
example() {
  awk -v fence="\`\`\`$1" 'inside && /^```$/ { exit } inside { print } $0 == fence { inside = 1 }' "$MANUAL"
}

# expect_square NAME: the last row that it reads must begin with the square's last corner.
expect_square() {
  tail -n 1 | awk -F '[ ,]' -v name="$1" '
    { right = ($1 - 174) ^ 2 + ($2 - 96) ^ 2 < 9 && $5 != "lost" }
    END { print name, right ? "tracks the clip" : "does not track the clip: " $0; exit !right }'
}

for package; do
  dpkg-deb --extract "$package" "$place"
done
cd "$place"
lib=$place/usr/lib/$(dpkg-architecture -q DEB_HOST_MULTIARCH)
export LD_LIBRARY_PATH=$lib PKG_CONFIG_PATH=$lib/pkgconfig GI_TYPELIB_PATH=$lib/girepository-1.0
export PYTHONPATH=$place/usr/lib/python3/dist-packages

ffmpeg -nostdin -v error -f lavfi -i color=gray:s=320x240 -f lavfi -i smptebars=s=48x48 \
  -filter_complex 'overlay=x=136.5+50*t:y=96' -frames:v 20 clip.mp4

usr/bin/limpet-cli track clip.mp4 --box 136,96,48,48 --format boxes | expect_square limpet-cli

example c >track.c
sed -i "s|^prefix=|&$place|" "$lib/pkgconfig/limpet-1.pc"
read -ra flags < <(pkg-config --cflags --libs limpet-1)
cc track.c -o track "${flags[@]}"
./track clip.mp4 | expect_square "The example in C"

example python >track.py
/usr/bin/python3 track.py clip.mp4 | expect_square "The example in Python"

GST_PLUGIN_PATH=$lib/gstreamer-1.0 GST_REGISTRY=$place/registry.bin gst-launch-1.0 -m \
  filesrc location=clip.mp4 ! decodebin ! videoconvert ! limpettrack boxes=136,96,48,48 ! fakesink |
  tr -d '\134' | sed -n 's/.*state=(string)\([a-z]*\).* x=(double)\([^,]*\), y=(double)\([^,]*\),.*/\2,\3,,,\1/p' |
  expect_square limpettrack
