// Replays the merge commits of the repositories that it is given: `npm run bench -- history FOLDER...`.
// With KEEP_FILES=FOLDER, the versions of each file that differs from what was committed are written there.
import { mkdirSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { removeTempFolders } from '@anabranch/testkit'
import { printTable } from './harness/measure.ts'
import { replayMerges } from './history/conflicts.ts'
import { judge, type Verdict } from './history/judge.ts'

interface Judged {
  verdict: Verdict
  isInReach: boolean
}

const repositories = process.argv.slice(2)
const share = (part: number, whole: number) => `${part} (${whole && Math.round((100 * part) / whole)}%)`

function row(name: string, merges: number, files: readonly Judged[]) {
  const verdicts = files.map(({ verdict }) => verdict)
  const inReach = files.filter(({ isInReach }) => isInReach)
  const mergedInReach = inReach.filter(({ verdict }) => verdict !== 'conflict' && verdict !== 'fewer hunks')
  const count = (...wanted: Verdict[]) => verdicts.filter((verdict) => wanted.includes(verdict)).length
  const equal = count('identical', 'equal')
  const merged = equal + count('added to', 'different')
  return [
    name,
    merges,
    verdicts.length,
    share(merged, verdicts.length),
    inReach.length,
    share(mergedInReach.length, inReach.length),
    share(equal, merged),
    count('identical'),
    count('added to'),
    count('different'),
  ]
}

function keep(folder: string, versions: Record<string, Uint8Array | string | null>) {
  mkdirSync(folder, { recursive: true })
  for (const [name, content] of Object.entries(versions))
    if (content) writeFileSync(join(folder, name), content)
}

async function replay(repository: string) {
  const { merges, files } = replayMerges(repository)
  const verdicts: Judged[] = []
  for (const file of files) {
    const { verdict, isInReach, result, merge } = await judge(file)
    verdicts.push({ verdict, isInReach })
    if ((verdict !== 'different' && verdict !== 'added to') || !process.env.KEEP_FILES) continue
    const { commit, path, ...versions } = file
    const folder = join(process.env.KEEP_FILES, `${commit.slice(0, 8)}-${path.replaceAll('/', '-')}`)
    keep(folder, { ...versions, result, 'places.json': JSON.stringify(merge.bySyntax, null, 2) })
  }
  return { name: basename(repository), merges, verdicts }
}

if (repositories.length === 0)
  console.log('Left out: it needs git repositories, as in `npm run bench -- history FOLDER...`.')
else {
  try {
    const results = []
    for (const repository of repositories) results.push(await replay(repository))
    printTable([
      [
        'Repository',
        'Merges',
        'Files in conflict',
        'Merged',
        'In a known language',
        'Merged of those',
        'Equal to the commit',
        'To the byte',
        'Commit adds more',
        'Different',
      ],
      ...results.map(({ name, merges, verdicts }) => row(name, merges, verdicts)),
      row(
        'All',
        results.reduce((sum, { merges }) => sum + merges, 0),
        results.flatMap(({ verdicts }) => verdicts),
      ),
    ])
  } finally {
    removeTempFolders()
  }
}
