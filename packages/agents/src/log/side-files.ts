import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Entry } from './entries.ts'
import { SIDE_FILE_PATH, type SideFile } from './stored.ts'

const MAX_BYTES = 32 * 2 ** 20

/** The long outputs that `entries` name, which Claude Code keeps beside the session's log. */
export function readSideFiles(sessionLog: string, entries: readonly Entry[]): SideFile[] {
  const folder = join(sessionLog.replace(/(\/subagents\/.*|\.jsonl)$/, ''), 'tool-results')
  const text = JSON.stringify(entries)
  if (!text.includes('/tool-results/') || !existsSync(folder)) return []
  return readdirSync(folder).flatMap((name) => {
    const file = join(folder, name)
    const path = file.split('/').slice(-5).join('/')
    if (!text.includes(path) || !SIDE_FILE_PATH.test(path) || !/\.(txt|json)$/.test(name)) return []
    const stats = lstatSync(file)
    return stats.isFile() && stats.size <= MAX_BYTES ? [{ path, text: readFileSync(file, 'utf8') }] : []
  })
}

/** Puts back those that the agent has cleaned away since. */
export function restoreSideFiles(agentFolder: string, files: readonly SideFile[]) {
  for (const { path, text } of files) {
    const file = join(agentFolder, path)
    if (existsSync(file)) continue
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 })
    writeFileSync(file, text, { mode: 0o600 })
  }
}
