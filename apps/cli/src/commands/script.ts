import type { Command } from 'commander'
import { currentConnection } from '../invocation/connection.ts'
import { type StartFlags, withStartFlags } from '../invocation/options.ts'

export function addScriptCommands(program: Command) {
  withStartFlags(program.command('script'))
    .description('run a JavaScript or TypeScript workflow, with agent, parallel and merge as globals')
    .argument('<file>')
    .argument('[args...]', "the script's own process.argv")
    .option('--no-project', 'start from an empty tree')
    .option('--web-search', "let the run's branches search the web, through Anthropic")
    .action(async (file: string, args: string[], flags: StartFlags & { project: boolean }) => {
      const { runScript, scriptPath } = await import('../script/run-script.ts')
      const path = scriptPath(file)
      await runScript(await currentConnection(), path, args, flags)
    })
}
