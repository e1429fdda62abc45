import { randomUUID } from 'node:crypto'
import { mkdirSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join } from 'node:path'
import type { ExternalAgent } from '@anabranch/core'
import { fieldsOf } from '@anabranch/transcripts'
import type { CutLog } from './cut.ts'
import type { Entry } from './entries.ts'
import { restoreSideFiles } from './side-files.ts'

export type Variables = Readonly<Record<string, string | undefined>>

/** Where the agent keeps its settings and sessions. Its login is there too, and is never read. */
export function agentFolder(agent: ExternalAgent, variables: Variables): string {
  const [given, name] =
    agent === 'codex' ? [variables.CODEX_HOME, '.codex'] : [variables.CLAUDE_CONFIG_DIR, '.claude']
  return given || join(variables.HOME ?? homedir(), name)
}

export interface WrittenSession {
  readonly id: string
  readonly file: string
  /** As they were written. What the agent adds comes after them. */
  readonly entries: Entry[]
}

/** A step holds a reply's entries together, where the log had results between them, so the chain is made anew. */
function claudeCodeEntries(entries: readonly Entry[], sessionId: string): Entry[] {
  let previous: unknown = null
  return entries.map(({ agentId: _agentId, ...entry }) => {
    if (!entry.uuid) return { ...entry, sessionId }
    const parentUuid = entry.subtype === 'compact_boundary' ? null : previous
    previous = entry.uuid
    return { ...entry, parentUuid, sessionId, isSidechain: false }
  })
}

/** The first line keeps its `session_id`, which is the key of the provider's cache. */
function codexEntries(entries: readonly Entry[], id: string): Entry[] {
  const isNumbered = entries[0]?.ordinal !== undefined
  return entries.map((entry, ordinal) => ({
    ...entry,
    ...(isNumbered && { ordinal }),
    ...(ordinal === 0 && { payload: { ...fieldsOf(entry.payload), id } }),
  }))
}

function sessionFile(agent: ExternalAgent, folder: string, cwd: string, id: string): string {
  if (agent === 'claude-code')
    return join(folder, 'projects', cwd.replace(/[^a-zA-Z0-9]/g, '-'), `${id}.jsonl`)
  const time = new Date().toISOString().slice(0, 19).replaceAll(':', '-')
  return join(folder, 'sessions', ...time.slice(0, 10).split('-'), `rollout-${time}-${id}.jsonl`)
}

/** Writes the log as a new session that the agent can resume, among its own. */
export function writeSession(
  { agent, entries: cut, files }: Pick<CutLog, 'agent' | 'entries' | 'files'>,
  place: { variables: Variables; cwd: string },
): WrittenSession {
  const id = randomUUID()
  const folder = agentFolder(agent, place.variables)
  const file = sessionFile(agent, folder, place.cwd, id)
  const entries = agent === 'codex' ? codexEntries(cut, id) : claudeCodeEntries(cut, id)
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 })
  writeFileSync(file, entries.map((entry) => `${JSON.stringify(entry)}\n`).join(''), { mode: 0o600 })
  restoreSideFiles(folder, files)
  return { id, file, entries }
}
