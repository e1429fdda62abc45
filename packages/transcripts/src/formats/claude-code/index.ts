import { readFile } from 'node:fs/promises'
import type { LogFile } from '../../graph/log-file.ts'
import type { Turn } from '../../graph/turns.ts'
import type { Report } from '../../input/entries.ts'
import { fieldsOf, idOf, isObject, type JsonObject, parseJson, stringOf, timeOf } from '../../input/json.ts'
import { type FamilyReader, type FileReader, type Format, originalOf, reportUnknownRole } from '../format.ts'
import { buildConversation, type ChainEntry, type Conversation } from './conversation.ts'
import { parseEntry } from './entries.ts'

/** The entry types that title a session, and their fields, best first. */
const TITLES = [
  ['custom-title', 'customTitle'],
  ['ai-title', 'aiTitle'],
  ['summary', 'summary'],
] as const

const isMessage = (entry: JsonObject) =>
  (entry.type === 'user' || entry.type === 'assistant') && isObject(entry.message)

export const claudeCode: Format = {
  recognise(entry) {
    if (!isMessage(entry) || !('uuid' in entry || 'parentUuid' in entry || 'sessionId' in entry)) return null
    const session = idOf(entry.sessionId) ?? null
    const names = [session, idOf(entry.uuid), idOf(fieldsOf(entry.forkedFrom).sessionId)]
    return {
      session,
      relatedIds: names.filter((name) => typeof name === 'string'),
      cwd: stringOf(entry.cwd) ?? null,
      startedAt: timeOf(entry.timestamp),
      isSubagent: entry.isSidechain === true,
    }
  },
  reader: claudeCodeReader,
}

interface ReadFile extends Conversation {
  readonly file: LogFile
  readonly report: Report
  readonly sidecar: JsonObject
  /** A forked subagent goes on from this entry of its parent's log. */
  readonly forkedAt: { uuid: string; line: number } | undefined
}

function claudeCodeReader(): FamilyReader {
  const files: ReadFile[] = []
  const copiedFrom = new Map<string, string>()
  const callOfAgent = new Map<string, string>()

  function open(file: LogFile, report: Report): FileReader {
    const entries: ChainEntry[] = []
    const titles: (string | undefined)[] = []
    let forkedAt: ReadFile['forkedAt']
    return {
      add(entry, line) {
        const id = idOf(entry.uuid)
        if (id === undefined && !isMessage(entry)) {
          for (const [rank, [type, field]] of TITLES.entries()) {
            if (entry.type === type) titles[rank] = stringOf(entry[field])
          }
          const uuid = entry.type === 'fork-context-ref' ? idOf(entry.parentLastUuid) : undefined
          if (uuid) forkedAt = { uuid, line }
          return
        }
        const body = parseEntry(entry)
        if (!body && 'role' in fieldsOf(entry.message)) reportUnknownRole(report, line, entry.type)
        const parentId = 'parentUuid' in entry ? (idOf(entry.parentUuid) ?? null) : undefined
        entries.push({
          id,
          parentId: parentId === forkedAt?.uuid && forkedAt ? null : parentId,
          line,
          time: body ? timeOf(entry.timestamp) : null,
          parent: undefined,
          body,
          agent: entry.isSidechain === true ? (idOf(entry.agentId) ?? '') : undefined,
        })
        const original = idOf(fieldsOf(entry.forkedFrom).messageUuid)
        if (id && original) copiedFrom.set(id, original)
        const agent = idOf(fieldsOf(entry.toolUseResult).agentId ?? fieldsOf(entry.data).agentId)
        const call = body?.type === 'results' ? body.results[0]?.id : idOf(entry.parentToolUseID)
        if (agent && call && !callOfAgent.has(agent)) callOfAgent.set(agent, call)
      },
      async finish() {
        const conversation = buildConversation(entries, report)
        const sidecar = file.isSubagent ? await readSidecar(file) : {}
        files.push({ ...conversation, file, report, sidecar, forkedAt })
        return { file, turns: conversation.log.turns, title: titles.find(Boolean) }
      },
    }
  }

  function link() {
    const callers = callersByTask(files)
    for (const read of files) {
      for (const turn of read.log.turns) turn.identity = originalOf(turn.identity, copiedFrom)
      for (const { turn, entry } of read.roots) {
        if (turn.kind === 'prompt')
          turn.identity = originalOf(entry.id ?? read.file.session ?? '', copiedFrom)
        if (entry.agent === undefined) continue
        const call = idOf(read.sidecar.toolUseId) ?? callOfAgent.get(entry.agent)
        attachSubagent(turn, read, files, call ?? callers.get(turn.title ?? '')?.shift())
      }
    }
  }

  return { open, link }
}

/** The sidecar only helps to place and name a subagent, and older versions write none. */
async function readSidecar(file: LogFile): Promise<JsonObject> {
  const text = await readFile(file.path.replace(/(\.jsonl)?$/, '.meta.json'), 'utf8').catch(() => '')
  return fieldsOf(parseJson(text.trim()))
}

/** Old logs tie a subagent to its call by nothing but the words of its task. */
function callersByTask(files: readonly ReadFile[]): Map<string, string[]> {
  const callers = new Map<string, string[]>()
  for (const block of files.flatMap(({ log }) => log.turns).flatMap((turn) => turn.blocks)) {
    if (block.type !== 'tool_use' || typeof block.input.prompt !== 'string') continue
    callers.set(block.input.prompt, [...(callers.get(block.input.prompt) ?? []), block.id])
  }
  return callers
}

function attachSubagent(root: Turn, read: ReadFile, files: readonly ReadFile[], call: string | undefined) {
  const caller = call === undefined ? undefined : files.map(({ log }) => log.callerOf(call)).find(Boolean)
  const block = caller?.blocks.find((block) => block.type === 'tool_use' && block.id === call)
  const input = block?.type === 'tool_use' ? block.input : {}
  root.label = stringOf(read.sidecar.description ?? input.description ?? read.sidecar.agentType) ?? 'subagent'

  const others = files.filter((other) => other !== read)
  if (read.forkedAt) {
    const { uuid, line } = read.forkedAt
    root.parent = others.map(({ positions }) => positions.get(uuid)?.turn).find(Boolean) ?? null
    if (root.parent) return
    read.report(line, 'missing-parent', `This subagent goes on from entry ${uuid}, whose log was not found.`)
  }
  const main = files.find(({ file }) => !file.isSubagent && file.session === read.file.session)
  const turns = main?.log.turns.filter((turn) => main !== read || turn.line < root.line) ?? []
  root.base = caller ?? turns.findLast((turn) => (turn.time ?? 0) <= (root.time ?? 0)) ?? turns[0]
}
