import { parse } from 'yaml'

function fieldsOf(header: string): Record<string, unknown> {
  try {
    return { ...parse(header, { logLevel: 'error' }) }
  } catch {
    // People write `description: Use when: …` and `paths: **/*.ts`, which are not YAML.
    return Object.fromEntries(
      Array.from(header.matchAll(/^([\w-]+):[ \t]*(.*)$/gm), ([, key, value]) => [key, value]),
    )
  }
}

/** A Markdown file's header and its body. */
export function splitFrontMatter(text: string): { fields: Record<string, unknown>; body: string } {
  const match = /^---[ \t]*\n(.*?)^---[ \t]*$/ms.exec(text)
  if (match?.index !== 0) return { fields: {}, body: text }
  return { fields: fieldsOf(match[1] ?? ''), body: text.slice(match[0].length).trim() }
}
