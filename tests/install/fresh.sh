#!/usr/bin/env bash
# fresh.sh 12|13 [COMMAND]: runs the README's commands, or COMMAND, on the committed tree in a new
# root of that Debian release, which has only apt. It fails if they fail or print a warning.
# The root is made under build/fresh and removed again; the output stays there as 12.log or 13.log.
set -euo pipefail
cd "$(dirname "$0")/../.."

case ${1:-} in
12) suite=bookworm ;;
13) suite=trixie ;;
*)
  echo "Usage: ./dev fresh 12|13 [COMMAND]" >&2
  exit 2
  ;;
esac
command=${2:-./dev run && ./dev test}

mkdir -p build/fresh
log=$PWD/build/fresh/$1.log
scratch=$(mktemp -d "$PWD/build/fresh/$1-XXXXXX")
sudo=()
((EUID == 0)) || sudo=(sudo)
trap '"${sudo[@]}" rm -rf --one-file-system "$scratch"' EXIT
chmod 755 "$scratch"

mkdir -p "$scratch/files/limpet"
git archive HEAD | tar -x -C "$scratch/files/limpet"
printf '%s\n' "$command" >"$scratch/files/command"
# As ./dev run does here, it takes the models beside the checkout in place of a download.
if [[ -d ../shared/models ]]; then
  mkdir "$scratch/files/shared"
  cp -RL ../shared/models "$scratch/files/shared"
fi

# apt reaches the mirror as it does here. It marks what dpkg prints, which is not Limpet's.
apt-config dump --no-empty Acquire::http::Proxy Acquire::Check-Date Acquire::Check-Valid-Until \
  >"$scratch/apt.conf"
cat >>"$scratch/apt.conf" <<'END'
DPkg::Pre-Invoke { "echo '[dpkg begins]'"; };
DPkg::Post-Invoke { "echo '[dpkg ends]'"; };
END

# The mounts and processes of the root end with these namespaces.
# shellcheck disable=SC2016 # mmdebstrap gives the root to each hook as $1
"${sudo[@]}" unshare --mount --pid --fork --mount-proc --kill-child \
  mmdebstrap --mode=root --variant=apt --dpkgopt=force-unsafe-io --aptopt="$scratch/apt.conf" \
  --customize-hook="cp -R $(printf %q "$scratch/files")/. \"\$1/srv\"" \
  --customize-hook='echo "127.0.0.1 localhost" >"$1/etc/hosts"; echo "[commands begin]"' \
  --customize-hook='chroot "$1" env -i -C /srv/limpet HOME=/root LANG=C.UTF-8 \
    PATH=/usr/sbin:/usr/bin:/sbin:/bin bash /srv/command </dev/null' \
  $suite "$scratch/root" 2>&1 | tee "$log"

if sed '1,/^\[commands begin\]/d; /\[dpkg begins\]/,/\[dpkg ends\]/d' "$log" |
  grep -iE '\bwarning\b|warnings summary|deprecat|CRITICAL \*\*' >&2; then
  echo "Debian $1 gave the warnings above; the whole output is in $log" >&2
  exit 1
fi
echo "On a fresh Debian $1 this passed with no warning: $command"
