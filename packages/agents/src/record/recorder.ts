import { statSync } from 'node:fs'
import { isAbsolute, normalize } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import {
  AnabranchError,
  EXTERNAL_AGENTS,
  type HookEvent,
  type Notice,
  type RunId,
  type StepRecord,
  toAnabranchError,
} from '@anabranch/core'
import { type FollowedLog, type Follower, followLog } from './follower.ts'
import { type RecordedRun, type RecordingContext, recordedRun } from './run.ts'
import { SNAPSHOT_HOOKS, waitingSnapshots } from './snapshots.ts'
import type { AttachedLog } from './start.ts'

const POLL_MS = 100
/** The agent waits no longer for a snapshot. Its step is then marked as a gap. */
const SNAPSHOT_MS = 4000
const RETRY_MS = 2000
/** An agent writes its last lines after its last hook. */
const LAST_LINES_MS = 1000
/** An agent that is killed sends no last hook. Its next one opens the log again. */
const SILENCE_MS = 30 * 60_000
/** How long the end of a recording waits for a check of the last turn. */
const END_MS = 10_000

interface OpenLog extends FollowedLog {
  follower?: Follower
  parent?: OpenLog
  closeAt: number
  retryAt: number
  wroteAt: number
  wasPrompted: boolean
}

export interface RecorderOptions {
  attached?: AttachedLog & { file: string }
  /** All sessions come from one process, so they go to one run. */
  isOneProcess: boolean
  onLog(file: string): void
  onPoll(): void
}

/** The path comes from a hook's event, which is untrusted, so it must be that of an agent's log. */
function checkLogPath(file: string) {
  const isNamedSo =
    isAbsolute(file) && normalize(file) === file && /\/(projects|sessions)\/.+\.jsonl$/.test(file)
  if (isNamedSo && statSync(file, { throwIfNoEntry: false })?.isFile() !== false) return
  throw new AnabranchError('not-a-log', `${file} is not where an agent keeps a session.`, {
    hint: 'Send the `transcript_path` that the agent gave.',
  })
}

