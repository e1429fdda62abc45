import { readFile } from 'node:fs/promises'
import type { Session } from '@anabranch/client/node'
import { AnabranchError, type FileResolution, type Knowledge, type Merge } from '@anabranch/core'
import { type Command, Option } from 'commander'
import { withSession } from '../session.ts'
import { describeBranch } from '../terminal/describe.ts'
import { follow } from '../terminal/follow.ts'
import { describeMerge, describeSides, markedUp } from '../terminal/merges.ts'
import { EXIT, note, plain, printResult, table, wantsJson } from '../terminal/output.ts'
import { addUndoCommands } from './undo.ts'

interface MergeFlags {
  dryRun?: boolean
  hold?: boolean
  expect?: string
  prefer?: string
  knowledge?: Knowledge
  text?: string
  newBranch?: boolean
  label?: string
}

interface ResolveFlags {
  take?: string
  file?: string
  delete?: boolean
  reopen?: boolean
  agent?: boolean
  accept?: boolean
  land?: boolean
  abandon?: boolean
  hold?: boolean
}

const usage = (message: string) =>
  new AnabranchError('usage', message, { hint: 'Run `anabranch resolve --help`.' })

function report(merge: Merge) {
  printResult(merge, describeMerge)
  process.exitCode = merge.conflicts.length > 0 ? EXIT.blocked : EXIT.done
}

/** Waits on the event stream, since a check can take longer than `fetch` waits for an answer. */
function untilChecked({ client, listen, lost }: Session, { id, step }: Merge): Promise<Merge> {
  return new Promise((resolve, reject) => {
    const look = () =>
      client
        .call('GET /merges/:merge', { params: { merge: id } })
        .then((merge) => merge.check && resolve(merge), reject)
    lost.addEventListener('abort', () => reject(lost.reason))
    listen((event) => {
      if (event.type === 'reset' || (event.type === 'step' && event.value.id === step)) void look()
    })
    void look()
  })
}

async function reportChecked(session: Session, merge: Merge) {
  if (merge.state !== 'landed' || merge.checkCommand === null) return report(merge)
  if (!wantsJson()) note(`Checking the merged files: ${merge.checkCommand}`)
  report(await untilChecked(session, merge))
}

/** `BRANCH`, or `BRANCH:PATH` to pick a file or a folder. */
function parseSource(given: string) {
  const colon = given.indexOf(':')
  return colon < 0 ? given : { branch: given.slice(0, colon), paths: [given.slice(colon + 1)] }
}

async function resolutionOf(flags: ResolveFlags): Promise<FileResolution | null> {
  if (flags.take !== undefined) return { take: flags.take }
  if (flags.file === undefined) return flags.delete ? { delete: true } : null
  const bytes = await readFile(flags.file).catch((cause: Error) => {
    throw new AnabranchError('unreadable-file', `Cannot read ${flags.file}: ${cause.message}`, {
      hint: 'Give the path of a file that holds the resolved content.',
      cause,
    })
  })
  return { base64: bytes.toString('base64') }
}

async function showConflict({ client }: Session, merge: string, path: string) {
  const conflict = await client.call('GET /merges/:merge/conflict', { params: { merge }, query: { path } })
  const text = markedUp(conflict)
  if (wantsJson() || text === null) return printResult(conflict, describeSides)
  // A file must get the text exactly, line endings included. Only a terminal needs guarding.
  process.stdout.write(process.stdout.isTTY ? plain(text) : text)
  if (!conflict.editable)
    note('This file is not UTF-8, so the text is approximate. Take a side to keep its bytes.')
}

async function askAgent(session: Session, merge: string, path: string | undefined) {
  const { client, environment } = session
  const start = () =>
    client.call('POST /merges/:merge/proposal', { params: { merge }, body: { path, environment } })
  for (const branch of await follow(session, async () => [await start()])) {
    const next = `Nothing has landed. Read it with \`anabranch diff ${branch.forkedFrom} ${branch.id}\`, and take it with \`anabranch resolve ${merge} --accept\`.`
    printResult(branch, () => `${describeBranch(branch)}\n${next}`)
  }
}

async function resolve(session: Session, merge: string, path: string | undefined, flags: ResolveFlags) {
  const { client, environment } = session
  const params = { merge }
  const landing = { environment }
  const settling = { ...landing, hold: flags.hold }
  if (flags.agent) return askAgent(session, merge, path)
  if (flags.accept)
    return reportChecked(
      session,
      await client.call('POST /merges/:merge/proposal/accept', { params, body: { ...settling, path } }),
    )
  if (flags.land)
    return reportChecked(session, await client.call('POST /merges/:merge/land', { params, body: landing }))
  if (flags.abandon)
    return printResult(await client.call('DELETE /merges/:merge', { params }), () => 'Abandoned the merge.')

  const resolution = await resolutionOf(flags)
  if (!resolution && !flags.reopen) {
    if (path !== undefined) return showConflict(session, merge, path)
    return report(await client.call('GET /merges/:merge', { params }))
  }
  if (path === undefined) throw usage('Name the file to resolve.')
  await reportChecked(
    session,
    await client.call('POST /merges/:merge/resolutions', { params, body: { ...settling, path, resolution } }),
  )
}

const WAYS = [
  ['--take <branch>', "settle the file's conflicts for this side, by id, number or label"],
  ['--file <file>', "use this file's content"],
  ['--delete', 'remove the file'],
  ['--reopen', "take back the file's resolution"],
  ['--agent', 'ask an agent for a proposal, on a branch of its own'],
  ['--accept', "take the agent's proposal"],
  ['--land', 'land a merge that was held'],
  ['--abandon', 'drop the merge'],
] as const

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
    .action((branch: string, sources: string[], flags: MergeFlags) =>
      withSession(async (session) => {
        const { client, environment } = session
        const body = { ...flags, sources: sources.map(parseSource), environment }
        await reportChecked(
          session,
          await client.call('POST /branches/:branch/merges', { params: { branch }, body }),
        )
      }),
    )

  const resolveCommand = program
    .command('resolve')
    .description('resolve a file of a pending merge, or with no flag show it; the last one lands the merge')
    .argument('<merge>')
    .argument('[path]')
    .action((merge: string, path: string | undefined, flags: ResolveFlags) =>
      withSession((session) => resolve(session, merge, path, flags)),
    )
  const ways = WAYS.map(([flags, description]) => new Option(flags, description))
  for (const way of ways)
    resolveCommand.addOption(
      way.conflicts(ways.filter((other) => other !== way).map((other) => other.name())),
    )
  resolveCommand.option('--hold', 'stay pending even when no conflict is left')

  program
    .command('merges')
    .description("list a run's pending merges")
    .argument('<run>')
    .action((run: string) =>
      withSession(async ({ client }) => {
        const pending = await client.call('GET /runs/:run/merges', { params: { run } })
        printResult(
          pending,
          () => table(pending.map(({ id, title }) => [id, title])) || 'No merge is pending.',
        )
      }),
    )

  program
    .command('combine')
    .description('have the model write one version from the drafts of several branches')
    .argument('<branch>')
    .argument('<others...>')
    .option('--instruction <text>', 'say what to keep from each')
    .option('--label <name>', 'name the new branch')
    .action((first: string, others: string[], flags: { instruction?: string; label?: string }) =>
      withSession(async (session) => {
        const body = { ...flags, sources: [first, ...others], environment: session.environment }
        const start = async () => [await session.client.call('POST /combinations', { body })]
        for (const branch of await follow(session, start)) printResult(branch, describeBranch)
      }),
    )

  addUndoCommands(program)
}
