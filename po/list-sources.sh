#!/bin/sh
# Print the files that hold text to translate: po/list-sources.sh > po/POTFILES
set -eu
cd "$(dirname "$0")/.."
{
  grep -rlE --include='*.[ch]' --include='*.ui' '\b(N?C?_|ngettext) ?\(|translatable=' app core ui
  ls data/*.in
} | LC_ALL=C sort
