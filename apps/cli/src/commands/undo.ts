import type { Session } from '@anabranch/client/node'
import type { Operation } from '@anabranch/core'
import type { Command } from 'commander'
import { projectAround } from '../session/names.ts'
import { wholeNumber } from '../session/options.ts'
import { withSession } from '../session/session.ts'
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
async function scopeOf({ client, environment: { folder } }: Session, { run, project }: ScopeFlags) {
  if (run !== undefined) return { run }
  return { project: project && folder ? await projectAround(client, folder) : null }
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
      .action((operation: number | undefined, flags: ScopeFlags) =>
        withSession(async (session) => {
          const body = operation === undefined ? await scopeOf(session, flags) : { operation }
          printResult(
            await session.client.call(`POST /${verb}`, { body }),
            ({ label }) => `${done}: ${label}`,
          )
        }),
      )
  }

  withScopeFlags(program.command('operations'))
    .description('list what can be undone and redone, each alone by its number')
    .option('--all', 'not only the latest 50 of each')
    .action((flags: ScopeFlags & { all?: boolean }) =>
      withSession(async (session) => {
        const { run, project } = await scopeOf(session, flags)
        const stacks = await session.client.call('GET /operations', {
          query: { run, project: project ?? undefined, all: flags.all },
        })
        const rows = [...stacks.redo.toReversed(), ...stacks.undo].map(rowOf)
        printResult(stacks, () => table(rows) || 'There is nothing to undo or redo.')
      }),
    )
}
