import {
  agentTitle,
  type Branch,
  type Frozen,
  formatSpend,
  isEditedResult,
  type Run,
  type ToolUseBlock,
  textOf,
} from '@anabranch/core'
import { type ExportedStep, inputText, SPEAKERS, stateOf, withoutControls, withoutTags } from './exported.ts'
import { contained, fenced, quoted } from './safe-markdown.ts'

const literal = (text: string) =>
  withoutControls(text)
    .replace(/\s+/g, ' ')
    .replace(/[\\`*_[\]>#|~&]/g, '\\$&')
    // An address just before it would take in a backslash.
    .replaceAll('<', '&lt;')

const callText = (call: Frozen<ToolUseBlock>) => fenced(inputText(call))

function stepParts(step: ExportedStep): string[] {
  const diffs = step.files.map((file) => {
    const title = `${literal(file.path)}: ${file.status}, +${file.added} −${file.removed}`
    return file.lines.length > 0 ? `${title}\n\n${fenced(file.lines.join('\n'), 'diff')}` : title
  })
  const images = step.blocks
    .flatMap((block) => (block.type === 'tool_result' ? block.content : block))
    .flatMap((block) => (block.type === 'image' ? ['*(an image)*'] : []))
  const text = textOf(step.blocks)
  if (step.kind === 'tool') {
    const { notRun, failed } = step.detail
    const outcome = isEditedResult(step) ? ' (edited)' : notRun ? ' (not run)' : failed ? ' (failed)' : ''
    const input = step.call ? [callText(step.call)] : []
    return [`### ${literal(step.alias ?? step.name)}${outcome}`, ...input, fenced(text), ...images, ...diffs]
  }
  const open = step.unanswered.flatMap((call) => [`### ${literal(call.name)} (no result)`, callText(call)])
  if (step.kind === 'reply' && text === '') return open
  const body = step.kind === 'reply' ? contained(text) : quoted(contained(withoutTags(text)))
  return [`## ${SPEAKERS[step.kind]}`, body, ...images, ...open, ...diffs]
}

export const markdownSteps = (steps: readonly ExportedStep[]) =>
  steps
    .flatMap(stepParts)
    .map((part) => `\n${part}\n`)
    .join('')

/** What stands before a branch's steps. */
export function markdownHeading(run: Run, branch: Branch): string {
  const facts = [`Branch ${branch.number}, ${literal(branch.label)}`, stateOf(branch)]
  if (branch.origin === 'import') facts.push("imported from another agent's log")
  else if (run.scripted) facts.push('scripted demo')
  else facts.push(literal(branch.model.model || agentTitle(branch.agent)), formatSpend(branch))
  return `# ${literal(run.title)}\n\n${facts.join(' · ')}\n`
}
