import {
  AnabranchError,
  type BranchRecord,
  type Combine,
  compareBranchNumbers,
  type Hash,
} from '@anabranch/core'
import { changedFiles, isBinary, unifiedPatch } from '@anabranch/workspace'
import { admit } from '../branches/admit.ts'
import { createForks, createFresh } from '../branches/create.ts'
import { composeInstruction } from '../branches/instruction.ts'
import { environmentOf } from '../branches/state.ts'
import type { Engine } from '../engine.ts'
import { launch } from '../inspect/edited-fork.ts'
import type { LoadedStep } from '../record/history.ts'
import { resolveBranch, runOf } from '../record/resolve.ts'
import { describeSteps } from './knowledge.ts'
import { checkSameRun, labelsOf, nameOf } from './sides.ts'

const TASK =
  'Each branch below went on from this point in its own way. Write one version that keeps the best of each, and ' +
  'settle where they disagree. Your files are as they were before any of them: write those that your version needs.'

/** A file that is mostly rewritten reads better whole, and a small edit reads better as a diff. */
async function showFiles({ store: { objects } }: Engine, from: Hash, to: Hash): Promise<string> {
  const changes = await changedFiles(objects, from, to)
  if (changes.length === 0) return ''
  const wholeSize = changes.reduce((sum, { after }) => sum + (after?.size ?? 0), 0)
  const patch = Buffer.from(await unifiedPatch(objects, from, to))
  if (patch.length < wholeSize && !patch.includes('GIT binary patch')) return `Its changes:\n${patch}`
  return changes
    .map(({ path, after }) => {
      if (!after) return `It deleted ${path}.`
      const bytes = objects.read(after.hash)
      return isBinary(bytes) ? `It wrote the binary file ${path}.` : `Its ${path}:\n${Buffer.from(bytes)}`
    })
    .join('\n\n')
}

function distinctSources(engine: Engine, given: readonly string[]): [BranchRecord, ...BranchRecord[]] {
  const byId = new Map(given.map((id) => resolveBranch(engine, id)).map((branch) => [branch.id, branch]))
  const [first, ...others] = [...byId.values()].sort((a, b) => compareBranchNumbers(a.number, b.number))
  if (!first || others.length === 0) {
    throw new AnabranchError('too-few-branches', 'Combining needs at least two different branches.', {
      hint: 'Name each branch whose draft should count.',
    })
  }
  for (const other of others) checkSameRun(first, other)
  return [first, ...others]
}

/** For drafts that cannot merge by line: forks where their conversations part, and asks for one version. */
export async function combineBranches(engine: Engine, request: Combine): Promise<BranchRecord> {
  const { store } = engine
  const sources = distinctSources(engine, request.sources)
  const [first] = sources
  const run = runOf(engine, first.run)
  const paths = sources.map(({ head }) => engine.history.path(head))
  const isShared = ({ record }: LoadedStep) =>
    paths.every((path) => path[record.depth - 1]?.record.id === record.id)
  const from = paths[0]?.findLast(isShared)?.record

  const drafts: string[] = []
  for (const [index, source] of sources.entries()) {
    const own = (paths[index] ?? []).slice(from?.depth ?? 0)
    const steps = own.map(({ record }) => ({ step: record, result: store.branches.resultAt(record.id) }))
    const files = await showFiles(engine, (from ?? run.start).tree, store.steps.get(source.head).tree)
    const parts = [`Branch ${nameOf(source)}`, await describeSteps(engine, steps, false), files]
    drafts.push(`<draft>\n${parts.filter(Boolean).join('\n')}\n</draft>`)
  }
  const opening = `Combine ${labelsOf(sources)} into one version.`
  const prompt = [opening, TASK, request.instruction, ...drafts].filter(Boolean).join('\n\n')
  const whole = await composeInstruction(engine, run.id, { origin: 'person', prompt })
  // The drafts go to the model, and the graph shows only what was asked.
  const text = [opening, request.instruction].filter(Boolean).join(' ')
  const instruction = { ...whole, text, blocks: [{ type: 'text' as const, text: whole.text }] }

  const parent = from && store.branches.find(from.branch)
  const environment = request.environment ?? environmentOf(engine, first)
  const inherited = from?.settings ?? first.settings
  const settings = await admit(engine, { run, parent, settings: inherited, wish: {}, environment, count: 1 })
  const brood = { parent, origin: 'person' as const, settings, environment }
  const plan = { instruction, label: request.label ?? 'combined' }
  return launch(engine, () =>
    from
      ? (createForks(engine, from, brood, [plan])[0] as BranchRecord)
      : createFresh(engine, run, null, brood, plan),
  )
}
