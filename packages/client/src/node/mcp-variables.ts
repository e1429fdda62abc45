import { readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { type Environment, MCP_FILE, MCP_VARIABLE } from '@anabranch/core'
import { valuesOf } from './variables.ts'

/** Null for a file that is missing or unreadable, which is for the server to report. */
function readText(path: string): string | null {
  try {
    return statSync(path).isFile() ? readFileSync(path, 'utf8') : null
  } catch {
    return null
  }
}

/** Those of this process's variables that the folder's MCP servers ask for. */
export function mcpVariables(folder: string): Environment['mcp'] {
  const text = readText(join(folder, MCP_FILE))
  if (text === null) return undefined
  return valuesOf(Array.from(text.matchAll(MCP_VARIABLE), ([, name]) => name))
}
