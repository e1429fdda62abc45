import { hasFiles, type StepRecord, textOf } from '@anabranch/core'
import { fieldsOf, idOf, parseCodexEntry } from '@anabranch/transcripts'
import { classifyEntry, type Entry, isKept } from '../log/entries.ts'
import { readSideFiles } from '../log/side-files.ts'
import { type LoggedStep, splitLog } from '../log/split.ts'
import { readNewEntries } from '../log/tail.ts'
import { withEarlierHistory } from './codex-history.ts'
import { filesOfStep, isInGap, withIgnoredFiles } from './files.ts'
import { keyOf } from './places.ts'
import { type RecordingContext, rememberRun } from './run.ts'
import type { Match, WaitingSnapshots } from './snapshots.ts'
import { findStart, type LogOrigin } from './start.ts'
import { branchWriter } from './writer.ts'

export interface FollowedLog extends LogOrigin {
  readonly snapshots: WaitingSnapshots
  /** When the first hook event for this log arrived. */
  readonly since: number
  /** When a hook of another log last saw the folder change. */
  othersWroteAt(): number
}

const hasCalls = ({ blocks }: LoggedStep) => blocks.some(({ type }) => type === 'tool_use')
const isTyped = ({ kind, detail }: StepRecord) => kind === 'prompt' && detail.origin === 'person'

