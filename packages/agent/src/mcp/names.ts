import { hashBytes } from '@anabranch/trees'

const PREFIX = 'mcp__'
const MAX_NAME = 64

export const isMcpTool = (name: string) => name.startsWith(PREFIX)

/** It never holds two underscores in a row, so they mark its end in a tool's name. */
export const slugOf = (server: string) =>
  server
    .replace(/[^A-Za-z0-9-]+/g, '_')
    .slice(0, 30)
    .replace(/^_|_$/g, '') || 'server'

/** What the model calls a tool. A name that had to be changed ends in a digest, which keeps it apart from others. */
export function toolNameOf(server: string, tool: string): string {
  const wanted = `${PREFIX}${slugOf(server)}__${tool}`
  const safe = wanted.replace(/[^\w-]/g, '_')
  if (safe === wanted && safe.length <= MAX_NAME) return safe
  return `${safe.slice(0, MAX_NAME - 9)}_${hashBytes(tool).slice(0, 8)}`
}

export function partsOf(name: string): { slug: string; tool: string } {
  const [slug = '', ...rest] = name.slice(PREFIX.length).split('__')
  return { slug, tool: rest.join('__') }
}
