#!/usr/bin/env bash
# Installs other programs' readers from PyPI into build/readers, and checks Limpet's exports with them.
set -euo pipefail
cd "$(dirname "$0")/../.."

VENV=build/readers

[[ -x $VENV/bin/pip ]] || /usr/bin/python3 -m venv --clear $VENV
while read -r package; do
  $VENV/bin/pip install --quiet --disable-pip-version-check --no-compile --only-binary :all: --retries 1 \
    "$package" >$VENV/install.log 2>&1 </dev/null ||
    echo "$package cannot be installed here: $(tail -n 1 $VENV/install.log)" >&2
done <tests/readers/requirements.txt
PYTHONPATH=tests exec $VENV/bin/python tests/readers/check.py
