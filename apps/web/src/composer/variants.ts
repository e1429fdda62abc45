import type { ModelSelection } from '@anabranch/core'

/** A row of the fork form. */
export interface Variant {
  prompt: string
  /** Its own agent and model, in place of the form's. */
  own?: ModelSelection
}

const ITEM = /^(?:[-*•+]|\d{1,3}[.)])\s+(?=\S)/

/** The items of a bulleted or numbered list, each with its indented lines. Null for any other text. */
export function listItems(text: string): string[] | null {
  const lines = text.split(/\r?\n/).filter((line) => line.trim() !== '')
  const indent = /^\s*/.exec(lines[0] ?? '')?.[0] ?? ''
  const items: string[] = []
  for (const whole of lines) {
    const line = whole.startsWith(indent) ? whole.slice(indent.length) : whole
    if (ITEM.test(line)) items.push(line.replace(ITEM, '').trimEnd())
    else if (items.length > 0 && /^\s/.test(line)) items.push(`${items.pop()}\n${line.trim()}`)
    else return null
  }
  return items.length > 1 ? items : null
}

/** A row with only a model of its own goes on from the step with that model. */
export const filled = (rows: readonly Variant[]) =>
  rows.filter(({ prompt, own }) => prompt.trim() !== '' || own)

/** Adds a prompt to the rows, or takes it out if it is there. */
export function toggled(rows: readonly Variant[], prompt: string): Variant[] {
  const others = rows.filter((row) => row.prompt !== prompt)
  const next = others.length < rows.length ? others : [...filled(rows), { prompt }]
  return next.length > 0 ? next : [{ prompt: '' }]
}
