import { digest } from '../protocol/digest.ts'
import { demand } from '../protocol/failure.ts'
import type { Turn } from '../protocol/turns.ts'
import { type Context, speechesOf, type WireBlock } from '../protocol/wire.ts'

export const searchCall = (id: string, query: string): Turn => ({
  kind: 'block',
  block: { type: 'server_tool_use', id, name: 'web_search', input: { query } },
})

/** Billed as one search. `pages` gives each address its title. */
export function searchResult(id: string, pages: Record<string, string>): Turn {
  const content = Object.entries(pages).map(([url, title]) => ({
    type: 'web_search_result',
    url,
    title,
    encrypted_content: digest(url),
  }))
  return { kind: 'block', block: { type: 'web_search_tool_result', tool_use_id: id, content } }
}

export function cite(text: string, url: string, title: string): Turn {
  const citation = {
    type: 'web_search_result_location',
    url,
    title,
    cited_text: text,
    encrypted_index: digest(url),
  }
  return { kind: 'block', block: { type: 'text', text, citations: [citation] } }
}

function pagesIn({ type, content, citations }: WireBlock): WireBlock[] {
  return type === 'web_search_tool_result' && Array.isArray(content) ? content : (citations ?? [])
}

/** Results come back unchanged, and only tool results may follow a search that has not run yet. */
export function checkSearches({ messages, tools }: Context): void {
  const open = new Set<string | undefined>()
  for (const { role, blocks, path } of speechesOf(messages)) {
    for (const block of blocks) {
      if (block.type === 'server_tool_use') {
        demand(
          tools?.some(({ name }) => name === block.name),
          path,
          `${block.name} is not among the tools`,
        )
        open.add(block.id)
      } else if (block.type === 'web_search_tool_result') {
        demand(open.delete(block.tool_use_id), path, 'a search result for no open server call')
      } else if (role === 'user' && block.type !== 'tool_result') {
        demand(open.size === 0, path, 'only tool results may follow an unresolved server call')
      }
      for (const page of pagesIn(block))
        demand(
          (page.encrypted_content ?? page.encrypted_index) === digest(page.url ?? ''),
          path,
          'invalid encrypted content',
        )
    }
  }
}
