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

export const filled = (rows: readonly string[]) => rows.filter((row) => row.trim() !== '')

/** Adds a prompt to the rows, or takes it out if it is there. */
export function toggled(rows: readonly string[], prompt: string): string[] {
  const next = rows.includes(prompt) ? rows.filter((row) => row !== prompt) : [...filled(rows), prompt]
  return next.length > 0 ? next : ['']
}
