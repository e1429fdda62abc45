import type { Operation } from '@anabranch/core'
import type { Command } from 'commander'
import { currentConnection } from '../invocation/connection.ts'
import { projectAround } from '../invocation/names.ts'
import { wholeNumber } from '../invocation/options.ts'
import { printResult, table } from '../terminal/output.ts'

interface ScopeFlags {
  run?: string
  project: boolean
}

const withScopeFlags = (command: Command) =>
  command
    .option('--run <run>', "only this run's operations")
    .option('--no-project', 'those of the runs that have no project')

/** Outside any project, the user can mean only the runs without one. */
async function scopeOf({ run, project }: ScopeFlags) {
  if (run !== undefined) return { run }
  const { client, environment } = await currentConnection()
  return { project: project && environment.folder ? await projectAround(client, environment.folder) : null }
}

const rowOf = ({ id, undone, label, run }: Operation) => [String(id), undone ? 'undone' : 'done', label, run]

export function addUndoCommands(program: Command) {
  for (const [verb, done, description] of [
    ['undo', 'Undone', "take back the project's latest merge, fork, archive or apply"],
    ['redo', 'Redone', 'do again what was last undone'],
  ] as const) {
    withScopeFlags(program.command(verb))
      .description(description)
      .argument('[operation]', 'a number from `anabranch operations`', wholeNumber(1))
      .action(async (operation: number | undefined, flags: ScopeFlags) => {
        const { client } = await currentConnection()
        const body = operation === undefined ? await scopeOf(flags) : { operation }
        printResult(await client.call(`POST /${verb}`, { body }), ({ label }) => `${done}: ${label}`)
      })
  }

  withScopeFlags(program.command('operations'))
    .description('list what can be undone and redone, each alone by its number')
    .option('--all', 'not only the latest 50 of each')
    .action(async (flags: ScopeFlags & { all?: boolean }) => {
      const { client } = await currentConnection()
      const { run, project } = await scopeOf(flags)
      const stacks = await client.call('GET /operations', {
        query: { run, project: project ?? undefined, all: flags.all },
      })
      const rows = [...stacks.redo.toReversed(), ...stacks.undo].map(rowOf)
      printResult(stacks, () => table(rows) || 'There is nothing to undo or redo.')
    })
}
