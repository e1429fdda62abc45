import type { Frozen } from './frozen.ts'
import type { Block } from './schemas/blocks.ts'
import type { StepContent } from './schemas/step.ts'

/** What Anabranch told the agent at a step, in words. Empty where it told nothing. */
export const briefingText = ({ briefing = {} }: Frozen<Pick<StepContent, 'briefing'>>) =>
  Object.values(briefing).join('\n')

/** The block that a driver sends ahead of a step's own, if the step has a briefing. */
export function briefingBlocks(content: Frozen<StepContent>): Extract<Block, { type: 'text' }>[] {
  const text = briefingText(content)
  return text ? [{ type: 'text', text: `<environment>\n${text}\n</environment>` }] : []
}
