import { readdir, realpath, stat } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import type { FoundLog } from '@anabranch/core'
import { detect, FORMATS } from './detect.ts'
import { titleOf } from './graph/assemble.ts'
import type { LogFile } from './graph/log-file.ts'
import { readEntries } from './input/entries.ts'
import { LIMITS } from './input/limits.ts'
import { refusalOf } from './read.ts'
import { logsIfAny } from './survey.ts'

/** Enough of a log to hold its first prompt. */
const OPENING_LINES = 60

/** Each agent's name for a project's folder loses something, so only letters and digits are compared. */
const comparableName = (name: string) => name.replace(/[^a-zA-Z0-9]/g, '').slice(0, 100)

/** The logs that Claude Code, pi and Codex keep for a project under `home`, the newest first. */
export async function findLogs(home: string, project: string): Promise<FoundLog[]> {
  const folders = new Set([project, await realpath(project).catch(() => project)])
  const paths = [
    ...(await logsOfProject(join(home, '.claude', 'projects'), folders)),
    ...(await logsOfProject(join(home, '.pi', 'agent', 'sessions'), folders)),
    ...(await logsIfAny(join(home, '.codex', 'sessions'))),
    ...(await logsIfAny(join(home, '.codex', 'archived_sessions'))),
  ]
  const found: FoundLog[] = []
  for (const path of paths) {
    try {
      const stats = await stat(path)
      if (!stats.isFile()) continue
      const log = await detect({ path, name: basename(path) }, LIMITS)
      if (log.format === 'archive' || !folders.has(log.cwd ?? '')) continue
      // Claude Code's subagents come with their session. Nothing in a Codex log's name leads to its own.
      if (log.isSubagent && log.format === 'claude-code') continue
      const title = await openingTitle(log)
      found.push({
        path,
        format: log.format,
        title,
        bytes: stats.size,
        modifiedAt: Math.round(stats.mtimeMs),
      })
    } catch (error) {
      // A file that could not be imported is not offered.
      refusalOf(path, error)
    }
  }
  return found.sort((a, b) => b.modifiedAt - a.modifiedAt)
}

async function logsOfProject(root: string, folders: ReadonlySet<string>): Promise<string[]> {
  const wanted = new Set([...folders].map(comparableName))
  const names = await readdir(root).catch((): string[] => [])
  const matches = names.filter((name) => wanted.has(comparableName(name))).map((name) => join(root, name))
  const paths = (await Promise.all(matches.map(logsIfAny))).flat()
  return paths.filter((path) => matches.includes(dirname(path)))
}

async function openingTitle(log: LogFile): Promise<string> {
  const ignore = () => {}
  const reader = FORMATS[log.format].reader().open(log, ignore)
  await readEntries(log, { limits: LIMITS }, ignore, (entry, line) => {
    reader.add(entry, line)
    return line >= OPENING_LINES
  })
  return titleOf(await reader.finish())
}
