import { textBlock } from '@anabranch/conversation'
import {
  AnabranchError,
  type BranchRecord,
  describeCause,
  describeFailure,
  type MendMerge,
} from '@anabranch/core'
import { resolvePending } from '@anabranch/graph'
import type { MergesDeps } from './merges.ts'
import type { Trials } from './trial.ts'

const TASK = 'Make the merged files pass the check.'
const RULES =
  'Find where the merged changes disagree, and fix that. Keep what each side was after, and weaken no test.'

/** The fork holds the whole merge, so merging it into the target brings every source along with the fix. */
export async function mendMerge(
  deps: MergesDeps,
  trials: Trials,
  given: string,
  request: MendMerge,
): Promise<BranchRecord> {
  const merge = await deps.merger.computeMerge(resolvePending(deps, given))
  const view = trials.view(merge)
  if (view.trial?.state !== 'failed' && view.trial?.state !== 'narrowing') {
    throw new AnabranchError('nothing-to-mend', 'These merged files have not been seen to fail.', {
      hint: `Check them with \`anabranch resolve ${view.id} --land --require-check\`.`,
      kind: 'conflict',
    })
  }
  const { target, head } = merge
  const { environment } = request
  const group = await deps.launcher.admitFork(head, target, { environment })
  const text = [TASK, request.instruction].filter(Boolean).join(' ')
  const prompt = [
    text,
    describeFailure(view),
    `<output>\n${view.trial.output}\n</output>`,
    describeCause(view),
    RULES,
  ]
    .filter(Boolean)
    .join('\n\n')
  const checked = await deps.launcher.composeInstruction(view.run, { origin: 'person', prompt })
  const instruction = { ...checked, text, blocks: [textBlock(prompt)] }
  const { draft, setup } = await deps.merger.makeReady(merge, 'person', environment)
  const first = setup ? [draft, setup.draft] : [draft]
  return deps.launcher.launchFork(head, group, { instruction, label: 'mend the merge', first })
}
