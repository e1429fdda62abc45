import {
  type Block,
  type Branch,
  counted,
  formatDuration,
  formatUsd,
  joinCited,
  type Step,
  type StepContent,
  type TranscriptEntry,
} from '@anabranch/core'
import { outcomeOf } from './describe.ts'
import { joined, styled, type Text } from './output.ts'
import { bold, checkText, dim, nameText, stateText, stepName } from './styles.ts'

export interface WholeStep extends Step {
  content: StepContent
  call: TranscriptEntry['call']
  /** All that a command printed, of which the model may have seen a part. */
  output: string | null
  checkOutput: string | null
}

function callText(name: string, input: unknown): Text {
  const fields = Object.entries(input ?? {}).map(([key, value]) => {
    const text = typeof value === 'string' ? value.trimEnd() : JSON.stringify(value)
    return ['\n  ', dim(`${key}:`), text.includes('\n') ? `\n${text}`.replaceAll('\n', '\n    ') : ` ${text}`]
  })
  return [styled('cyan', name), fields]
}

function blockText(block: Block): Text {
  switch (block.type) {
    case 'text':
      return block.text.trimEnd()
    case 'thinking':
      return block.thinking.trim() && dim(`Thinking: ${block.thinking.trim()}`)
    case 'tool_use':
    case 'server_tool_use':
      return callText(block.name, block.input)
    case 'tool_result':
      return joined(block.content.map(blockText), '\n')
    case 'web_search_tool_result':
      return Array.isArray(block.content)
        ? block.content.map(({ title, url }) => `${title ?? ''} ${url ?? ''}`.trim()).join('\n')
        : `The search failed: ${block.content.error_code}`
    case 'image':
      return dim(`[${block.source.media_type}, which the explorer shows]`)
    default:
      return ''
  }
}

export function describeStep(step: WholeStep, branch: Branch | undefined): Text {
  const { detail, spend, check, call, output } = step
  const facts = [
    step.kind,
    step.id,
    new Date(step.createdAt).toLocaleString(),
    outcomeOf(step),
    detail.durationMs !== undefined && formatDuration(detail.durationMs),
    spend && `${counted(spend.usage.output, 'token')} out, ${formatUsd(spend.costUsd)}`,
  ]
  const heading = [
    [nameText(stepName(step, branch)), '  ', bold(step.alias ?? step.name)],
    dim(facts.filter(Boolean).join(' · ')),
    branch?.head === step.id ? [dim(`The head of ${branch.label}: `), stateText(branch)] : '',
  ]
  const blocks = joinCited(step.content.blocks) as Block[]
  return joined(
    [
      joined(heading, '\n'),
      call ? callText(call.name, call.input) : '',
      ...(output?.trim() ? [output.trimEnd()] : blocks.map(blockText)),
      ...(detail.notices ?? []).map(({ message }) => styled('yellow', message)),
      check
        ? joined([[checkText(check), `: ${check.command}`], step.checkOutput?.trimEnd() ?? ''], '\n')
        : '',
    ],
    '\n\n',
  )
}
