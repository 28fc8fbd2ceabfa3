#!/usr/bin/env bash
# Completion for bash. It reads the commands and options from the driver's own help.
_opbench() {
  local current=${COMP_WORDS[COMP_CWORD]} words=
  if ((COMP_CWORD == 1)); then
    words=$("$1" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z-]*\).*/\1/p')
  elif [[ $current == -* ]]; then
    words=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n 's/^  \(-. \[ \)\{0,1\}\(--[a-z-]*\).*/\2/p')
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _opbench opbench
