import {
  AnabranchError,
  type Damage,
  type Hash,
  type PreparedObject,
  type StepRecord,
  type Verification,
} from '@anabranch/core'
import type { Store } from '@anabranch/store'
import { chunksOf, openChunks } from '@anabranch/store/codec'
import { EMPTY_TREE, readListing } from '@anabranch/trees'
import { imagesInContent } from './references.ts'

/** Checks every object, step and head, and says which steps each fault affects. */
export function findDamage(store: Store): Omit<Verification, 'repaired'> {
  const found = new Map<string, Damage>()
  function report(key: string, code: Damage['code'], message: string, object: Hash | null = null): Damage {
    const damage = found.get(key) ?? { code, message, object, steps: [] }
    found.set(key, damage)
    return damage
  }

  for (const fault of store.upkeep.faults()) report(fault, 'damaged-database', `SQLite reports: ${fault}`)
  if (found.size > 0) return { ok: false, objects: 0, steps: 0, damage: [...found.values()] }

  const sound = new Set<Hash>([EMPTY_TREE])
  function verify(object: PreparedObject) {
    try {
      for (const _ of openChunks(object, store.objects.readPrepared));
      sound.add(object.hash)
    } catch {
      report(object.hash, 'damaged-object', `Object ${object.hash} does not match its checksum.`, object.hash)
    }
  }

  const chunked = new Map<Hash, PreparedObject>()
  let objects = 0
  for (const object of store.upkeep.objects()) {
    objects++
    if (object.encoding === 'chunks') chunked.set(object.hash, object)
    else verify(object)
  }
  for (const object of chunked.values()) verify(object)

  function inObject(hash: Hash): Damage[] {
    if (sound.has(hash)) return []
    const list = chunked.get(hash)
    const own = report(hash, 'missing-object', `Object ${hash} is missing from the store.`, hash)
    const damagedChunks = (list ? chunksOf(list) : []).flatMap((chunk) => found.get(chunk) ?? [])
    return [own, ...damagedChunks]
  }

  const trees = new Map<Hash, Damage[]>()
  function inTree(tree: Hash): Damage[] {
    const known = trees.get(tree)
    if (known) return known
    const entries = sound.has(tree) ? [...readListing(store.objects, tree).values()] : []
    const below = entries.flatMap(({ type, hash }) => (type === 'directory' ? inTree(hash) : inObject(hash)))
    const damage = [...new Set([...inObject(tree), ...below])]
    trees.set(tree, damage)
    return damage
  }

  function inRow({ id }: Pick<StepRecord, 'id'>): Damage[] {
    try {
      store.steps.get(id)
      return []
    } catch (error) {
      if (!(error instanceof AnabranchError)) throw error
      return [
        report(error.message, error.code === 'missing-step' ? 'missing-step' : 'damaged-step', error.message),
      ]
    }
  }

  function inStep(step: StepRecord): Damage[] {
    const images = sound.has(step.content) ? imagesInContent(store.objects, step.content) : []
    const own = [
      step.content,
      step.settings,
      ...images,
      ...[step.detail.output, step.detail.log].flatMap((hash) => hash ?? []),
    ]
    return [...inRow(step), ...own.flatMap(inObject), ...inTree(step.tree)]
  }

  let steps = 0
  for (const run of store.runs.list()) {
    inTree(run.start.tree)
    for (const branch of store.branches.ofRun(run.id)) {
      inRow({ id: branch.head })
      inObject(branch.settings)
    }
    const checks = store.checks.byStep(run.id)
    for (const step of store.steps.ofRun(run.id)) {
      steps++
      const outputs = (checks.get(step.id) ?? []).flatMap(({ output }) => [...inObject(output)])
      const faults = new Set([...inStep(step), ...outputs])
      for (const fault of faults) fault.steps.push({ id: step.id, run: run.id, name: step.name })
    }
  }
  return { ok: found.size === 0, objects, steps, damage: [...found.values()] }
}
