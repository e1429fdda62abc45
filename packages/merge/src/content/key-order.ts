import {
  anchorOf,
  inPlay,
  mapVersions,
  narrow,
  sideValues,
  type Versions,
  valueAt,
} from '../terms/versions.ts'

/**
 * Orders the keys that a merged object keeps. Old keys follow the side that reordered them, if one did. A new
 * key stays behind the old key that it followed, and new keys from several sides interleave alphabetically,
 * which keeps a sorted list of dependencies sorted.
 */
export function mergeKeyOrder(orders: Versions<readonly string[]>, kept: ReadonlySet<string>): string[] {
  const everywhere = inPlay(orders).map((index) => new Set(valueAt(orders, index)))
  const old = new Set(
    valueAt(orders, anchorOf(orders)).filter(
      (key) => kept.has(key) && everywhere.every((keys) => keys.has(key)),
    ),
  )
  const oldOrders = mapVersions(orders, (keys) => JSON.stringify(keys.filter((key) => old.has(key))))
  const skeleton: string[] = JSON.parse(sideValues(narrow(oldOrders)).sort()[0] as string)

  const runsAfter = new Map<string | null, string[][]>()
  for (const keys of sideValues(orders)) {
    let previous: string | null = null
    let run: string[] | null = null
    for (const key of keys) {
      if (old.has(key)) [previous, run] = [key, null]
      else if (kept.has(key)) {
        if (!run) {
          run = []
          runsAfter.set(previous, [...(runsAfter.get(previous) ?? []), run])
        }
        run.push(key)
      }
    }
  }
  const newAfter = (key: string | null) => interleave(runsAfter.get(key) ?? [])
  return [...new Set([...newAfter(null), ...skeleton.flatMap((key) => [key, ...newAfter(key)])])]
}

function interleave(runs: readonly string[][]): string[] {
  const stacks = runs.map((run) => run.toReversed())
  const keys: string[] = []
  for (;;) {
    const [next] = stacks.flatMap((stack) => stack.slice(-1)).sort()
    if (next === undefined) return keys
    keys.push(next)
    for (const stack of stacks) if (stack.at(-1) === next) stack.pop()
  }
}