/** Records the sessions of one agent in one folder, from its hooks and its logs. */
export function createRecorder(context: RecordingContext, options: RecorderOptions) {
  const { agent, folder } = context
  const logs = new Map<string, OpenLog>()
  const runs = new Set<RecordedRun>()
  const problems = new Map<OpenLog, Notice>()
  /** A run that is prepared while the user types the first prompt, and has no step yet. */
  let unusedRun: RecordedRun | undefined
  let latest: OpenLog | undefined
  let lastHead: StepRecord | null = null
  let lastTree: string | undefined
  let polling: Promise<void> | undefined
  let releaseObjects: (() => void) | undefined

  function openRun(id?: RunId): RecordedRun {
    const run = (id ? undefined : unusedRun) ?? recordedRun(context, id)
    if (run === unusedRun) unusedRun = undefined
    runs.add(run)
    return run
  }

  function open(
    file: string,
    { parent, isCleared }: { parent?: OpenLog; isCleared?: boolean } = {},
  ): OpenLog {
    const known = logs.get(file)
    if (known) return known
    checkLogPath(file)
    const before = parent ?? (isCleared || options.isOneProcess ? latest : undefined)
    const log: OpenLog = {
      file,
      parent,
      openRun,
      attached: options.attached?.file === file ? options.attached : undefined,
      isSubagent: parent !== undefined,
      earlier: () =>
        before?.follower ? { run: before.follower.run, head: before.follower.head() } : before?.earlier?.(),
      snapshots: waitingSnapshots(agent),
      since: parent?.since ?? Date.now(),
      othersWroteAt: () =>
        Math.max(0, ...[...logs.values()].map((other) => (other === log ? 0 : other.wroteAt))),
      closeAt: Date.now() + SILENCE_MS,
      retryAt: 0,
      wroteAt: 0,
      wasPrompted: false,
    }
    logs.set(file, log)
    if (!parent) options.onLog(file)
    // A snapshot may wait for its step for a long time.
    releaseObjects ??= context.store.inUse.hold()
    polling ??= poll()
    return log
  }

  /** False if it has steps left to store. */
  async function catchUp(log: OpenLog, isOver: boolean): Promise<boolean> {
    if (!isOver && Date.now() < log.retryAt) return false
    try {
      // A subagent starts from a step of its parent.
      if (log.parent && !log.parent.follower?.head() && !isOver) return false
      log.follower ??= followLog(context, log)
      const before = log.follower?.head()
      const isDone = (await log.follower?.catchUp(isOver)) ?? true
      const head = log.follower?.head()
      if (head && !log.parent && (head !== before || !lastHead)) lastHead = head
      problems.delete(log)
      return isDone
    } catch (error) {
      const { code, message } = toAnabranchError(error)
      if (problems.get(log)?.message !== message && !context.closing.aborted)
        console.error(`${log.file} is not recorded for now: ${message}`)
      problems.set(log, { code, message })
      log.follower?.close()
      log.follower = undefined
      log.retryAt = Date.now() + RETRY_MS
      return true
    }
  }

  function close(log: OpenLog) {
    if (log.wasPrompted && !log.follower?.head() && !problems.has(log)) {
      const { title, testedVersion } = EXTERNAL_AGENTS[agent]
      const message = `${title} wrote no log that this version can read. Version ${testedVersion} is tested.`
      problems.set(log, { code: 'unreadable-log', message })
    }
    log.follower?.close()
    logs.delete(log.file)
  }

  async function poll() {
    do {
      await sleep(POLL_MS)
      if (context.closing.aborted) break
      options.onPoll()
      for (const log of [...logs.values()]) {
        const overdue = () => Date.now() - (log.parent ?? log).closeAt
        const isOver = overdue() >= 0
        const isDone = await catchUp(log, isOver)
        if (isOver && overdue() >= (isDone ? 0 : END_MS)) close(log)
      }
    } while (logs.size > 0)
    const unused = [...runs, ...(unusedRun ? [unusedRun] : [])]
    runs.clear()
    unusedRun = undefined
    releaseObjects?.()
    releaseObjects = undefined
    polling = undefined
    await Promise.allSettled(unused.map((run) => run.close()))
  }

  function logOf({ transcript_path: file, agent_id, source }: HookEvent): OpenLog | undefined {
    if (!file) return undefined
    if (agent_id && agent === 'codex') return open(file, { parent: latest })
    const main = open(file, { isCleared: source === 'clear' })
    latest = main
    if (!agent_id) return main
    return open(`${file.replace(/\.jsonl$/, '')}/subagents/agent-${agent_id}.jsonl`, { parent: main })
  }

  async function takeSnapshot(log: OpenLog, event: HookEvent, thorough: boolean) {
    const gaveUp = new AbortController()
    const snapshot = await Promise.race([
      // The step is marked as a gap, and storing it reports the fault.
      folder.snapshot(thorough).catch(() => undefined),
      sleep(SNAPSHOT_MS, undefined, { signal: gaveUp.signal }),
    ])
    gaveUp.abort()
    if (!snapshot) return
    log.snapshots.add(event, snapshot)
    if (snapshot.tree !== lastTree && !thorough) log.wroteAt = Date.now()
    lastTree = snapshot.tree
  }

  return {
    isOpen: () => logs.size > 0,
    /** Returns when the agent may go on. If the event is `late`, it already has. */
    async handleHook(event: HookEvent, late: boolean) {
      const name = event.hook_event_name
      const log = logOf(event)
      if (!log) return
      ;(log.parent ?? log).closeAt =
        Date.now() + (name === 'SessionEnd' && !log.parent ? LAST_LINES_MS : SILENCE_MS)
      log.wasPrompted ||= name === 'UserPromptSubmit'
      if (name === 'SessionStart' && event.source === 'startup' && !log.earlier?.() && !log.attached) {
        unusedRun ??= recordedRun(context)
        // A failure is ignored here: the first step tries again, and reports it.
        unusedRun.begin().catch(() => {})
      }
      const thorough = SNAPSHOT_HOOKS[name]
      if (thorough !== undefined && !late) await takeSnapshot(log, event, thorough)
    },
    /** Stores what is left in the open logs and in `files`, which an earlier server had open. */
    async end(files: readonly string[] = []) {
      for (const file of files) open(file)
      for (const log of logs.values()) log.closeAt = Math.min(log.closeAt, Date.now())
      await polling
      folder.close()
      return {
        head: lastHead,
        notices: [...new Map([...problems.values()].map((each) => [each.message, each])).values()],
      }
    },
  }
}

export type Recorder = ReturnType<typeof createRecorder>
