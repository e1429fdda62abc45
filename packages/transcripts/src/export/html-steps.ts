import { type Block, type Frozen, isEditedResult, joinCited, type ToolUseBlock } from '@anabranch/core'
import { type ChangedFile, type ExportedStep, inputText, SPEAKERS, withoutTags } from './exported.ts'
import { fromMarkdown, html, type Markup } from './markup.ts'

/** A prompt longer than this is folded, since it is mostly pasted or injected text. */
const LONG_PROMPT = 3000

const LINE_CLASSES: Record<string, string> = { '+': 'added', '-': 'removed', '@': 'hunk' }

const counts = (added: number, removed: number) =>
  html`<span class="counts"><ins>+${added}</ins> <del>−${removed}</del></span>`

function fileHtml(file: ChangedFile, isOpen: boolean): Markup {
  const lines = file.lines.map(
    (line) => html`<span class="${LINE_CLASSES[line.charAt(0)] ?? ''}">${line}\n</span>`,
  )
  const body =
    lines.length > 0 ? html`<pre class="diff">${lines}</pre>` : html`<p class="note">No lines to show.</p>`
  return html`<details class="file"${isOpen && html` open`}><summary><code>${file.path}</code><span class="note">${file.status}</span>${counts(file.added, file.removed)}</summary>${body}</details>`
}

function blockHtml(block: Frozen<Block>, text: (text: string) => Markup): Markup | Markup[] | null {
  switch (block.type) {
    case 'text':
      return text(block.text)
    case 'image':
      if (block.source.type !== 'base64') return null
      return html`<img alt="An attached image" src="data:${block.source.media_type};base64,${block.source.data}">`
    case 'tool_result':
      return block.content.map((inner) => html`${blockHtml(inner, text)}`)
    case 'thinking':
      if (block.thinking.trim() === '') return null
      return html`<details class="thinking"><summary>Thinking</summary>${plain(block.thinking)}</details>`
    default:
      return null
  }
}

const preformatted = (text: string) => html`<pre>\n${text}</pre>`

const plain = (text: string) => html`<p class="plain" dir="auto">${text}</p>`

const foldedIfLong = (text: string) =>
  text.length > LONG_PROMPT
    ? html`<details><summary>${text.slice(0, 200)}…</summary>${plain(text)}</details>`
    : plain(text)

const inputHtml = (call: Frozen<ToolUseBlock>) => html`<pre class="input">\n${inputText(call)}</pre>`

function toolHtml(step: ExportedStep): Markup {
  const { failed, notRun, badge, changes } = step.detail
  const outcome = isEditedResult(step) ? 'edited' : notRun ? 'not run' : (badge ?? (failed && 'failed'))
  const summary = [
    html`<code>${step.alias ?? step.name}</code>`,
    outcome && html`<span class="${failed ? 'failed' : 'note'}">${outcome}</span>`,
    changes && counts(changes.added, changes.removed),
  ]
  const body = [
    step.call && inputHtml(step.call),
    step.blocks.map((block) => blockHtml(block, preformatted)),
    step.files.map((file) => fileHtml(file, true)),
  ]
  return html`<details class="step tool" id="${step.id}"><summary>${summary}</summary>${body}</details>\n`
}

function stepHtml(step: ExportedStep): Markup {
  if (step.kind === 'tool') return toolHtml(step)
  const isReply = step.kind === 'reply'
  const body = [
    !isReply && html`<h3>${SPEAKERS[step.kind]}</h3>`,
    joinCited(step.blocks).map((block) =>
      blockHtml(block, isReply ? fromMarkdown : (text) => foldedIfLong(withoutTags(text))),
    ),
    step.files.map((file) => fileHtml(file, false)),
    step.unanswered.map(
      (call) =>
        html`<details class="tool"><summary><code>${call.name}</code><span class="note">no result</span></summary>${inputHtml(call)}</details>`,
    ),
  ]
  return html`<div class="step ${step.kind}" id="${step.id}" dir="auto">${body}</div>\n`
}

export const htmlSteps = (steps: readonly ExportedStep[]) => html`${steps.map(stepHtml)}`.text
