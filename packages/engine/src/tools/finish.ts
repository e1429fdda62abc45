import { claimSchema, inspectClaim, mayCorrect } from '../loop/claim.ts'
import { defineTool } from './tool.ts'

export const finishTool = defineTool({
  name: 'finish',
  description:
    'End your work with a verdict. Call it last, and alone. It is needed when you failed, are blocked on a question, ' +
    'or were asked for structured output or artifacts; otherwise a final answer in plain text counts as done.',
  input: claimSchema,
  title: ({ verdict, summary }) => summary.trim() || `Finish: ${verdict}`,
  async run({ engine, branch, files }, claim) {
    const { problem } = await inspectClaim(engine, branch, files, claim)
    if (!problem)
      return { content: `Finished: ${claim.verdict}.`, detail: { final: true, badge: claim.verdict } }
    if (mayCorrect(engine.history.at(branch.head))) throw problem
    return { content: `${problem.message} No tries are left.`, failed: true, detail: { final: true } }
  },
})
