import { pace } from '@anabranch/concurrency'
import { folded, type StepRecord } from '@anabranch/core'
import type { Records } from '@anabranch/graph'
import { walkFiles } from '@anabranch/trees'

const MOST = 8

function* namesAt({ store, history }: Records, step: StepRecord, sign: string): Generator<string> {
  if (sign === '@') for (const [path] of walkFiles(store.objects, step.tree)) yield path
  if (sign === '/') for (const { name } of history.settings(step.settings).setup ?? []) if (name) yield name
}

/** Lower is better: the start of the file's name, then any part of that name, then any part of the path. */
function rankOf(path: string, part: string): number {
  const name = path.slice(path.lastIndexOf('/') + 1)
  return [name.startsWith(part), name.includes(part), path.includes(part)].indexOf(true)
}

/** The best few ways to finish a word that starts with `@` or `/`, each with its sign. */
export async function completeAt(records: Records, step: StepRecord, word: string): Promise<string[]> {
  const [sign, part] = [word.slice(0, 1), folded(word.slice(1))]
  const found = new Map<string, number>()
  for (const name of namesAt(records, step, sign)) {
    await pace()
    const rank = rankOf(folded(name), part)
    if (rank >= 0) found.set(name, rank)
  }
  return [...found]
    .sort(([a, rankA], [b, rankB]) => rankA - rankB || a.length - b.length)
    .slice(0, MOST)
    .map(([name]) => sign + name)
}
