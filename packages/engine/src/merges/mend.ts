import { textBlock } from '@anabranch/conversation'
import {
  AnabranchError,
  type BranchRecord,
  describeCause,
  describeFailure,
  type MendMerge,
} from '@anabranch/core'
import {
  admitFork,
  appendStep,
  composeInstruction,
  computeMerge,
  createFork,
  type Kernel,
  launch,
  makeReady,
  resolvePending,
} from '@anabranch/graph'
import type { Trials } from './trial.ts'

const TASK = 'Make the merged files pass the check.'
const RULES =
  'Find where the merged changes disagree, and fix that. Keep what each side was after, and weaken no test.'

/** The fork holds the whole merge, so merging it into the target brings every source along with the fix. */
export async function mendMerge(
  kernel: Kernel,
  trials: Trials,
  given: string,
  request: MendMerge,
): Promise<BranchRecord> {
  const merge = await computeMerge(kernel, resolvePending(kernel, given))
  const view = trials.view(merge)
  if (view.trial?.state !== 'failed' && view.trial?.state !== 'narrowing') {
    throw new AnabranchError('nothing-to-mend', 'These merged files have not been seen to fail.', {
      hint: `Check them with \`anabranch resolve ${view.id} --land --require-check\`.`,
      kind: 'conflict',
    })
  }
  const { target, head } = merge
  const { environment } = request
  const group = await admitFork(kernel, head, target, { environment })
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
  const checked = await composeInstruction(kernel, view.run, { origin: 'person', prompt })
  const instruction = { ...checked, text, blocks: [textBlock(prompt)] }
  const { draft, setup } = await makeReady(kernel, merge, 'person', environment)
  return launch(kernel, () => {
    const { id } = createFork(kernel, head, group, { instruction, label: 'mend the merge' }, draft)
    if (setup) appendStep(kernel, id, setup.draft)
    return kernel.store.branches.get(id)
  })
}
