import type { Hash, ObjectReader } from '@anabranch/core'
import { isBinary } from '../diff/text.ts'
import { followInTree } from '../view/resolve.ts'

const NAMES = ['AGENTS.md', 'CLAUDE.md']
const MAX_CHARACTERS = 40_000

/** The project's instructions for agents: `AGENTS.md`, or else `CLAUDE.md`. */
export function readProjectInstructions(
  objects: ObjectReader,
  tree: Hash,
): { path: string; text: string } | null {
  for (const path of NAMES) {
    const entry = followInTree(objects, tree, path)
    const text = entry ? decode(objects.read(entry.hash)).replace(/\r\n?/g, '\n').trim() : ''
    if (text === '') continue
    if (text.length <= MAX_CHARACTERS) return { path, text }
    const start = text.slice(0, MAX_CHARACTERS).replace(/\n[^\n]{0,500}$|[\uD800-\uDBFF]$/, '')
    return { path, text: `${start}\n\n[${path} is cut short here. Read the file for the rest.]` }
  }
  return null
}

function decode(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder('utf-16le').decode(bytes)
  return isBinary(bytes) ? '' : new TextDecoder().decode(bytes)
}
