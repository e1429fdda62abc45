import {
  type ConflictDetail,
  counted,
  describeCause,
  describeFailure,
  hasPassed,
  type Merge,
  shellWord,
} from '@anabranch/core'
import { describeSetup } from './describe.ts'
import { table } from './output.ts'

function headingOf({ state, conflicts, sources, files, step, branch, newBranch, trial }: Merge): string {
  const names = sources.map(({ number, label }) => `${number} ${label}`).join(', ')
  const changed = `${counted(files.length, 'file')} changed`
  if (state === 'up-to-date') return `Nothing to merge: the target already has ${names}.`
  if (conflicts.length > 0)
    return `${counted(conflicts.length, 'conflict')} in merging ${names}. The target has not changed.`
  if (state !== 'landed' && trial?.state === 'failed')
    return `The merge of ${names} does not pass. The target has not changed.`
  if (state === 'preview') return `${names} would merge cleanly, with ${changed}.`
  if (state === 'pending') return `The merge of ${names} is ready to land, with ${changed}.`
  if (state === 'undone') return `The merge of ${names} was undone.`
  return `Merged ${names}${newBranch ? ` as the new branch ${branch}` : ''}: ${changed}, step ${step}.`
}

function adviceFor({ id, state, conflicts, branch, trial }: Merge): string | undefined {
  if (state === 'landed')
    return `Your folder has not changed. Bring the files there with \`anabranch apply ${branch}\`.`
  if (state !== 'pending') return undefined
  if (trial?.state === 'failed')
    return table([
      ['Have a fork mend it:', `anabranch resolve ${id} --mend`],
      ['Land it anyway:', `anabranch resolve ${id} --land --no-require-check`],
    ])
  if (conflicts.length === 0) return `Land it with \`anabranch resolve ${id} --land\`.`
  return [
    '',
    table([
      ['See a conflict:', `anabranch resolve ${id} PATH`],
      ['Take a side:', `anabranch resolve ${id} PATH --take BRANCH`],
      ['Keep all lines:', `anabranch resolve ${id} PATH --take-all`],
      ['Give the file:', `anabranch resolve ${id} PATH --file FILE`],
      ['Ask an agent:', `anabranch resolve ${id} --agent`],
    ]),
  ].join('\n')
}

function describeCheck(merge: Merge): string | undefined {
  const { check, step, trial } = merge
  if (!step && (trial?.state === 'failed' || trial?.state === 'narrowing'))
    return [describeFailure(merge), trial.output.trimEnd(), describeCause(merge)].filter(Boolean).join('\n')
  if (!check) return undefined
  if (hasPassed(check)) return `The check \`${check.command}\` passed on the merged files.`
  return `The check \`${check.command}\` FAILED on the merged files. Run it with \`anabranch exec ${step} -- CMD\`, or take the merge back with \`anabranch undo\`.`
}

function describeSyntax({ bySyntax = [] }: Merge, path: string): string {
  const lines = bySyntax.filter((place) => place.path === path).map(({ line }) => line)
  return lines.length === 0
    ? ''
    : `merged by syntax at ${lines.length > 1 ? 'lines' : 'line'} ${lines.join(', ')}`
}

export function describeMerge(merge: Merge): string {
  const settledBy = new Map(merge.resolved.map(({ path, by }) => [path, `conflict settled by ${by}`]))
  const sideName = (id: string) =>
    `${merge.sources.find(({ branch }) => branch === id)?.number ?? 'the target'} (${id})`
  const rows = [
    ...merge.conflicts.map(({ path, kind, branches }) => [
      '  conflict',
      path,
      `${kind}: ${branches.map(sideName).join(' against ')}`,
    ]),
    ...merge.files.map(({ path, before, after }) => [
      `  ${before && after ? 'edited' : after ? 'added' : 'deleted'}`,
      path,
      settledBy.get(path) ?? describeSyntax(merge, path),
    ]),
    ...[...settledBy]
      .filter(([path]) => !merge.files.some((file) => file.path === path))
      .map((settled) => ['  unchanged', ...settled]),
  ]
  return [
    headingOf(merge),
    table(rows),
    ...merge.warnings.map(({ message }) => `Warning: ${message}`),
    describeSetup(merge.setup),
    merge.suggestedSetup &&
      `Packages were not installed for the changed manifest. For later merges, give --setup ${shellWord(merge.suggestedSetup)}.`,
    describeCheck(merge),
    merge.state === 'preview' && `\nThe target would be told:\n${merge.message}`,
    adviceFor(merge),
  ]
    .filter(Boolean)
    .join('\n')
}

const endLine = (text: string) => (text === '' || text.endsWith('\n') ? text : `${text}\n`)

/** The whole file with git's markers, so that it can be saved, edited and given back. Null if it has no lines to show. */
export function markedUp({ segments }: ConflictDetail): string | null {
  const parts = segments?.map((segment) => {
    if (segment.type === 'clean') return segment.text
    const [first, ...others] = segment.sides.map(({ branches, text }) => ({
      name: branches.join(' '),
      text: endLine(text),
    }))
    const rest = others.map(({ name, text }) => `=======\n${text}>>>>>>> ${name}\n`)
    return `<<<<<<< ${first?.name}\n${first?.text}||||||| base\n${endLine(segment.base)}${rest.join('')}`
  })
  return parts?.join('') ?? null
}

export const describeSides = ({ path, kind, sides }: ConflictDetail) =>
  [`${path}: ${kind}`, ...sides.map(({ branch, note }) => `  ${branch} ${note}`)].join('\n')
