#!/usr/bin/env bash
# Usage: ./dev fuzz [--seconds N] [PARSER...]
#
# Fuzzes each parser in turn with libFuzzer, under AddressSanitizer and UndefinedBehaviorSanitizer.
#
#   --seconds N  how long each one runs (600)
#   PARSER       cascade-xml, nvbin, import, dataset, target, project, onnx, coreml or detector (all of them)
#
# build-fuzz/runs/PARSER/ keeps the log, each function's coverage, and the inputs that reached new code,
# from which the next run goes on. An input that shows a fault is left there too. Mend the fault, and
# copy the input to tests/fuzz/findings/PARSER/, where ./dev test replays it.
set -euo pipefail
cd "$(dirname "$0")/../.."

ALL=(cascade-xml nvbin import dataset target project onnx coreml detector)
BUILD=build-fuzz

usage() {
  sed -n '2,/^[^#]/s/^# \?//p' tests/fuzz/run.sh
}

# PoCL replaces the signal stack that ASan would unmap, and hides divisions by zero.
export ASAN_OPTIONS=use_sigaltstack=0 POCL_SIGFPE_HANDLER=0 G_SLICE=always-malloc
export UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1
export LSAN_OPTIONS="suppressions=$PWD/tests/support/leaks.supp:print_suppressions=0"
# The store is empty, as it is where ./dev test replays the findings.
export LIMPET_MODELS=/dev/null/models

fuzz() {
  local run=$BUILD/runs/$1 dictionary=tests/fuzz/dictionaries/$1.txt status=0
  local options=(-max_total_time="$seconds" -timeout=60 -max_len=16384 -artifact_prefix="$run/"
    -print_final_stats=1 -print_coverage=1)

  [[ ! -f $dictionary ]] || options+=(-dict="$dictionary")
  # Its inputs are short and slow, so they should not wait to grow.
  [[ $1 != target ]] || options+=(-max_len=64 -len_control=0)
  mkdir -p "$run/corpus"
  echo "Fuzzing $1 for $seconds seconds" >&2
  LIMPET_FUZZ_SEEDS=$run/corpus "$BUILD/tests/fuzz/$1" "${options[@]}" "$run/corpus" &>"$run/log" || status=1
  grep -aE '^(UN)?COVERED_FUNC.* [^ ]*core/' "$run/log" >"$run/coverage" || true
  if ((status)); then
    grep -avE '^(#[0-9]+\s|\s*NEW_FUNC|\s*(UN)?COVERED_)' "$run/log" | tail -n 60 >&2
    echo "$1: failed; see $run/log"
  else
    sed -nE "s/^#([0-9]+)\s+DONE +cov: ([0-9]+) .*/$1: no fault in \1 inputs, which reached \2 edges/p" "$run/log"
  fi
  return $status
}

seconds=600
chosen=()
while (($#)); do
  if [[ $1 == --help || $1 == -h ]]; then
    usage
    exit
  elif [[ $1 == --seconds && ${2:-} =~ ^[1-9][0-9]*$ ]]; then
    seconds=$2
    shift
  elif [[ " ${ALL[*]} " == *" $1 "* ]]; then
    chosen+=("$1")
  else
    usage >&2
    exit 2
  fi
  shift
done
((${#chosen[@]})) || chosen=("${ALL[@]}")

[[ -f $BUILD/build.ninja ]] ||
  CC=clang meson setup $BUILD -Db_sanitize=address,undefined -Db_lundef=false -Doptimization=1 \
    -Dc_args=-fsanitize=fuzzer-no-link >&2
ninja -C $BUILD --quiet "${chosen[@]/#/tests/fuzz/}" >&2

failed=0
for name in "${chosen[@]}"; do
  fuzz "$name" || failed=1
done
exit $failed
