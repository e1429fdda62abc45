import { textBlock } from '@anabranch/conversation'
import type { BranchRecord, Combine, Hash } from '@anabranch/core'
import { describeSteps, labelsOf, nameOf, type Records } from '@anabranch/graph'
import { changedFiles, isBinary, isLarge, readablePatch } from '@anabranch/trees'
import { forkAtForkPoint, forkPointOf } from './fork-point.ts'
import type { ReconcileDeps } from './reconcile.ts'

const TASK =
  'Each branch below went on from this point in its own way. Write one version that keeps the best of each, and ' +
  'settle where they disagree. Your files are as they were before any of them: write those that your version needs.'

/** A file that is mostly rewritten reads better whole, and a small edit reads better as a diff. */
async function showFiles({ store: { objects } }: Records, from: Hash, to: Hash): Promise<string> {
  const changes = await changedFiles(objects, from, to)
  if (changes.length === 0) return ''
  const wholeSize = changes.reduce((sum, { after }) => sum + (after?.size ?? 0), 0)
  const patch = Buffer.from(await readablePatch(objects, from, to))
  if (patch.length < wholeSize && !patch.includes('GIT binary patch')) return `Its changes:\n${patch}`
  return changes
    .map(({ path, after }) => {
      if (!after) return `It deleted ${path}.`
      if (after.leftOut || isLarge(after)) return `It wrote ${path}, which cannot be shown.`
      const bytes = objects.read(after.hash)
      return isBinary(bytes) ? `It wrote the binary file ${path}.` : `Its ${path}:\n${Buffer.from(bytes)}`
    })
    .join('\n\n')
}

/** For drafts that cannot merge by line: forks where their conversations part, and asks for one version. */
export async function combineBranches(deps: ReconcileDeps, request: Combine): Promise<BranchRecord> {
  const forkPoint = forkPointOf(deps, request.sources)
  const drafts: string[] = []
  for (const { branch, steps } of forkPoint.sides) {
    const files = await showFiles(deps, forkPoint.tree, deps.store.steps.get(branch.head).tree)
    const parts = [`Branch ${nameOf(branch)}`, await describeSteps(deps, steps, false), files]
    drafts.push(`<draft>\n${parts.filter(Boolean).join('\n')}\n</draft>`)
  }
  const opening = `Combine ${labelsOf(forkPoint.sides.map(({ branch }) => branch))} into one version.`
  const prompt = [opening, TASK, request.instruction, ...drafts].filter(Boolean).join('\n\n')
  const checked = await deps.launcher.composeInstruction(forkPoint.run.id, { origin: 'person', prompt })
  // The drafts go to the model, and the graph shows only what was asked.
  const text = [opening, request.instruction].filter(Boolean).join(' ')
  const instruction = { ...checked, text, blocks: [textBlock(prompt)] }
  return forkAtForkPoint(deps, forkPoint, request, { instruction, label: request.label ?? 'combined' })
}
