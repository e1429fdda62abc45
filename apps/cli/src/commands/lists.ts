import { counted, formatSpend } from '@anabranch/core'
import type { Command } from 'commander'
import type { GraphView } from '../graph/nodes.ts'
import { currentReader } from '../invocation/connection.ts'
import { changesOf, costOf, outcomeOf } from '../terminal/describe.ts'
import { aligned, joined, printResult, type Span, styled } from '../terminal/output.ts'
import { dim, nameText, stateText, stepName } from '../terminal/styles.ts'

const listing = (rows: Span[][]) => joined(aligned(rows), '\n')

export function addListCommands(program: Command) {
  program
    .command('runs')
    .description('list runs, the most recently changed first')
    .option('--here', "only the current folder's")
    .action(async (flags: { here?: boolean }) => {
      const client = await currentReader()
      const runs = await client.call('GET /runs', {
        query: { project: flags.here ? process.cwd() : undefined },
      })
      const rows = runs.map((run) => [
        nameText(run.id),
        counted(run.branches, 'branch', 'branches'),
        run.scripted ? 'scripted' : formatSpend(run),
        run.title,
        dim(run.project ?? ''),
      ])
      printResult(runs, () =>
        rows.length > 0 ? listing(rows) : 'No runs yet. Start one with `anabranch run "…"`.',
      )
    })

  program
    .command('branches')
    .description("list a run's branches in number order")
    .argument('[run]')
    .action(async (run: string) => {
      const client = await currentReader()
      const branches = await client.call('GET /runs/:run/branches', { params: { run } })
      printResult(branches, () =>
        listing(
          branches.map((branch) => [
            dim(branch.id),
            nameText(branch.number),
            stateText(branch),
            costOf(branch),
            branch.label,
            changesOf(branch.changes),
          ]),
        ),
      )
    })

  program
    .command('graph')
    .description("draw a run's branches, with their verdicts, changes and cost")
    .argument('[run]')
    .option('--steps', 'every step, and not only where branches part and meet')
    .option('--archived', 'archived branches too')
    .action(async (run: string, view: GraphView) => {
      const client = await currentReader()
      const { drawGraph } = await import('../graph/draw.ts')
      printResult(await client.call('GET /runs/:run/graph', { params: { run } }), (graph) =>
        drawGraph(graph, view),
      )
    })

  program
    .command('log')
    .description("list a branch's steps, from the first to its head")
    .argument('<branch>')
    .action(async (branch: string) => {
      const client = await currentReader()
      const steps = await client.call('GET /branches/:branch/log', { params: { branch } })
      const owner = await client.call('GET /branches/:branch', { params: { branch } })
      const rows = steps.map((step) => [
        dim(step.id),
        nameText(stepName(step, owner)),
        dim(step.kind),
        step.alias ?? step.name,
        styled(step.detail.failed ? 'red' : 'dim', outcomeOf(step)),
      ])
      printResult(steps, () => listing(rows))
    })
}
