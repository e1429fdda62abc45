import { Argument, type Command } from 'commander'
import { SCRIPTS } from '../completion/scripts.ts'
import { EXIT, print, printResult } from '../terminal/output.ts'

const SETUP = `
Add the line for your shell:
  ~/.bashrc                   eval "$(anabranch completion bash)"
  ~/.zshrc, after compinit    source <(anabranch completion zsh)
  ~/.config/fish/config.fish  anabranch completion fish | source`

export function addCompletionCommands(program: Command) {
  program
    .command('completion')
    .description('print the script that completes commands, flags, branches and runs')
    .addArgument(new Argument('<shell>').choices(Object.keys(SCRIPTS)))
    .addHelpText('after', SETUP)
    .action((shell: keyof typeof SCRIPTS) => printResult(SCRIPTS[shell], String))

  program
    .command('complete', { hidden: true })
    .argument('[words...]')
    .action(async (words: string[]) => {
      const { completionsFor } = await import('../completion/candidates.ts')
      const lines = await completionsFor(program, words)
      if (!lines) process.exitCode = EXIT.failed
      else if (lines.length > 0) print(lines.join('\n'))
    })
}
