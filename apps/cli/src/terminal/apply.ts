import { type Application, counted, type FolderMerge, type GitBranch, type Update } from '@anabranch/core'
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

/** Ways to settle the conflicts, if any of them is of a kind that a choice settles. */
const waysOut = ({ conflicts }: FolderMerge, ways: string[][]) =>
  conflicts.some(({ choosable }) => choosable) && `\n${table(ways)}`

export function describeApplication(application: Application, given: string): string {
  const { folder, takenBack, operation } = application
  // In another folder, a plain undo would take back the latest operation of that one.
  const undo = folder === process.cwd() ? 'undo' : `undo ${operation}`
  const again =
    takenBack.length > 0 &&
    `You took back earlier changes to ${takenBack.join(', ')}. Bring those too with \`anabranch apply ${given} --again\`.`
  return describe(application, {
    preview: [`Applying would change ${filesOf(application)} in ${folder}.`, again],
    done: [
      `Changed ${filesOf(application)} in ${folder}.`,
      again,
      `Take it back with \`anabranch ${undo}\`.`,
    ],
    'up-to-date': [`Nothing new to apply to ${folder}.`, again],
    conflict: [
      `${conflictsOf(application)} with ${folder}. Nothing was written.`,
      waysOut(application, [
        ['Keep your lines:', `anabranch apply ${given} --prefer folder`],
        ["Take the branch's:", `anabranch apply ${given} --prefer branch`],
        ['Have the agent join them:', `anabranch update ${given} --reconcile`],
      ]),
    ],
  })
}

export function describeGitBranch(branch: GitBranch, given: string): string {
  const { name, parent, commit, push, message } = branch
  const held = describeHeldBack({ files: branch.heldBack, more: 0 })
  const where = parent ? `on top of HEAD (${parent.slice(0, 7)})` : 'as a first commit'
  return describe(branch, {
    preview: [`The branch ${name} would change ${filesOf(branch)} ${where}.`, held, `\n${message}`],
    done: [
      `Made the branch ${name} at ${commit?.slice(0, 7)}, ${where}. Your files and index have not changed.`,
      held,
      `Push it with:\n  ${push}`,
    ],
    'up-to-date': [
      `HEAD already has all ${held ? 'the rest ' : ''}of this work, so no branch was made.`,
      held,
    ],
    conflict: [
      `${conflictsOf(branch)} with HEAD. No branch was made.`,
      waysOut(branch, [
        ['If it builds on your uncommitted work:', 'commit that first'],
        ['If HEAD has moved:', `anabranch update ${given} --reconcile`],
        ["To take the branch's lines:", 'add --prefer branch'],
      ]),
    ],
  })
}

export function describeUpdate(update: Update, given: string): string {
  return describe(update, {
    preview: [`Updating would change ${filesOf(update)} in the branch, and refresh its ignored files.`],
    done: [
      `Updated ${filesOf(update)} of the branch, refreshed its ignored files and told its agent.`,
      describeSetup(update.setup) ?? false,
    ],
    'up-to-date': [`The branch already has all that is in ${update.folder}.`],
    conflict: [
      `${conflictsOf(update)} with ${update.folder}. The branch has not changed.`,
      waysOut(update, [
        ['Take your lines:', `anabranch update ${given} --prefer folder`],
        ["Keep the branch's:", `anabranch update ${given} --prefer branch`],
        ['Have the agent join them:', `anabranch update ${given} --reconcile`],
      ]),
    ],
  })
}
