import type { StepId } from '@anabranch/core'
import { changedFiles } from '@anabranch/trees'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { type Edits, file, filesOf, newRun, objects } from './history.fixture.ts'
import type { StepMerge } from './merge.ts'

// Every line that a generated step writes is unique, so the lines that a merge should hold follow from
// ancestry alone: those that an ancestor wrote and none removed. That is an oracle with no diff in it.

const PATHS = ['a', 'b', 'c', 'd', 'd/e', 'd/f', 'g/h']

const action = fc.record({
  kind: fc.constantFrom(
    ...([
      'insert',
      'insert',
      'replace',
      'replace',
      'cut',
      'merge',
      'merge',
      'merge',
      'add',
      'move',
      'remove',
      'chmod',
    ] as const),
  ),
  branch: fc.nat(3),
  other: fc.nat(1000),
  line: fc.nat(1000),
})
const script = fc.array(action, { minLength: 4, maxLength: 24, size: 'max' })
type Action = typeof action extends fc.Arbitrary<infer T> ? T : never

const linesOf = (files: Record<string, string>) =>
  Object.values(files).flatMap((text) => text.match(/.*\n/g) ?? [])

function editsFor(
  { kind, other, line }: Action,
  files: Record<string, string>,
  fresh: (count: number) => string,
  vacated: ReadonlySet<string>,
): Edits {
  const paths = Object.keys(files)
  const path = paths[other % paths.length]
  const free = PATHS.filter(
    (name) => !paths.some((used) => `${used}/`.startsWith(`${name}/`) || name.startsWith(`${used}/`)),
  )
  const vacant = free[line % free.length]
  if (kind === 'add' || path === undefined) return vacant ? { [vacant]: fresh(12) } : {}
  const text = files[path] as string
  // A move onto a name that was just freed looks like an edit of that file, to git as well.
  if (kind === 'move') return vacant && !vacated.has(vacant) ? { [path]: null, [vacant]: text } : {}
  if (kind === 'remove') return { [path]: null }
  if (kind === 'chmod') return { [path]: file(text, 'executable') }
  const all = linesOf({ text })
  all.splice(line % (all.length + 1), kind === 'insert' ? 0 : 1, fresh(kind === 'cut' ? 0 : 1))
  return { [path]: all.join('') }
}

/** Plays the script on four branches. A merge takes any earlier step, which makes criss-crosses common. */
async function play(actions: readonly Action[]) {
  let written = 0
  const fresh = (count: number) => Array.from({ length: count }, () => `line ${written++}\n`).join('')
  const run = newRun({ a: fresh(30), b: fresh(30), 'd/e': fresh(30) }, (count) => (count * 7) % 5)
  const heads = [run.root, run.root, run.root, run.root]
  const steps = [run.root]
  const vacated = new Set<string>()
  for (const next of actions) {
    const head = heads[next.branch] as StepId
    const source = steps.at(-1 - (next.other % Math.min(steps.length, 5))) as StepId
    if (next.kind !== 'merge') {
      const edits = editsFor(next, filesOf(run.treeOf(head)), fresh, vacated)
      for (const [path, edit] of Object.entries(edits)) if (edit === null) vacated.add(path)
      steps.push(run.step(head, edits))
    } else if (source !== head && (await run.merge(head, [source])).tree)
      steps.push(await run.land(head, [source]))
    else continue
    heads[next.branch] = steps.at(-1) as StepId
  }
  return { ...run, heads: heads.map((head) => run.step(head)) as [StepId, ...StepId[]] }
}

function survivingLines({ history, treeOf, heads }: Awaited<ReturnType<typeof play>>): string[] {
  const ancestors = new Set<StepId>(heads)
  const written = new Set<string>()
  const removed = new Set<string>()
  for (const id of ancestors) {
    const { parent, merged } = history.step(id)
    for (const earlier of parent ? [parent, ...merged] : []) ancestors.add(earlier)
    if (merged.length > 0) continue
    const now = new Set(linesOf(filesOf(treeOf(id))))
    for (const line of now) written.add(line)
    for (const line of linesOf(filesOf(treeOf(parent)))) if (!now.has(line)) removed.add(line)
  }
  return [...written].filter((line) => !removed.has(line)).sort()
}

const check = (seed: number, holds: (run: Awaited<ReturnType<typeof play>>) => Promise<void>) =>
  fc.assert(
    fc.asyncProperty(script, async (actions) => holds(await play(actions))),
    { seed, numRuns: Number(process.env.MERGE_RUNS ?? 200) },
  )

test('the order of the sides changes neither the tree nor the conflicts', async () => {
  const essence = ({ tree, conflicts }: StepMerge) => ({
    tree,
    conflicts: conflicts.map(({ fingerprint }) => fingerprint),
  })
  await check(1, async ({ heads, merge }) => {
    const [target, ...sources] = heads
    const expected = essence(await merge(target, sources))
    expect(essence(await merge(target, sources.toReversed()))).toEqual(expected)
    expect(
      essence(
        await merge(
          sources[1] as StepId,
          heads.filter((head) => head !== sources[1]),
        ),
      ),
    ).toEqual(expected)
  })
})

test('merging again, in either direction, changes nothing', async () => {
  await check(2, async ({ heads: [target, ...sources], merge, land, treeOf }) => {
    const resolutions: Record<string, { kind: 'take'; side: StepId }> = {}
    for (let open = (await merge(target, sources)).conflicts; open.length > 0; ) {
      for (const { fingerprint } of open) {
        expect(resolutions).not.toHaveProperty(fingerprint)
        resolutions[fingerprint] = { kind: 'take', side: sources[0] as StepId }
      }
      open = (await merge(target, sources, { resolutions })).conflicts
    }
    const landed = await land(target, sources, { resolutions })
    expect(await merge(landed, sources)).toMatchObject({ tree: treeOf(landed), mergedHeads: [] })
    expect((await merge(sources[0] as StepId, [landed])).tree).toBe(treeOf(landed))
  })
})

test('without a conflict, every line that was written is there, and none that was removed', async () => {
  let clean = 0
  await check(3, async (run) => {
    const [target, ...sources] = run.heads
    const { tree, changes } = await run.merge(target, sources)
    if (tree === null) return
    expect(changes).toEqual(await changedFiles(objects, run.treeOf(target), tree))
    clean++
    expect([...new Set(linesOf(filesOf(tree)))].sort()).toEqual(survivingLines(run))
  })
  expect(clean).toBeGreaterThan(40)
})
