import { resolve } from 'node:path'
import type { Client } from '@anabranch/client'
import { type Hash, heldBackFrom } from '@anabranch/core'
import type { Command } from 'commander'
import { BASES } from '../invocation/arguments.ts'
import { currentConnection, currentReader } from '../invocation/connection.ts'
import { isBranch } from '../invocation/ids.ts'
import { includeIgnoredOption } from '../invocation/options.ts'
import { describeHeldBack } from '../terminal/held-back.ts'
import { note, print, printResult, wantsJson } from '../terminal/output.ts'
import { patchText } from '../terminal/styles.ts'

/** A step is compared with its parent. A branch is compared with its fork point, as its head seldom changes files. */
const usualBaseOf = (given: string) => (isBranch(given) ? 'fork' : 'parent')

async function warnIfImported(client: Client, step: string) {
  const { name, detail } = await client.call('GET /steps/:step', { params: { step } })
  if (detail.imported) note(`"${name}" was read from another agent's log, which holds no files.`)
}

async function printDiff(step: string, against: string, included?: string[]) {
  const client = await currentReader()
  for (const given of [step, against]) if (!BASES.includes(given)) await warnIfImported(client, given)
  // A branch may move between two requests, so the second names the steps that the first found.
  const changes =
    wantsJson() && (await client.call('GET /steps/:step/changes', { params: { step }, query: { against } }))
  const includeIgnored = included?.join('\n')
  const readable = wantsJson() || process.stdout.isTTY === true
  const input = changes
    ? { params: { step: changes.to }, query: { against: changes.from ?? 'start', includeIgnored, readable } }
    : { params: { step }, query: { against, includeIgnored, readable } }
  const download = await client.call('GET /steps/:step/patch', input)
  const patch = Buffer.from(await download.arrayBuffer())
  const held = heldBackFrom(download)
  if (changes) {
    const files = changes.files.map(({ hunks: _hunks, ...file }) => file)
    printResult({ ...changes, files, patch: patch.toString(), heldBack: held.files }, String)
  } else if (patch.length === 0) note(`No ${held.files.length > 0 ? 'other ' : ''}file differs.`)
  else if (process.stdout.isTTY) print(patchText(patch.toString()))
  else process.stdout.write(patch)
  if (!changes && held.files.length > 0) note(describeHeldBack(held))
}

async function show(given: string, { includeIgnored }: { includeIgnored?: string[] }) {
  const client = await currentReader()
  const step = await client.call('GET /steps/:step', { params: { step: given } })
  const params = { step: step.id }
  const textAt = async (hash: Hash | undefined) =>
    hash ? (await client.call('GET /objects/:hash', { params: { hash } })).text() : null
  const readPatch = async () => {
    const query = { readable: true, includeIgnored: includeIgnored?.join('\n') }
    const download = await client.call('GET /steps/:step/patch', { params, query })
    return { patch: await download.text(), held: heldBackFrom(download) }
  }
  const [content, { entries }, output, checkOutput, changes, branch, { describeStep }] = await Promise.all([
    client.call('GET /steps/:step/content', { params }),
    client.call('GET /steps/:step/transcript', { params, query: { limit: 1 } }),
    textAt(step.detail.output),
    textAt(step.check?.output),
    step.detail.changes?.files ? readPatch() : undefined,
    // A step outlives the branch that recorded it, if a fork has it too.
    client.call('GET /branches/:branch', { params: { branch: step.branch } }).catch(() => undefined),
    import('../terminal/step.ts'),
  ])
  const { patch = '', held } = changes ?? {}
  const whole = { ...step, content, call: entries.at(-1)?.call ?? null, output, checkOutput, patch }
  printResult({ ...whole, heldBack: held?.files ?? [] }, () => [
    describeStep(whole, branch),
    patch && ['\n\n', patchText(patch)],
  ])
  if (held?.files.length && !wantsJson()) note(describeHeldBack(held))
}

export function addInspectCommands(program: Command) {
  program
    .command('show')
    .description('print a step whole: its text or call, all of its output, its check and its diff')
    .argument('<step>', 'a step, or a branch for its head')
    .addOption(includeIgnoredOption())
    .action(show)

  program
    .command('diff')
    .description(
      "print a unified diff: of two steps, of one step's own changes, or of a branch's since its fork",
    )
    .argument('<step>')
    .argument('[other]')
    .option('--against <base>', 'with one step: parent, fork or start')
    .addOption(includeIgnoredOption())
    .action(
      (
        step: string,
        other: string | undefined,
        flags: { against?: string; includeIgnored?: string[] },
        command: Command,
      ) => {
        if (other !== undefined && flags.against !== undefined)
          command.error('Give a second step or --against, not both.')
        return other === undefined
          ? printDiff(step, flags.against ?? usualBaseOf(step), flags.includeIgnored)
          : printDiff(other, step, flags.includeIgnored)
      },
    )

  program
    .command('checkout')
    .description("write a step's files to a new folder")
    .argument('<step>')
    .argument('<folder>')
    .action(async (step: string, folder: string) => {
      const { client } = await currentConnection()
      const body = { folder: resolve(folder) }
      const written = await client.call('POST /steps/:step/checkout', { params: { step }, body })
      if (written.leftOut) note(`Not recorded, and so not written: ${written.leftOut.join(', ')}`)
      printResult(written, () => `Wrote the files of step ${written.step} to ${written.folder}.`)
    })
}
