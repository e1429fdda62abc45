import { AnabranchError, type BranchId, formatBytes, type MergeChoices } from '@anabranch/core'
import type { MergeRecord, PinnedSource } from '@anabranch/store'
import { withOptions } from '../branches/create.ts'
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

const summaryPrompt = (firstStep: string) =>
  `Your work is being merged into another branch, which has seen none of this conversation from "${firstStep}" on. ` +
  'Write what it needs to know: what you changed and why, what you found out, what you tried that did not work, ' +
  'and what is still open. Be specific and brief. Answer in plain text, and call no tool.'

/** Each source's own model writes its summary on top of its own context, which is read from the cache. */
async function withSummaries(
  kernel: Kernel,
  merge: MergeRecord,
  { environment }: MergeChoices,
  signal?: AbortSignal,
) {
  const { branches } = kernel.store
  const history = historyOfRun(kernel, merge.run)
  const unseenSteps = await findUnseenSteps(kernel, history, branches.get(merge.target).head, merge.sources)
  return Promise.all(
    unseenSteps.map(async ({ source, steps: [first] }): Promise<PinnedSource> => {
      if (!first || source.summary !== null) return source
      const summary = await kernel.ask(
        branches.get(source.branch),
        { after: source.head, text: summaryPrompt(first.step.name) },
        environment,
        signal,
      )
      return { ...source, summary }
    }),
  )
}

/** Each kind of knowledge keeps its own edited text. Picking the present kind again drops that one's. */
function withKnowledge(
  merge: MergeRecord,
  { knowledge = merge.knowledge, ...choices }: MergeChoices,
): MergeRecord {
  if (knowledge === merge.knowledge) return { ...merge, text: choices.text ?? null }
  const { [knowledge]: earlier = null, ...otherTexts } = merge.otherTexts ?? {}
  if (merge.text !== null) Object.assign(otherTexts, { [merge.knowledge]: merge.text })
  return { ...merge, knowledge, otherTexts, text: choices.text === undefined ? earlier : choices.text }
}

/** A resolution wins over syntax, so it goes when its file is given back to syntax. */
function withReopened(merge: MergeRecord, reopen: readonly string[]): MergeRecord {
  const stays = ({ path }: { path: string }) => reopen.includes(path) || !merge.reopen?.includes(path)
  return { ...merge, reopen, resolutions: merge.resolutions.filter(stays) }
}

/** Does the slow part of some choices, and gives the change to make to the merge as it is by then. */
export async function prepareChoices(
  kernel: Kernel,
  merge: MergeRecord,
  choices: MergeChoices,
  signal?: AbortSignal,
): Promise<(merge: MergeRecord) => MergeRecord> {
  const { knowledge, text, newBranch, label, takeAll, byLine, reopen, requireCheck } = choices
  if (text) checkTextSize(text)
  const prefer: BranchId | null | undefined =
    typeof choices.prefer === 'string' ? resolveSide(kernel, merge, choices.prefer) : choices.prefer
  const summarised =
    knowledge === 'summary' && !text ? await withSummaries(kernel, merge, choices, signal) : []
  signal?.throwIfAborted()
  return (current) => {
    const sources = current.sources.map(
      (source) =>
        summarised.find(({ branch, head }) => branch === source.branch && head === source.head) ?? source,
    )
    const chosen = withOptions(current, { sources, newBranch, label, prefer, takeAll, byLine, requireCheck })
    const told = knowledge || text !== undefined ? withKnowledge(chosen, choices) : chosen
    return reopen ? withReopened(told, reopen) : told
  }
}
