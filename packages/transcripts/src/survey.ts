import { readdir, stat } from 'node:fs/promises'
import { basename, dirname, join, relative } from 'node:path'
import { type DetectedFile, detect } from './detect.ts'
import { connectedGroups } from './graph/groups.ts'
import type { LogFile } from './graph/log-file.ts'
import type { Limits } from './input/limits.ts'
import { type InputFile, notALog } from './input/lines.ts'
import { type Refusal, refusalOf } from './read.ts'

export interface Survey {
  /** Logs that must be read together, the oldest first, so that an original comes before its copies. */
  readonly families: LogFile[][]
  readonly archives: InputFile[]
  readonly refused: Refusal[]
  readonly bytes: number
}

const IMPORTABLE = /\.(jsonl|ndjson|json|anabranch)(\.gz|\.zst)?$/i
const SKIPPED_FOLDERS = new Set(['node_modules', '.git', 'tool-results'])

/** Symlinked folders are not followed. */
async function logsUnder(folder: string): Promise<string[]> {
  const paths: string[] = []
  const pending = [folder]
  for (const at of pending) {
    for (const entry of await readdir(at, { withFileTypes: true })) {
      if (entry.isDirectory()) {
        if (!SKIPPED_FOLDERS.has(entry.name)) pending.push(join(at, entry.name))
      } else if (IMPORTABLE.test(entry.name)) paths.push(join(at, entry.name))
    }
  }
  return paths.sort()
}

/** For a place where logs may or may not be. */
export const logsIfAny = (folder: string) => logsUnder(folder).catch((): string[] => [])

/** Finds out what some files and folders hold, and which other files complete them. */
export async function survey(given: readonly InputFile[], limits: Limits): Promise<Survey> {
  const found = new Map<string, DetectedFile>()
  const refused: Refusal[] = []
  let bytes = 0

  async function consider(file: InputFile, isWanted: (log: DetectedFile) => boolean = () => true) {
    if (found.has(file.path) || file.path.endsWith('.meta.json')) return undefined
    const stats = await stat(file.path)
    if (!stats.isFile()) throw notALog(file.name, 'not a regular file', 'Save it to a file, and import that.')
    const detected = await detect(file, limits)
    if (!isWanted(detected)) return undefined
    found.set(file.path, detected)
    bytes += stats.size
    return detected
  }

  const orRefuse = (file: InputFile, work: Promise<unknown>) =>
    work.catch((error: unknown) => void refused.push(refusalOf(file.name, error)))

  async function addWithRelatives(file: InputFile, isWanted?: (log: DetectedFile) => boolean) {
    const log = await consider(file, isWanted)
    if (!log || log.format === 'archive') return
    const belongs = (other: DetectedFile) =>
      other.format === log.format && other.session === (log.continues ?? log.session)
    for (const path of await relativesOf(log)) {
      const relative = { path, name: basename(path) }
      // Old subagent logs lie among those of other sessions, so one that cannot be read may not be ours.
      const isOurs = log.format !== 'claude-code' || dirname(path) !== dirname(log.path)
      const adding = log.continues ? addWithRelatives(relative, belongs) : consider(relative, belongs)
      await (isOurs ? orRefuse(relative, adding) : adding.catch((error: unknown) => refusalOf(path, error)))
    }
  }

  async function add(input: InputFile) {
    if (!(await stat(input.path)).isDirectory()) return addWithRelatives(input)
    for (const path of await logsUnder(input.path)) {
      const file = { path, name: relative(input.path, path) }
      await orRefuse(file, consider(file))
    }
  }

  for (const input of given) await orRefuse(input, add(input))
  const all = [...found.values()]
  const logs = all.filter((file) => file.format !== 'archive')
  return {
    families: familiesOf(logs),
    archives: all.filter((file) => file.format === 'archive'),
    refused,
    bytes,
  }
}

async function relativesOf(log: LogFile): Promise<string[]> {
  const folder = dirname(log.path)
  if (log.continues !== undefined) {
    const root = /^(.*)\/(?:archived_)?sessions(?:\/\d+){0,3}$/.exec(folder)?.[1]
    const folders = root ? [join(root, 'sessions'), join(root, 'archived_sessions')] : [folder]
    const paths = (await Promise.all(folders.map(logsIfAny))).flat()
    return paths.filter((path) => basename(path).includes(log.continues ?? ''))
  }
  if (log.format !== 'claude-code' || log.isSubagent) return []
  const beside = (await readdir(folder)).filter((name) => /^agent-.*\.jsonl$/.test(name))
  const beneath = await logsIfAny(
    join(folder, basename(log.path).replace(/\.jsonl(\.gz)?$/, ''), 'subagents'),
  )
  return [...beside.map((name) => join(folder, name)), ...beneath]
}

function familiesOf(logs: LogFile[]): LogFile[][] {
  const byAge = logs.toSorted((a, b) => (a.startedAt ?? 0) - (b.startedAt ?? 0))
  const latestIn = new Map<string, LogFile>()
  const families = connectedGroups(byAge, (log) => {
    const place = `${log.format} ${log.cwd}`
    // A subagent that names no parent may belong to the session that was open in its folder.
    const guess = log.isSubagent && log.relatedIds.length === 1 ? (latestIn.get(place)?.relatedIds ?? []) : []
    if (!log.isSubagent) latestIn.set(place, log)
    return [...log.relatedIds, ...guess].map((name) => `${log.format} ${name}`)
  })
  return families.map((family) => family.sort((a, b) => Number(a.isSubagent) - Number(b.isSubagent)))
}
