import { AnabranchError, type BranchId, formatBytes, type MergeChoices } from '@anabranch/core'
import type { MergeRecord, PinnedSource } from '@anabranch/store'
import type { Kernel } from '../kernel/kernel.ts'
import { LIMITS } from '../record/limits.ts'
import { resolveSide } from './sides.ts'
import { findUnseenSteps, historyOfRun } from './unseen-steps.ts'

export function checkTextSize(text: string) {
  if (Buffer.byteLength(text) <= LIMITS.promptBytes) return
  throw new AnabranchError(
    'merge-text-too-large',
    `What the target would be told is larger than ${formatBytes(LIMITS.promptBytes)}.`,
    { hint: 'Tell it the results or a summary, or shorten the text.', kind: 'too-large' },
  )
}

const askForSummary = (firstStep: string) =>
  `Your work is being merged into another branch, which has seen none of this conversation from "${firstStep}" on. ` +
  'Write what it needs to know: what you changed and why, what you found out, what you tried that did not work, ' +
  'and what is still open. Be specific and brief. Answer in plain text, and call no tool.'

/** Each source's own model writes its summary on top of its own context, which is read from the cache. */
async function withSummaries(kernel: Kernel, merge: MergeRecord, { environment }: MergeChoices) {
  const { branches } = kernel.store
  const history = historyOfRun(kernel, merge.run)
  const unseenSteps = await findUnseenSteps(kernel, history, branches.get(merge.target).head, merge.sources)
  return Promise.all(
    unseenSteps.map(async ({ source, steps: [first] }): Promise<PinnedSource> => {
      if (!first || source.summary !== null) return source
      const summary = await kernel.ask(
        branches.get(source.branch),
        { after: source.head, text: askForSummary(first.step.name) },
        environment,
      )
      return { ...source, summary }
    }),
  )
}

/** What the choices change in a merge. Picking a kind of knowledge drops an edited text. */
export async function chosenFields(
  kernel: Kernel,
  merge: MergeRecord,
  choices: MergeChoices,
): Promise<Partial<MergeRecord>> {
  const { knowledge, newBranch, label } = choices
  const text = choices.text === undefined && knowledge ? null : choices.text
  if (text) checkTextSize(text)
  const prefer: BranchId | null | undefined =
    typeof choices.prefer === 'string' ? resolveSide(kernel, merge, choices.prefer) : choices.prefer
  const sources = knowledge === 'summary' && !text ? await withSummaries(kernel, merge, choices) : undefined
  return { knowledge, newBranch, label, text, prefer, sources }
}
