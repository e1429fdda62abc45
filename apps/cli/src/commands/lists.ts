import { counted, formatUsd } from '@anabranch/core'
import type { Command } from 'commander'
import { withSession } from '../session/session.ts'
import { changesOf, costOf, outcomeOf, stateOf } from '../terminal/describe.ts'
import { printResult, table } from '../terminal/output.ts'

export function addListCommands(program: Command) {
  program
    .command('runs')
    .description('list runs, the most recently changed first')
    .option('--here', "only the current folder's")
    .action((flags: { here?: boolean }) =>
      withSession(async ({ client }) => {
        const runs = await client.call('GET /runs', {
          query: { project: flags.here ? process.cwd() : undefined },
        })
        const rows = runs.map((run) => [
          run.id,
          counted(run.branches, 'branch', 'branches'),
          run.scripted ? 'scripted' : formatUsd(run.costUsd),
          run.title,
          run.project ?? '',
        ])
        printResult(runs, () => table(rows) || 'No runs yet. Start one with `anabranch run "…"`.')
      }),
    )

  program
    .command('branches')
    .description("list a run's branches in number order")
    .argument('<run>')
    .action((run: string) =>
      withSession(async ({ client }) => {
        const branches = await client.call('GET /runs/:run/branches', { params: { run } })
        printResult(branches, () =>
          table(
            branches.map((branch) => [
              branch.id,
              branch.number,
              stateOf(branch),
              costOf(branch),
              branch.label,
              changesOf(branch.changes),
            ]),
          ),
        )
      }),
    )

  program
    .command('log')
    .description("list a branch's steps, from the first to its head")
    .argument('<branch>')
    .action((branch: string) =>
      withSession(async ({ client }) => {
        const steps = await client.call('GET /branches/:branch/log', { params: { branch } })
        printResult(steps, () =>
          table(steps.map((step) => [step.id, step.kind, step.alias ?? step.name, outcomeOf(step)])),
        )
      }),
    )
}
