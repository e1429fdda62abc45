import {
  type Branch,
  type ChangeCounts,
  type ChangedFile,
  type CheckOutcome,
  counted,
  formatDuration,
  headline,
  type TouchedTest,
  weakens,
} from '@anabranch/core'
import { changesOf, costOf } from './describe.ts'
import { aligned, joined, type Span, screenWidth, styled, type Text, unstyled } from './output.ts'
import { bold, checkText, clipped, dim, nameText, stateText } from './styles.ts'

/** A branch, with what it did since the last step that all the compared ones share. */
export interface Compared extends Omit<Branch, 'changes'> {
  rank: number | null
  /** The latest check of the files that it has now. */
  check: CheckOutcome | null
  steps: number
  changes: ChangeCounts
  files: Omit<ChangedFile, 'hunks'>[]
  touchedTests: TouchedTest[]
}

const WIDEST_HEADING = 34
const WIDEST_CELL = 36
const NARROWEST_CELL = 20
const MOST_FILES = 30

/** A renamed file stays on the row of its old name, where another branch may have edited it. */
const rowPath = ({ renamedFrom, path }: Compared['files'][number]) => renamedFrom ?? path

function fileCell(sides: readonly Compared[], side: Compared, path: string): Span {
  const fileOf = ({ files }: Compared) => files.find((each) => rowPath(each) === path)
  const file = fileOf(side)
  if (!file) return dim('·')
  if (!file.after) return styled('red', 'deleted')
  const first = sides.find(
    (other) => fileOf(other)?.after?.hash === file.after?.hash && fileOf(other)?.path === file.path,
  )
  if (first && first !== side) return dim(`same as ${first.number}`)
  const how = file.renamedFrom ? ` as ${file.path}` : file.before ? '' : ' new'
  return (file.binary ? 'binary' : `+${file.added} −${file.removed}`) + how
}

function testsCell({ touchedTests }: Compared): Span {
  const weakened = touchedTests.filter(weakens).length
  if (weakened > 0) return styled('yellow', `${weakened} changed or removed`)
  return dim(touchedTests.length > 0 ? 'only added to' : 'untouched')
}

/** The end of a path says more than its start. */
const shortPath = (path: string) =>
  path.length > WIDEST_HEADING ? `…${path.slice(1 - WIDEST_HEADING)}` : path

/** A column for each branch. Those that do not fit the screen go on in another table. */
export function describeComparison(sides: readonly Compared[], since: string): Text {
  const paths = [...new Set(sides.flatMap(({ files }) => files.map(rowPath)))].sort()
  const rows: [heading: string, cell: (side: Compared) => Span, isShown?: boolean][] = [
    ['', ({ number }) => nameText(number)],
    ['', ({ label }) => bold(label)],
    ['Verdict', stateText],
    [
      'Check',
      ({ check }) => checkText(check ?? undefined, '') || dim('not run'),
      sides.some(({ check }) => check),
    ],
    ['Rank', ({ rank }) => (rank === 1 ? bold('1') : `${rank ?? ''}`), sides.some(({ rank }) => rank)],
    ['Existing tests', testsCell, sides.some(({ touchedTests }) => touchedTests.length > 0)],
    ['Cost and time', (side) => `${costOf(side)} · ${formatDuration(side.activeMs)}`],
    ['Steps', ({ steps }) => String(steps)],
    ['Changes', ({ changes }) => changesOf(changes) || dim('none')],
  ]
  for (const path of paths.slice(0, MOST_FILES))
    rows.push([`  ${shortPath(path)}`, (side) => fileCell(sides, side, path)])
  const shown = rows.filter(([, , isShown = true]) => isShown)

  const room = screenWidth() - Math.max(...shown.map(([heading]) => heading.length))
  const perTable = Math.min(sides.length, Math.max(1, Math.floor(room / (NARROWEST_CELL + 2))))
  const width = Math.max(NARROWEST_CELL, Math.min(WIDEST_CELL, Math.floor(room / perTable) - 2))
  const fitted = (cell: Span): Span => {
    const text = headline(unstyled(cell), width)
    return typeof cell === 'string' ? text : { ...cell, text }
  }
  const tables: Text[] = []
  for (let from = 0; from < sides.length; from += perTable) {
    const part = sides.slice(from, from + perTable)
    tables.push(
      joined(aligned(shown.map(([heading, cell]) => [dim(heading), ...part.map(cell).map(fitted)])), '\n'),
    )
  }

  const more = paths.length - MOST_FILES
  const answers = aligned(
    sides.map(({ number, result }) => [nameText(number), headline(result?.summary ?? 'No answer yet', 300)]),
  )
  return joined(
    [
      dim(`Since ${since}`),
      ...tables,
      more > 0 ? dim(`And ${counted(more, 'more file')}, which --json lists.`) : '',
      joined(
        answers.map((line) => clipped(line, screenWidth())),
        '\n',
      ),
    ],
    '\n\n',
  )
}
