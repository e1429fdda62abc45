import { type Block, type Frozen, firstWords, headline, type StepDetail, textOf } from '@anabranch/core'
import { lineage } from './history.ts'

export interface Named {
  readonly record: { readonly name: string }
  readonly parent: Named | null
}

/** Each name in a history, with the last number that was put after it. */
type Names = Map<string, number>

// A step takes over its parent's table, so a straight run never walks its history.
const namesAt = new WeakMap<Named, Names>()

/** A name that the history of `parent` does not hold yet. Call `keep` with the step once it is recorded. */
export function claimName(parent: Named | null, wanted: string) {
  const names: Names = parent
    ? (namesAt.get(parent) ?? new Map(Array.from(lineage(parent), (step) => [step.record.name, 1])))
    : new Map()
  if (parent) namesAt.delete(parent)
  let name = wanted
  let number = names.get(wanted) ?? 1
  while (names.has(name)) name = `${wanted} (${++number})`
  names.set(name, 1).set(wanted, number)
  return { name, keep: (step: Named) => void namesAt.set(step, names) }
}

/** Keeps more of a text than a name can hold, unless the step's work says it all. */
export function longTitle(text: string, detail?: StepDetail): StepDetail {
  if (detail?.work) return {}
  const title = firstWords(text)
  return title.length > headline(text).length ? { title } : {}
}

/** A reply is named by its first words, or else by the tools that it calls. */
export function describeReply(blocks: Frozen<Block[]>): { name: string; detail: StepDetail } {
  const text = textOf(blocks)
    .replace(/^[\s#>*_-]+/, '')
    .slice(0, 500)
    .replace(/\*\*|`/g, '')
  const tools = [...new Set(blocks.flatMap((block) => (block.type === 'tool_use' ? [block.name] : [])))]
  if (tools.length === 0) return { name: text || 'Empty reply', detail: { final: true } }
  // A silent reply is not drawn, and a search has no step of its own to show it.
  if (!text && blocks.some(({ type }) => type === 'server_tool_use' || type === 'web_search_tool_result'))
    return { name: 'Search the web', detail: {} }
  return text ? { name: text, detail: {} } : { name: `Call ${tools.join(', ')}`, detail: { silent: true } }
}
