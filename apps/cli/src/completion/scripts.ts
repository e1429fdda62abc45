// Each hands the words so far to `anabranch complete`, and offers files when that exits with a failure.
export const SCRIPTS = {
  bash: String.raw`_anabranch() {
  local found word
  COMPREPLY=()
  if ! found=$(anabranch complete -- "${'$'}{COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null); then
    compopt -o default 2>/dev/null
    return 0
  fi
  while IFS=$'\t' read -r word _; do
    [ -z "$word" ] || COMPREPLY+=("$(printf %q "$word")")
  done <<<"$found"
}
complete -F _anabranch anabranch`,

  zsh: String.raw`#compdef anabranch
_anabranch() {
  local found line
  local -a offers
  found=$(anabranch complete -- "${'$'}{(@)words[2,CURRENT]}" 2>/dev/null) || { _files; return }
  for line in ${'$'}{(f)found}; do
    line=${'$'}{line//\\/\\\\}
    offers+=("${'$'}{${'$'}{line//:/\\:}/$'\t'/:}")
  done
  _describe -V anabranch offers
}
if [[ $funcstack[1] == _anabranch ]]; then _anabranch; else compdef _anabranch anabranch; fi`,

  fish: `function __anabranch
  set -l typed (commandline -ct)
  anabranch complete -- (commandline -opc)[2..-1] "$typed" 2>/dev/null
  or __fish_complete_path "$typed"
end
complete -c anabranch -f -k -a '(__anabranch)'`,
}
