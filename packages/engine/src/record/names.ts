import { type LoadedStep, lineage } from './history.ts'

/** Each name in a history, with the last number that was put after it. */
type Names = Map<string, number>

// A step takes over its parent's table, so a straight run never walks its history.
const namesAt = new WeakMap<LoadedStep, Names>()

/** A name that the history of `parent` does not hold yet. Call `keep` with the step once it is recorded. */
export function claimName(parent: LoadedStep | null, wanted: string) {
  const names: Names = parent
    ? (namesAt.get(parent) ?? new Map(Array.from(lineage(parent), (step) => [step.record.name, 1])))
    : new Map()
  if (parent) namesAt.delete(parent)
  let name = wanted
  let number = names.get(wanted) ?? 1
  while (names.has(name)) name = `${wanted} (${++number})`
  names.set(name, 1).set(wanted, number)
  return { name, keep: (step: LoadedStep) => void namesAt.set(step, names) }
}