/** Turns one log into steps as it grows. Undefined while the log is empty. After an error, make a new one. */
export function followLog(context: RecordingContext, log: FollowedLog) {
  const { agent, folder } = context
  let { entries: all, offset } = readNewEntries(log.file, 0)
  all = all.filter((entry) => isKept(agent, entry))
  if (all.length === 0) return undefined
  const start = findStart(context, log, agent === 'codex' ? withEarlierHistory(log.file, all) : all)
  const { run } = start
  const writer = branchWriter(context, run, start.position)
  /** Entries go from `unread` to `pending`, and from there as steps to `ready`. */
  let { unread, prefix, isFirst, names } = start
  let pending: Entry[] = []
  let ready: LoggedStep[] = []
  let previousId = all[all.length - unread.length - 1]?.uuid
  let ignoredAt = 0
  /** The user has stopped the agent since its last prompt. */
  let isInterrupted = false
  all = []

  function stopsTurn(entry: Entry): boolean {
    if (agent === 'codex')
      return ['turn_aborted', 'task_complete'].includes(String(fieldsOf(entry.payload).type))
    const classified = classifyEntry(agent, entry)
    return classified.type === 'context' && textOf(classified.blocks).startsWith('[Request interrupted')
  }

  /** Whether the conversation may go on from an earlier point here. */
  function mayRewind(entry: Entry): boolean {
    if (agent === 'codex') return parseCodexEntry(entry)?.type === 'rollback'
    if (!entry.uuid || entry.parentUuid === previousId || entry.subtype === 'compact_boundary') return false
    const parent = pending.findIndex(({ uuid }) => uuid === entry.parentUuid)
    if (
      parent >= 0 &&
      !pending.slice(parent + 1).some((each) => classifyEntry(agent, each).type === 'prompt')
    )
      return false
    return writer.position().head === null || !['reply', 'results'].includes(classifyEntry(agent, entry).type)
  }

  function moveTo(step: StepRecord['id'] | null, lead: readonly Entry[]) {
    writer.moveTo(step && context.store.steps.get(step))
    pending = [...lead]
    prefix = []
    isFirst = step === null
    ignoredAt = 0
  }

  /** Hooks and parallel calls branch the log too, but only going back abandons a typed prompt. */
  function rewind(entry: Entry) {
    const history = writer.history()
    const parsed = agent === 'codex' ? parseCodexEntry(entry) : null
    if (parsed?.type === 'rollback') {
      const prompt = history.filter(isTyped)[parsed.turns - 1]
      const target = history.find(({ depth, kind }) => depth < (prompt?.depth ?? 0) && kind !== 'edit')
      // Before the first prompt there is no step, so its entries up to that prompt begin the log again.
      if (prompt) moveTo(target?.id ?? null, target ? [] : leadOfLog())
      return
    }
    const parent = idOf(entry.parentUuid)
    const place = parent === undefined ? { step: null, lead: [] } : run.places.get(parent)
    if (!place || place.step === (history[0]?.id ?? null)) return
    const index = history.findIndex(({ id }) => id === place.step)
    if (index < 0 || history.slice(0, index).some(isTyped)) moveTo(place.step, place.lead)
  }

  const leadOfLog = () => withEarlierHistory(log.file, readNewEntries(log.file, 0).entries).slice(0, 1)

  function split(isOver: boolean) {
    ;({ steps: ready, rest: pending } = splitLog(agent, pending, isOver))
    return ready.length > 0
  }

  /** Fills `ready`, up to the next rewind. False if no whole step is left. */
  function readSteps(isOver: boolean): boolean {
    let taken = 0
    try {
      for (const entry of unread) {
        if (mayRewind(entry)) {
          if (split(true)) return true
          rewind(entry)
        }
        taken++
        previousId = entry.uuid ?? previousId
        const { type } = classifyEntry(agent, entry)
        isInterrupted = stopsTurn(entry) || (isInterrupted && type !== 'prompt' && type !== 'reply')
        const isLeftOut =
          agent === 'codex' ? mayRewind(entry) : run.places.has(keyOf(agent, entry)) && writer.position().head
        if (!isLeftOut) pending.push(entry)
      }
    } finally {
      unread = unread.slice(taken)
    }
    return taken + Number(isOver) > 0 && split(isOver || isInterrupted)
  }

  async function matchOf(logged: LoggedStep, following: LoggedStep[], isOver: boolean): Promise<Match> {
    const { head, base } = writer.position()
    const previous = head ?? base
    const isLive = (logged.time ?? 0) >= log.since
    const match = log.snapshots.match(logged, following, isLive)
    if (typeof match !== 'string') return match
    const isLast = following.every(({ kind }) => kind === 'tool') && unread.length === 0
    const isIdle = isLast && (isOver || isInterrupted)
    if (match === 'pending' && unread.length > 0) return 'missed'
    if (match === 'pending') return isIdle ? (isLive ? folder.snapshot(true) : 'missed') : match
    const endsTurn = logged.kind === 'reply' && !hasCalls(logged)
    // An interrupted command fires no hook, and its writes remain.
    const wasInterrupted = isLive && isIdle && logged.result?.isError
    const needsFiles = isLive && !(previous && hasFiles(previous))
    const closesGap = isLast && endsTurn && isInGap(previous)
    // Nor does a command that the user runs with `!`. If a call follows, that gets its writes.
    const mayHaveWritten = unread.length > 0 || following.some(hasCalls)
    const wasCommand = isLive && logged.title?.startsWith('!') && !mayHaveWritten
    return wasInterrupted || wasCommand || needsFiles || closesGap ? folder.snapshot(true) : match
  }

  /** False if the step has to wait. */
  async function store(logged: LoggedStep, following: LoggedStep[], isOver: boolean): Promise<boolean> {
    if (writer.isBlocked()) return false
    const match = await matchOf(logged, following, isOver)
    if (match === 'pending') return false
    const notices = await run.begin()
    const { head, base } = writer.position()
    const previous = head ?? base
    const isPerReply = agent === 'codex' && logged.kind === 'tool' && following[0]?.kind === 'tool'
    const isShared = log.othersWroteAt() > (previous?.createdAt ?? 0)
    const found = await filesOfStep(context, logged, {
      previous,
      isFirst: !head,
      match,
      isShared,
      isPerReply,
    })
    const endsTurn = logged.kind === 'reply' && !hasCalls(logged)
    if (endsTurn && head && hasFiles(head) && !log.isSubagent && (logged.time ?? 0) >= log.since) {
      const now = Date.now()
      found.files = await withIgnoredFiles(
        context,
        head,
        found.files,
        ignoredAt || (context.store.runs.find(run.id)?.createdAt ?? 0),
      )
      ignoredAt = now
    }
    const needsStart = found.detail.imported && !context.store.runs.find(run.id)
    const startTree = needsStart ? (await folder.snapshot()).tree : found.files.tree
    if (writer.isBlocked()) return false
    const sideFiles = agent === 'claude-code' ? readSideFiles(log.file, logged.entries) : []
    const addition = { ...found, first: isFirst, sideFiles, notices, startTree }
    writer.append({ ...logged, entries: [...prefix, ...logged.entries] }, addition, () =>
      rememberRun(context, names, run.id),
    )
    log.snapshots.forget(logged)
    prefix = []
    names = []
    isFirst = false
    return true
  }

  return {
    run,
    head: () => writer.position().head,
    close: writer.close,
    /** Stores the steps that the log has gained. False if some have to wait. `isOver`: the agent has exited. */
    async catchUp(isOver: boolean): Promise<boolean> {
      const read = readNewEntries(log.file, offset)
      offset = read.offset
      unread = unread.concat(read.entries.filter((entry) => isKept(agent, entry)))
      // A step that waits must see what has come after it.
      if (ready.length > 0 && unread.length > 0) {
        pending = [...ready.flatMap(({ entries }) => entries), ...pending]
        ready = []
      }
      while (ready.length > 0 || readSteps(isOver)) {
        const [logged, ...following] = ready as [LoggedStep, ...LoggedStep[]]
        if (!(await store(logged, following, isOver))) break
        ready = following
      }
      const isDone = ready.length === 0
      writer.settle(isDone && (isOver || isInterrupted))
      return isDone && !(isOver && writer.isBlocked())
    },
  }
}

export type Follower = NonNullable<ReturnType<typeof followLog>>
