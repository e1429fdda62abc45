import {
  type Application,
  type ChangedFile,
  counted,
  describeKept,
  type FolderMerge,
  type GitBranch,
  shellWord,
  type Update,
} from '@anabranch/core'
import { describeSetup } from './describe.ts'
import { describeHeldBack } from './held-back.ts'
import { table } from './output.ts'

type Wording = Record<FolderMerge['state'], readonly [heading: string, ...advice: (string | false)[]]>

function describe({ state, files, conflicts, settled, warnings }: FolderMerge, wording: Wording): string {
  const [heading, ...advice] = wording[state]
  const rows =
    state === 'conflict'
      ? conflicts.map(({ path, message }) => ['  conflict', path, message])
      : files.map(({ path, renamedFrom, before, after, binary, added, removed }) => [
          `  ${renamedFrom ? 'moved' : before && after ? 'edited' : after ? 'added' : 'deleted'}`,
          renamedFrom ? `${renamedFrom} -> ${path}` : path,
          before?.leftOut || after?.leftOut ? 'not recorded' : binary ? 'binary' : `+${added} -${removed}`,
        ])
  return [
    heading,
    table(rows),
    settled.length > 0 && `Conflicts went to the preferred side in: ${settled.join(', ')}`,
    ...warnings.map(({ message }) => `Note: ${message}`),
    ...advice,
  ]
    .filter(Boolean)
    .join('\n')
}

const filesOf = ({ counts }: FolderMerge) => counted(counts.files, 'file')
const conflictsOf = ({ conflicts }: FolderMerge) => counted(conflicts.length, 'conflict')

/** The commands that settle the conflicts, if choosing a side can settle any of them. */
const conflictHints = ({ conflicts }: FolderMerge, ways: string[][]) =>
  conflicts.some(({ choosable }) => choosable) && `\n${table(ways)}`

const leftOver = ({ remaining }: { remaining: string[] }) =>
  remaining.length > 0 && `Left for a later apply: changes to ${counted(remaining.length, 'file')}.`

/** With the numbers that `--only` takes. */
export const describeHunks = (files: readonly ChangedFile[]) =>
  files
    .flatMap(({ path, hunks }) =>
      hunks === null
        ? `\n${path}: too many lines to show here. Try it alone, with --only.`
        : hunks.map(
            ({ newStart, lines }, at) => `\n${path}:${at + 1} (line ${newStart})\n${lines.join('\n')}`,
          ),
    )
    .join('\n')

export function describeApplication(application: Application, given: string): string {
  const { folder, takenBack, operation } = application
  // In another folder, a plain undo would take back the latest operation of that one.
  const undo = folder === process.cwd() ? 'undo' : `undo ${operation}`
  const again =
    takenBack.length > 0 &&
    `You took back earlier changes to ${takenBack.join(', ')}. Bring those too with \`anabranch apply ${given} --again\`.`
  return describe(application, {
    preview: [`Applying would change ${filesOf(application)} in ${folder}.`, leftOver(application), again],
    done: [
      `Changed ${filesOf(application)} in ${folder}.`,
      leftOver(application),
      again,
      `Take it back with \`anabranch ${undo}\`.`,
    ],
    'up-to-date': [`Nothing new to apply to ${folder}.`, again],
    conflict: [
      `${conflictsOf(application)} with ${folder}. Nothing was written.`,
      conflictHints(application, [
        ['Keep your lines:', `anabranch apply ${given} --prefer folder`],
        ["Take the branch's:", `anabranch apply ${given} --prefer branch`],
        ['Have the agent join them:', `anabranch update ${given} --reconcile`],
      ]),
    ],
  })
}

const listCommits = (commits: readonly { id: string | null; subject: string }[]) =>
  commits.map(({ id, subject }) => `  ${id?.slice(0, 7) ?? '*'} ${subject}`).join('\n')

