import type { Access, Program } from '@anabranch/workspace'

/** The usual mark for the start of a prompt (OSC 133). Terminals do not draw it. */
export const PROMPT_MARK = '\u001b]133;A\u0007'

// The variables that are unset keep an agent's commands from waiting for a person. A history file
// would make a change of every command, since the home folder is part of a step.
const START = String.raw`
unset NO_COLOR PAGER GIT_PAGER GIT_EDITOR GIT_TERMINAL_PROMPT
export TERM=xterm-256color COLORTERM=truecolor HISTFILE=/dev/null BASH_SILENCE_DEPRECATION_WARNING=1
command -v bash >/dev/null || exec sh -i
exec env PS1='\[\e[1;34m\]\W\[\e[0m\] $ ' PROMPT_COMMAND='printf "\033]133;A\007"' bash --noprofile --norc -i
`

export const interactiveShell = ({ variables }: Access): Program => ({
  argv: ['/bin/sh', '-c', START],
  variables,
})
