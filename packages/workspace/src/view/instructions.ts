import type { Hash, ObjectReader } from '@anabranch/core'
import { decodeText } from '@anabranch/trees'
import { followInTree } from './resolve.ts'

const NAMES = ['AGENTS.md', 'CLAUDE.md']
const MAX_CHARACTERS = 40_000

/** The project's instructions for agents: `AGENTS.md`, or else `CLAUDE.md`. */
export function readProjectInstructions(
  objects: ObjectReader,
  tree: Hash,
): { path: string; text: string } | null {
  for (const path of NAMES) {
    const entry = followInTree(objects, tree, path)
    const text = entry && decodeText(objects.read(entry.hash))?.replace(/\r\n?/g, '\n').trim()
    if (!text) continue
    if (text.length <= MAX_CHARACTERS) return { path, text }
    const start = text.slice(0, MAX_CHARACTERS).replace(/\n[^\n]{0,500}$|[\uD800-\uDBFF]$/, '')
    return { path, text: `${start}\n\n[${path} is cut short here. Read the file for the rest.]` }
  }
  return null
}
