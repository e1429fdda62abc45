import {
  type Branch,
  type Frozen,
  formatUsd,
  isEditedResult,
  type Run,
  type ToolUseBlock,
  textOf,
} from '@anabranch/core'
import { parse, postprocess, preprocess } from 'micromark'
import { gfm } from 'micromark-extension-gfm'
import {
  type ExportedStep,
  inputText,
  MAX_MARKDOWN_CHARACTERS,
  SPEAKERS,
  stateOf,
  withoutControls,
  withoutTags,
} from './exported.ts'

const literal = (text: string) =>
  withoutControls(text)
    .replace(/\s+/g, ' ')
    .replace(/[\\`*_[\]<>#|~&]/g, '\\$&')

function fenced(text: string, language = 'text'): string {
  let longest = 2
  for (const [run] of text.matchAll(/`{3,}/g)) longest = Math.max(longest, run.length)
  const fence = '`'.repeat(longest + 1)
  return `${fence}${language}\n${withoutControls(text).replace(/\n$/, '')}\n${fence}`
}

const CODE_TOKENS = new Set(['codeText', 'codeFenced', 'codeIndented'])
const AS_TEXT = { disable: { null: ['htmlFlow', 'htmlText', 'autolink'] } }

const escapeEmbeds = (text: string) =>
  text.replace(/\\.|<|!(?=\[)/gs, (found) => (found.length === 1 ? `\\${found}` : found))

/** Keeps a message's own Markdown, but lets it hold no HTML, load no image and leave no code block open. */
function contained(given: string): string {
  const text = withoutControls(given).replace(/^\ufeff/, '')
  if (!/<|!\[|```|~~~/.test(text)) return text
  if (text.length > MAX_MARKDOWN_CHARACTERS) return fenced(text)
  const chunks = preprocess()(text, undefined, true)
  const events = postprocess(
    parse({ extensions: [gfm(), AS_TEXT] })
      .document()
      .write(chunks),
  )
  let safe = ''
  let done = 0
  let openFence = ''
  for (const [edge, token] of events) {
    if (edge !== 'enter') continue
    if (token.type === 'codeFenced') openFence = ''
    if (token.type === 'codeFencedFenceSequence') {
      openFence = openFence ? '' : text.slice(token.start.offset, token.end.offset)
    }
    if (!CODE_TOKENS.has(token.type)) continue
    safe +=
      escapeEmbeds(text.slice(done, token.start.offset)) + text.slice(token.start.offset, token.end.offset)
    done = token.end.offset
  }
  const whole = safe + escapeEmbeds(text.slice(done))
  // A quotation closes whatever is open inside it.
  return openFence ? quoted(whole) : whole
}

const quoted = (text: string) => `> ${text.replaceAll('\n', '\n> ')}`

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
  else facts.push(literal(branch.model.model), formatUsd(branch.costUsd))
  return `# ${literal(run.title)}\n\n${facts.join(' · ')}\n`
}
