import { claimSchema, FINISH } from '@anabranch/conversation'
import { defineTool, type ToolCall } from './tool.ts'

export const finishTool = defineTool({
  name: FINISH,
  description:
    'End your work with a verdict. Call it last, and alone. It is needed when you failed, are blocked on a question, ' +
    'or were asked for structured output or artifacts; otherwise a final answer in plain text counts as done.',
  input: claimSchema,
  title: ({ verdict, summary }) => summary.trim() || `Finish: ${verdict}`,
  async run({ branch }: ToolCall<'verifyClaim'>, claim) {
    const refusal = await branch.verifyClaim(claim)
    if (!refusal)
      return { content: `Finished: ${claim.verdict}.`, detail: { final: true, badge: claim.verdict } }
    if (refusal.mayRetry) throw refusal.problem
    return { content: `${refusal.problem.message} No tries are left.`, failed: true, detail: { final: true } }
  },
})
