#!/bin/sh
# Run a test under Oclgrind, and fail on any finding: Oclgrind itself exits with 0.
set -eu
log=$(mktemp)
trap 'rm -f "$log"' EXIT
LIMPET_TRUST_DEVICES=1 LIMPET_DEVICE=Oclgrind oclgrind --data-races --local-mem-size 49152 --global-mem-size 1073741824 \
  --log "$log" "$@"
if [ -s "$log" ]; then
  head -n 60 "$log" >&2
  exit 1
fi
