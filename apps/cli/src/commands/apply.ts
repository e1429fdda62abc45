import { writeFile } from 'node:fs/promises'
import { resolve } from 'node:path'
import {
  AnabranchError,
  type FolderMerge,
  type FolderMergeRequest,
  type GitBranchRequest,
  gitVariablesFrom,
  heldBackFrom,
  type Selection,
} from '@anabranch/core'
import { type Command, Option } from 'commander'
import { currentConnection } from '../invocation/connection.ts'
import { includeIgnoredOption } from '../invocation/options.ts'
import { describeApplication, describeGitBranch, describeHunks, describeUpdate } from '../terminal/apply.ts'
import { describeBranch } from '../terminal/describe.ts'
import { followOne } from '../terminal/follow.ts'
import { describeHeldBack } from '../terminal/held-back.ts'
import { EXIT, note, printResult, wantsJson } from '../terminal/output.ts'

type FolderMergeFlags = Pick<FolderMergeRequest, 'dryRun' | 'prefer' | 'byLine' | 'expect' | 'force'>

const GIT_FLAGS = {
  message: ['-m, --message <text>', "the commit's message"],
  writeMessage: ['--write-message', "have the branch's model write the message"],
  commits: ['--commits', "bring the agent's own commits, and what is uncommitted as one more"],
  runHooks: ['--run-hooks', 'run your commit hooks, outside any sandbox'],
  push: ['--push', 'push the git branch with your git'],
  pr: ['--pr', 'push it, and open a pull request with your gh'],
  title: ['--title <text>', "the pull request's title"],
  body: ['--body <text>', "the pull request's description"],
} as const

interface ApplyFlags extends FolderMergeFlags, Pick<GitBranchRequest, keyof typeof GIT_FLAGS | 'only'> {
  again?: boolean
  hunks?: boolean
  gitBranch?: string
  patch?: string
  includeIgnored?: string[]
}

function report<T extends FolderMerge>(outcome: T, forPeople: (outcome: T) => string, withHunks = false) {
  const files = withHunks ? outcome.files : outcome.files.map(({ hunks: _hunks, ...file }) => file)
  printResult({ ...outcome, files }, () =>
    [forPeople(outcome), ...(withHunks ? [describeHunks(outcome.files)] : [])].join('\n'),
  )
  if (outcome.state === 'conflict') process.exitCode = EXIT.blocked
}

function addSelection(given: string, earlier: Selection[] = []): Selection[] {
  const [, path = given, numbers] = /^(.+):([1-9]\d*(?:,[1-9]\d*)*)$/s.exec(given) ?? []
  return [...earlier, { path, hunks: numbers?.split(',').map(Number) }]
}

async function savePatch(step: string, file: string, included?: string[]) {
  const { client } = await currentConnection()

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

async function apply(step: string, flags: ApplyFlags) {
  const { client, environment } = await currentConnection()
  const { again, hunks, gitBranch: name, patch, ...shared } = flags
  const params = { step }
  if (patch !== undefined) return savePatch(step, resolve(patch), flags.includeIgnored)
  if (name === undefined) {
    const body = { ...shared, again, environment }
    const outcome = await client.call('POST /steps/:step/apply', { params, body })
    return report(outcome, () => describeApplication(outcome, step), hunks)
  }
  const send = (more: GitBranchRequest = {}) => {
    const body = { ...shared, name, environment, gitVariables: gitVariablesFrom(process.env, flags), ...more }
    return client.call('POST /steps/:step/git-branch', { params, body })
  }
  // What leaves the machine is shown before it does.
  const preview =
    (flags.push || flags.pr) && !flags.dryRun && !wantsJson() ? await send({ dryRun: true }) : null
  if (preview?.sent) note(`${describeGitBranch(preview, step, flags)}\n`)
  const outcome = await send(
    preview?.sent ? { expect: preview.outcome, message: preview.message, writeMessage: false } : {},
  )
  report(outcome, () => describeGitBranch(outcome, step, flags), hunks)
}

async function update(branch: string, flags: FolderMergeFlags & { reconcile?: boolean; from?: string }) {
  const connection = await currentConnection()
  const { client, environment } = connection
  const params = { branch }
  const outcome = await client.call('POST /branches/:branch/update', {
    params,
    body: { ...flags, environment },
  })
  const told = describeUpdate(outcome, branch)
  if (!flags.reconcile || outcome.state !== 'done' || outcome.settled.length === 0)
    return report(outcome, () => told)
  const ended = await followOne(connection, () => client.call('GET /branches/:branch', { params }))
  report(outcome, () => `${told}\n${describeBranch(ended)}`)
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
  const applying = withFolderMergeFlags(program.command('apply'))
    .description("bring a branch's changes into the project, or into a git branch or a patch")
    .argument('<branch>', 'a branch, or one of its steps')
    .option('--again', 'also bring what was applied before and then taken back by hand')
    .addOption(
      new Option(
        '--git-branch <name>',
        'commit them as a new git branch, or onto one that the run made',
      ).conflicts('again'),
    )
    .option(
      '--only <path[:hunks]>',
      'only this file or folder, or hunks such as a.js:1,3; repeat it',
      addSelection,
    )
    .option('--hunks', 'with --dry-run, show the lines in numbered hunks')
    .addOption(
      new Option('--patch <file>', 'save them as a patch').conflicts([
        'gitBranch',
        'again',
        'only',
        'dryRun',
        'prefer',
        'byLine',
        'expect',
        'force',
      ]),
    )
    .addOption(includeIgnoredOption())
    .action((step: string, flags: ApplyFlags, command: Command) => {
      for (const [name, [flag]] of Object.entries(GIT_FLAGS)) {
        const partner =
          name === 'title' || name === 'body'
            ? !flags.pr && '--pr'
            : flags.gitBranch === undefined && '--git-branch'
        if (name in flags && partner) command.error(`${/--\S+/.exec(flag)} goes with ${partner}.`)
      }
      if (flags.hunks && !flags.dryRun) command.error('--hunks goes with --dry-run.')
      if (flags.includeIgnored && flags.gitBranch === undefined && flags.patch === undefined)
        command.error('--include-ignored goes with --git-branch or --patch.')
      return apply(step, flags)
    })
  for (const [flag, description] of Object.values(GIT_FLAGS)) applying.option(flag, description)

  withFolderMergeFlags(program.command('update'))
    .description("bring the project's changes into a branch, keeping its commits and packages")
    .argument('<branch>')
    .option('--from <ref>', "take a git ref's commits in place of the folder's files")
    .option('--reconcile', 'on a conflict, have the agent join both sides')
    .action(update)
}
