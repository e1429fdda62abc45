import type { Knowledge } from '@anabranch/core'
import { type Command, Option } from 'commander'
import { currentConnection } from '../invocation/connection.ts'
import { describeBranch } from '../terminal/describe.ts'
import { followOne } from '../terminal/follow.ts'
import { reportChecked } from '../terminal/merge-report.ts'
import { printResult, table } from '../terminal/output.ts'

interface MergeFlags {
  dryRun?: boolean
  hold?: boolean
  expect?: string
  prefer?: string
  takeAll?: boolean
  byLine?: boolean
  requireCheck?: boolean
  knowledge?: Knowledge
  text?: string
  newBranch?: boolean
  label?: string
}

/** `BRANCH`, or `BRANCH:PATH` to pick a file or a folder. */
function parseSource(given: string) {
  const colon = given.indexOf(':')
  return colon < 0 ? given : { branch: given.slice(0, colon), paths: [given.slice(colon + 1)] }
}

export function addMergeCommands(program: Command) {
  program
    .command('merge')
    .description('merge the files and the knowledge of branches into another')
    .argument('<target>')
    .argument('<sources...>', 'branches, or BRANCH:PATH to pick a file or a folder')
    .option('--dry-run', 'show what would happen')
    .option('--hold', 'keep the merge pending for review, even if it is clean')
    .option('--expect <outcome>', "land only if the outcome is still this dry run's")
    .option('--prefer <branch>', 'settle conflicts for this side')
    .option('--take-all', "where lines conflict, keep every side's, in branch order")
    .option('--by-line', 'merge nothing by syntax')
    .option('--require-check', 'land only if the check passes on the merged files')
    .addOption(
      new Option('--knowledge <kind>', 'what the target is told').choices([
        'results',
        'summary',
        'transcript',
      ]),
    )
    .option('--text <text>', 'tell the target this instead')
    .option('--new-branch', 'land on a new fork of the target, and leave every side as it is')
    .option('--label <name>', 'name the new branch')
    .action(async (branch: string, sources: string[], flags: MergeFlags) => {
      const connection = await currentConnection()
      const { client, environment } = connection
      const body = { ...flags, sources: sources.map(parseSource), awaitCheck: false, environment }
      const merge = await client.call('POST /branches/:branch/merges', { params: { branch }, body })
      await reportChecked(connection, merge, flags)
    })

  program
    .command('merges')
    .description("list a run's pending merges")
    .argument('[run]')
    .action(async (run: string) => {
      const { client } = await currentConnection()
      const pending = await client.call('GET /runs/:run/merges', { params: { run } })
      printResult(pending, () => table(pending.map(({ id, title }) => [id, title])) || 'No merge is pending.')
    })

  program
    .command('combine')
    .description('have the model write one version from the drafts of several branches')
    .argument('<branch>')
    .argument('<others...>')
    .option('--instruction <text>', 'say what to keep from each')
    .option('--label <name>', 'name the new branch')
    .action(async (first: string, others: string[], flags: { instruction?: string; label?: string }) => {
      const connection = await currentConnection()
      const body = { ...flags, sources: [first, ...others], environment: connection.environment }
      const start = () => connection.client.call('POST /combinations', { body })
      printResult(await followOne(connection, start), describeBranch)
    })
}
