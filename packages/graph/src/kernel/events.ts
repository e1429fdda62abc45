import type {
  Activity,
  BranchId,
  BranchRecord,
  DurableEvent,
  Progress,
  RunId,
  ServerEvent,
} from '@anabranch/core'
import type { Store, StoredEvent } from '@anabranch/store'

type BranchKey = Pick<BranchRecord, 'id' | 'run'>
type Listener = (events: readonly ServerEvent[]) => void

/** Tells clients what was recorded, and what branches are doing meanwhile. */
export interface Events {
  /** Starts an activity with no text yet, in place of the branch's last. */
  begin(branch: BranchKey, kind: Activity['kind'], title?: string): void
  append(branch: BranchKey, text: string): void
  /** Says that the branch's command waits for its turn, until what this returns is called. */
  queue(branch: BranchKey): () => void
  clear(branch: BranchKey): void
  /** Ends a branch's activity, and has every client load everything again. */
  reset(branch: BranchId): void
  progress(progress: Progress): void
  /** Gives the durable events after `after`, then `ready`, then what follows. Returns how to stop. */
  subscribe(after: number | undefined, listener: Listener): () => void
  /** Resolves with the next events, or when the signal fires. */
  next(signal: AbortSignal): Promise<void>
  close(): void
}

const FRAME_MS = 16
/** Of a longer text, late joiners get the end. The recorded step has all of it. */
const KEPT_CHARACTERS = 100_000
const REPLAY_LIMIT = 20_000

export function createEvents(
  events: Store['events'],
  view: (events: StoredEvent[]) => DurableEvent[],
): Events {
  const listeners = new Set<Listener>()
  const current = new Map<BranchId, { run: RunId; branch: BranchId; activity: Activity }>()
  /** Per branch, the text not sent yet; null when the whole activity must be sent. */
  const unsent = new Map<BranchId, { run: RunId; text: string | null }>()
  const progress = new Map<string, Progress>()
  let sent = events.latest()
  let timer: NodeJS.Timeout | undefined
  let closed = false

  const schedule = () => {
    if (!closed) timer ??= setTimeout(flush, FRAME_MS)
  }
  events.listen(schedule)

  function flush() {
    clearTimeout(timer)
    timer = undefined
    const batch: ServerEvent[] = listeners.size > 0 ? durableSince(sent) : []
    sent = events.latest()
    for (const [branch, { run, text }] of unsent) {
      const activity = current.get(branch)?.activity
      if (text !== null) batch.push({ type: 'delta', run, branch, text })
      else batch.push({ type: 'activity', run, branch, activity: activity ? { ...activity } : null })
    }
    for (const item of progress.values()) batch.push({ type: 'progress', ...item })
    unsent.clear()
    progress.clear()
    if (batch.length > 0) for (const listener of listeners) listener(batch)
  }

  function durableSince(seq: number): ServerEvent[] {
    const behind = events.latest() - seq
    if (behind < 0 || behind > REPLAY_LIMIT) return [{ type: 'reset' }]
    try {
      return view(events.since(seq))
    } catch {
      // A damaged record must not end the stream. Loading it again gives the client the error itself.
      return [{ type: 'reset' }]
    }
  }

  function note({ id, run }: BranchKey, text: string | null) {
    unsent.set(id, { run, text })
    schedule()
  }

  function begin(branch: BranchKey, kind: Activity['kind'], title = '') {
    const activity = { kind, title, since: Date.now(), text: '' }
    current.set(branch.id, { run: branch.run, branch: branch.id, activity })
    note(branch, null)
    return activity
  }

  return {
    begin,
    queue(branch) {
      const { kind = 'tool', title = '' } = current.get(branch.id)?.activity ?? {}
      const queued = begin(branch, 'queued', `Waiting for other commands to finish: ${title}`)
      return () => {
        if (current.get(branch.id)?.activity === queued) begin(branch, kind, title)
      }
    },
    append(branch, text) {
      const activity = current.get(branch.id)?.activity
      if (!activity) return
      activity.text += text
      const overflows = activity.text.length > 2 * KEPT_CHARACTERS
      if (overflows) activity.text = activity.text.slice(-KEPT_CHARACTERS)
      const earlier = unsent.get(branch.id)
      note(branch, overflows || earlier?.text === null ? null : (earlier?.text ?? '') + text)
    },
    clear(branch) {
      if (current.delete(branch.id)) note(branch, null)
    },
    reset(branch) {
      const run = current.get(branch)?.run
      if (run && current.delete(branch)) note({ id: branch, run }, null)
      flush()
      for (const listener of listeners) listener([{ type: 'reset' }])
    },
    progress(item) {
      progress.set(item.task, item)
      schedule()
    },
    subscribe(after, listener) {
      flush()
      const activities = [...current.values()].map((entry) => ({ ...entry, activity: { ...entry.activity } }))
      listener([...durableSince(after ?? sent), { type: 'ready', seq: sent, activities }])
      listeners.add(listener)
      return () => void listeners.delete(listener)
    },
    next: (signal) =>
      new Promise((resolve) => {
        const done = () => {
          listeners.delete(done)
          signal.removeEventListener('abort', done)
          resolve()
        }
        listeners.add(done)
        signal.addEventListener('abort', done)
      }),
    close() {
      flush()
      closed = true
      listeners.clear()
    },
  }
}
