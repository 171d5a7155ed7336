# shellcheck shell=bash
# Bash completion for limpet and limpet-cli. Commands, flags, stock cascades and models come from the
# programs themselves.

_limpet_offer() {
  mapfile -t -O ${#COMPREPLY[@]} COMPREPLY < <(compgen -W "$*" -- "$cur")
}

_limpet_offer_cascades() {
  _filedir '@(xml|nvbin)'
  _limpet_offer "$("$program" cascade list 2>/dev/null)"
}

# _limpet_value COMMAND FLAG KIND, where KIND is the value's name in the help.
_limpet_value() {
  case "$1 $2" in
  "track --format" | "export --format")
    _limpet_offer csv jsonl boxes mot mot-gt cvat cvat-images coco yolo yolo-obb voc opencv mlt motion
    ;;
  "plot --quantity") _limpet_offer y x vy vx speed ay ax acceleration angle spin ;;
  "plot --fit") _limpet_offer line parabola ;;
  "cascade convert --format") _limpet_offer xml nvbin ;;
  *-format) _limpet_offer csv jsonl mot cvat cvat-images coco yolo voc opencv mlt boxes otb vot ;;
  "track --cascade" | " --cascade")
    _limpet_offer_cascades
    _limpet_offer auto none
    ;;
  *--cascade) _limpet_offer_cascades ;;
  *--camera) _limpet_offer "$(compgen -G "/dev/video*")" ;;
  *--device) _limpet_offer gpu cpu ;;
  "anonymize --effect") _limpet_offer blur pixelate solid ;;
  *--effect) _limpet_offer boxes blur pixelate solid follow ;;
  *--features) _limpet_offer haar lbp ;;
  *--find) _limpet_offer face person bicycle car motorcycle bus truck boat bird cat dog horse ;;
  *--model) _filedir onnx ;;
  *--scaling) _limpet_offer sample area features ;;
  *--set)
    _limpet_offer adaptation= caution= match= colour-weight= search-budget=
    compopt -o nospace 2>/dev/null
    ;;
  *--without) _limpet_offer network detector ncc mean-shift filter flow motion ;;
  *--write) _limpet_offer smoothed segments modes ;;
  *) [[ $3 == @(FILE|PATH|PROJECT|VIDEO) ]] && _filedir ;;
  esac
}

_limpet_operand() {
  case $1 in
  cameras | devices | "cascade list") ;;
  "cascade info" | "cascade convert") _limpet_offer_cascades ;;
  export | fill | plot | render | restore | review) _filedir limpet ;;
  models)
    if [[ " ${words[*]:2:cword-2} " =~ \ (get|remove)\  ]]; then
      _limpet_offer "$(LC_ALL=C "$program" models 2>/dev/null | sed '$d; s/ .*//')"
    else
      _limpet_offer get remove
    fi
    ;;
  *) _filedir ;;
  esac
}

_limpet() {
  # shellcheck disable=SC2034 # _init_completion sets split
  local cur prev words cword split
  _init_completion -s || return
  local program=${1/#\~\//$HOME/} command=() help

  # Only limpet-cli and its `cascade` list commands, where others list flags.
  while help=$(LC_ALL=C "$program" "${command[@]}" --help 2>/dev/null) || return
    [[ $help == *" COMMAND "* ]]; do
    if ((cword == ${#command[@]} + 1)); then
      _limpet_offer "$(sed -n 's/^  \([a-z]*\) .*/\1/p' <<<"$help")"
      [[ $cur != -* ]] || _limpet_offer --help
      [[ $cur != -* || -n ${command[*]} ]] || _limpet_offer --version
      return
    fi
    command+=("${words[${#command[@]} + 1]}")
  done

  [[ $prev != -o ]] || prev=--output
  # The value of --camera is optional, so a flag may follow it.
  if [[ $prev == --* && $help =~ \ "$prev"=([^ ]+) && ($prev != --camera || $cur != -*) ]]; then
    _limpet_value "${command[*]}" "$prev" "${BASH_REMATCH[1]}"
  elif [[ $cur == -* ]]; then
    _limpet_offer "$(sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p' <<<"$help")"
  else
    _limpet_operand "${command[*]}"
  fi
}

complete -F _limpet limpet limpet-cli
