#!/usr/bin/env bash
# Builds the Debian packages from a copy of the sources, checks them, and leaves them in build/package/.
set -euo pipefail
cd "$(dirname "$0")/../.."
umask 022

SOURCES=(CHANGELOG.md LICENSE README.md meson.build meson_options.txt app core data docs kernels po ui)
OUT=build/package
TREE=$OUT/limpet

version=$(sed -n "s/^  version: '\(.*\)',$/\1/p" meson.build)
maintainer=$(sed -n 's/^Maintainer: //p' data/package/debian/control)
date=$(git log -1 --format=%cD 2>/dev/null || date -R)

rm -rf $OUT
mkdir -p $TREE
cp -R "${SOURCES[@]}" data/package/debian $TREE
cp LICENSE $TREE/debian/copyright
cat LICENSE data/package/reference-copyright.txt >$TREE/debian/liblimpet-1-doc.copyright
printf 'limpet (%s) unstable; urgency=medium\n\n  * Limpet %s.\n\n -- %s  %s\n' \
  "$version" "$version" "$maintainer" "$date" >$TREE/debian/changelog

(cd $TREE && DEB_BUILD_OPTIONS="terse noautodbgsym ${DEB_BUILD_OPTIONS:-}" dpkg-buildpackage -b --no-sign) >&2
rm -r $TREE $OUT/*.buildinfo $OUT/*.changes
lintian --allow-root --fail-on error,warning $OUT/*.deb >&2
data/package/try.sh $OUT/*.deb >&2
printf '%s\n' "$PWD/$OUT/"*.deb
