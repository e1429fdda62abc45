import { writeFile } from 'node:fs/promises'
import { resolve } from 'node:path'
import type { Session } from '@anabranch/client/node'
import { AnabranchError, type FolderMerge, type FolderMergeRequest, heldBackFrom } from '@anabranch/core'
import { type Command, Option } from 'commander'
import { includeIgnoredOption } from '../session/options.ts'
import { withSession } from '../session/session.ts'
import { describeApplication, describeGitBranch, describeUpdate } from '../terminal/apply.ts'
import { describeBranch } from '../terminal/describe.ts'
import { follow } from '../terminal/follow.ts'
import { describeHeldBack } from '../terminal/held-back.ts'
import { EXIT, printResult } from '../terminal/output.ts'

type FolderMergeFlags = Pick<FolderMergeRequest, 'dryRun' | 'prefer' | 'byLine' | 'expect' | 'force'>

interface ApplyFlags extends FolderMergeFlags {
  again?: boolean
  gitBranch?: string
  message?: string
  patch?: string
  includeIgnored?: string[]
}

function report<T extends FolderMerge>(outcome: T, forPeople: (outcome: T) => string) {
  printResult({ ...outcome, files: outcome.files.map(({ hunks: _hunks, ...file }) => file) }, () =>
    forPeople(outcome),
  )
  if (outcome.state === 'conflict') process.exitCode = EXIT.blocked
}

async function savePatch({ client }: Session, step: string, file: string, included?: string[]) {
  const download = await client.call('GET /steps/:step/work/patch', {
    params: { step },
    query: { includeIgnored: included?.join('\n') },
  })
  const held = heldBackFrom(download)
  const told = (text: string) => () => [text, describeHeldBack(held)].filter(Boolean).join('\n')
  const patch = Buffer.from(await download.arrayBuffer())
  if (patch.length === 0)
    return printResult(
      { file: null, heldBack: held.files },
      told(`No ${held.files.length > 0 ? 'other ' : ''}file has changed, so there is no patch.`),
    )
  await writeFile(file, patch, { flag: 'wx' }).catch((cause: Error) => {
    throw new AnabranchError('unwritable-file', `Cannot write ${file}: ${cause.message}`, {
      hint: 'Name a new file in a folder that exists.',
      cause,
    })
  })
  printResult({ file, heldBack: held.files }, told(`Wrote ${file}. Use it with \`git apply\`.`))
}

async function apply(session: Session, step: string, flags: ApplyFlags) {
  const { client, environment } = session
  const { again, gitBranch: name, message, patch, includeIgnored, ...shared } = flags
  const params = { step }
  if (patch !== undefined) return savePatch(session, step, resolve(patch), includeIgnored)
  if (name === undefined) {
    const body = { ...shared, again, environment }
    const outcome = await client.call('POST /steps/:step/apply', { params, body })
    return report(outcome, () => describeApplication(outcome, step))
  }
  const body = { ...shared, name, message, includeIgnored, environment }
  const outcome = await client.call('POST /steps/:step/git-branch', { params, body })
  report(outcome, () => describeGitBranch(outcome, step))
}

async function update(session: Session, branch: string, flags: FolderMergeFlags & { reconcile?: boolean }) {
  const { client, environment } = session
  const params = { branch }
  const outcome = await client.call('POST /branches/:branch/update', {
    params,
    body: { ...flags, environment },
  })
  const told = describeUpdate(outcome, branch)
  if (!flags.reconcile || outcome.state !== 'done' || outcome.settled.length === 0)
    return report(outcome, () => told)
  const ended = await follow(session, async () => [await client.call('GET /branches/:branch', { params })])
  report(outcome, () => [told, ...ended.map((each) => describeBranch(each))].join('\n'))
}

const withFolderMergeFlags = (command: Command) =>
  command
    .option('--dry-run', 'show what would change, and change nothing')
    .addOption(
      new Option('--prefer <side>', 'the side that wins every conflict').choices(['folder', 'branch']),
    )
    .option('--by-line', 'merge nothing by syntax')
    .option('--expect <outcome>', "go on only if the outcome is still a dry run's")
    .option('--force', "go on although the folder does not look like the run's project")

export function addApplyCommands(program: Command) {
  withFolderMergeFlags(program.command('apply'))
    .description("bring a branch's changes into the project, or into a git branch or a patch")
    .argument('<branch>', 'a branch, or one of its steps')
    .option('--again', 'also bring what was applied before and then taken back by hand')
    .addOption(
      new Option('--git-branch <name>', 'commit them onto HEAD as a new git branch').conflicts('again'),
    )
    .option('-m, --message <text>', "that commit's message")
    .addOption(
      new Option('--patch <file>', 'save them as a patch').conflicts([
        'gitBranch',
        'again',
        'dryRun',
        'prefer',
        'byLine',
        'expect',
        'force',
      ]),
    )
    .addOption(includeIgnoredOption())
    .action((step: string, flags: ApplyFlags, command: Command) => {
      if (flags.message !== undefined && flags.gitBranch === undefined)
        command.error('--message goes with --git-branch.')
      if (flags.includeIgnored && flags.gitBranch === undefined && flags.patch === undefined)
        command.error('--include-ignored goes with --git-branch or --patch.')
      return withSession((session) => apply(session, step, flags))
    })

  withFolderMergeFlags(program.command('update'))
    .description("bring the project's changes into a branch, and refresh its ignored files")
    .argument('<branch>')
    .option('--reconcile', 'on a conflict, have the agent join both sides')
    .action((branch: string, flags: FolderMergeFlags) =>
      withSession((session) => update(session, branch, flags)),
    )
}
