import { readFile } from 'node:fs/promises'
import type { OwnerConnection } from '@anabranch/client/node'
import { AnabranchError, type ResolveConflict } from '@anabranch/core'
import { type Command, Option } from 'commander'
import { currentConnection } from '../invocation/connection.ts'
import { describeBranch } from '../terminal/describe.ts'
import { followOne } from '../terminal/follow.ts'
import { reportChecked, reportMerge } from '../terminal/merge-report.ts'
import { describeSides, markedUp } from '../terminal/merges.ts'
import { note, plain, printResult, wantsJson } from '../terminal/output.ts'

interface ResolveFlags {
  take?: string
  takeAll?: boolean
  file?: string
  delete?: boolean
  reopen?: boolean
  agent?: boolean
  accept?: boolean
  mend?: boolean
  requireCheck?: boolean
  land?: boolean
  abandon?: boolean
  hold?: boolean
}

const usage = (message: string) =>
  new AnabranchError('usage', message, { hint: 'Run `anabranch resolve --help`.' })

async function resolutionOf(flags: ResolveFlags): Promise<ResolveConflict['resolution']> {
  if (flags.takeAll) return { takeAll: true }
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

async function showConflict({ client }: OwnerConnection, merge: string, path: string) {
  const conflict = await client.call('GET /merges/:merge/conflict', { params: { merge }, query: { path } })
  const text = markedUp(conflict)
  if (wantsJson() || text === null) return printResult(conflict, describeSides)
  // A file must get the text exactly, line endings included. Only a terminal needs guarding.
  process.stdout.write(process.stdout.isTTY ? plain(text) : text)
  if (!conflict.editable)
    note('This file is not UTF-8, so the text is approximate. Take a side to keep its bytes.')
}

async function askAgent(connection: OwnerConnection, merge: string, path: string | undefined) {
  const { client, environment } = connection
  const start = () =>
    client.call('POST /merges/:merge/proposal', { params: { merge }, body: { path, environment } })
  const branch = await followOne(connection, start)
  const next = `Nothing has landed. Read it with \`anabranch diff ${branch.forkedFrom} ${branch.id}\`, and take it with \`anabranch resolve ${merge} --accept\`.`
  printResult(branch, () => `${describeBranch(branch)}\n${next}`)
}

async function mend(connection: OwnerConnection, merge: string) {
  const { client, environment } = connection
  const start = () => client.call('POST /merges/:merge/mend', { params: { merge }, body: { environment } })
  const branch = await followOne(connection, start)
  const next = `Nothing has landed. Take it with \`anabranch merge ${branch.parent} ${branch.id}\`.`
  printResult(branch, () => `${describeBranch(branch)}\n${next}`)
}

async function resolve(merge: string, path: string | undefined, flags: ResolveFlags) {
  const connection = await currentConnection()
  const { client, environment } = connection
  const params = { merge }
  const landing = { environment, requireCheck: flags.requireCheck, awaitCheck: false }
  const settling = { ...landing, hold: flags.hold }
  if (flags.agent) return askAgent(connection, merge, path)
  if (flags.mend) return mend(connection, merge)
  const takesAllFiles = flags.takeAll && path === undefined
  if (takesAllFiles) {
    const changed = await client.call('PATCH /merges/:merge', { params, body: { takeAll: true } })
    if (flags.hold) return reportMerge(changed)
  }
  if (flags.accept)
    return reportChecked(
      connection,
      await client.call('POST /merges/:merge/proposal/accept', { params, body: { ...settling, path } }),
      flags,
    )
  if (flags.land || takesAllFiles)
    return reportChecked(connection, await client.call('POST /merges/:merge/land', { params, body: landing }))
  if (flags.abandon)
    return printResult(await client.call('DELETE /merges/:merge', { params }), () => 'Abandoned the merge.')

  const resolution = await resolutionOf(flags)
  if (!resolution && !flags.reopen) {
    if (path !== undefined) return showConflict(connection, merge, path)
    return reportMerge(await client.call('GET /merges/:merge', { params }))
  }
  if (path === undefined) throw usage('Name the file to resolve.')
  await reportChecked(
    connection,
    await client.call('POST /merges/:merge/resolutions', { params, body: { ...settling, path, resolution } }),
    flags,
  )
}

const WAYS = [
  ['--take <branch>', "settle the file's conflicts for this side, by id, number or label"],
  ['--take-all', "keep every side's lines, in branch order; with no path, in every file"],
  ['--file <file>', "use this file's content"],
  ['--delete', 'remove the file'],
  ['--reopen', "take back the file's resolution"],
  ['--agent', 'ask an agent for a proposal, on a branch of its own'],
  ['--accept', "take the agent's proposal"],
  ['--mend', 'after a failed check, fork the target onto the merge and ask it to make the check pass'],
  ['--land', 'land a merge that was held'],
  ['--abandon', 'drop the merge'],
] as const

export function addResolveCommand(program: Command) {
  const resolveCommand = program
    .command('resolve')
    .description('resolve a file of a pending merge, or with no flag show it; the last one lands the merge')
    .argument('<merge>')
    .argument('[path]')
    .action(resolve)
  const ways = WAYS.map(([flags, description]) => new Option(flags, description))
  for (const way of ways)
    resolveCommand.addOption(
      way.conflicts(ways.filter((other) => other !== way).map((other) => other.name())),
    )
  resolveCommand
    .option('--hold', 'stay pending even when no conflict is left')
    .option('--require-check', 'land only if the check passes on the merged files')
    .option('--no-require-check', 'land although the merge was asked to pass its check first')
}