function describeSending({ name, sent, pullRequest }: GitBranch): string | false {
  if (!sent) return false
  const { remote, url, others, done } = sent
  const request =
    pullRequest &&
    (done
      ? `${pullRequest.existed ? 'Its pull request has the new commits' : 'Opened a pull request'}: ${pullRequest.url ?? pullRequest.title}`
      : `\nPull request${pullRequest.base ? ` into ${pullRequest.base}` : ''}, unless one is open: ${pullRequest.title}\n\n${pullRequest.body}`)
  return [
    done ? `Pushed ${name} to ${remote} (${url}).` : `\nPush: ${name} to ${remote} (${url}).`,
    !done &&
      others.length > 0 &&
      `${counted(others.length, 'earlier commit')} that ${remote} lacks will go too:`,
    !done && listCommits(others.slice(-20)),
    request,
  ]
    .filter(Boolean)
    .join('\n')
}

export function describeGitBranch(
  branch: GitBranch,
  given: string,
  flags: { commits?: boolean; runHooks?: boolean } = {},
): string {
  const { name, parent, commit, push, message, existing, commits, ownCommits, hooks } = branch
  const held = describeHeldBack({ files: branch.heldBack, more: 0 })
  const base = existing ? name : 'HEAD'
  const where = parent ? `on top of ${base} (${parent.slice(0, 7)})` : 'as a first commit'
  const count = counted(commits.length, branch.signed ? 'signed commit' : 'commit')
  const listed = commits.some(({ own }) => own) && `${count}:\n${listCommits(commits)}`
  const sending = describeSending(branch)
  const offers = [
    !flags.commits &&
      ownCommits > 0 &&
      `The agent made ${counted(ownCommits, 'commit')}, which --commits would keep.`,
    !flags.runHooks && hooks.length > 0 && `Your hooks (${hooks.join(', ')}) run only with --run-hooks.`,
  ]
  return describe(branch, {
    preview: [
      `The branch ${name} would change ${filesOf(branch)} ${where}.`,
      held,
      leftOver(branch),
      ...offers,
      listed || `\n${message}`,
      sending,
    ],
    done: [
      `${existing ? `Added ${count} to ${name}, now` : `Made the branch ${name}`} at ${commit?.slice(0, 7)}, ${where}. Your files and index have not changed.`,
      listed,
      held,
      leftOver(branch),
      ...offers,
      sending || `Push it with:\n  ${push}`,
    ],
    'up-to-date': [
      `${base} already has all ${held ? 'the rest ' : ''}of this work, so no ${existing ? 'commit' : 'branch'} was made.`,
      held,
      sending,
    ],
    conflict: [
      `${conflictsOf(branch)} with ${base}. No ${existing ? 'commit' : 'branch'} was made.`,
      conflictHints(branch, [
        ...(existing
          ? [
              [
                'If others have committed there:',
                `anabranch update ${given} --from ${shellWord(parent?.slice(0, 12) ?? name)} --reconcile`,
              ],
              ['If it builds on a pull:', `merge that into ${name} first`],
            ]
          : [
              ['If it builds on your uncommitted work:', 'commit that first'],
              ['If HEAD has moved:', `anabranch update ${given} --reconcile`],
            ]),
        ["To take the branch's lines:", 'add --prefer branch'],
      ]),
    ],
  })
}

export function describeUpdate(update: Update, given: string): string {
  const { from } = update
  const source = from?.ref ?? update.folder
  const command = `anabranch update ${given}${from ? ` --from ${shellWord(from.ref)}` : ''}`
  const brings = from ? ` with ${counted(from.subjects.length, 'commit')} of ${from.ref}` : ''
  const kept = describeKept(update.kept)
  return describe(update, {
    preview: [
      `Updating would change ${filesOf(update)} in the branch${brings}, and refresh its ignored files.`,
      kept !== '' && `It would keep ${kept}.`,
    ],
    done: [
      `Updated ${filesOf(update)} of the branch${brings}, refreshed its ignored files and told its agent.`,
      kept !== '' && `It keeps ${kept}.`,
      describeSetup(update.setup) ?? false,
      update.warnings.length > 0 && 'Take it back with `anabranch undo`.',
    ],
    'up-to-date': [`The branch already has all that is in ${source}.`],
    conflict: [
      `${conflictsOf(update)} with ${source}. The branch has not changed.`,
      conflictHints(update, [
        [from ? "Take the ref's lines:" : 'Take your lines:', `${command} --prefer folder`],
        ["Keep the branch's:", `${command} --prefer branch`],
        ['Have the agent join them:', `${command} --reconcile`],
      ]),
    ],
  })
}
