import { type FSWatcher, watch } from 'node:fs'
import { join } from 'node:path'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { queues } from '@anabranch/concurrency'
import { type Hash, type Notice, systemCode } from '@anabranch/core'
import { ancestorsOf, below, EMPTY_TREE } from '@anabranch/trees'
import type { Context } from '../api/context.ts'
import type { Tasks } from '../api/tasks.ts'
import type { SnapshotOptions } from '../api/types.ts'
import { touchedSince } from '../apply/activity.ts'
import { statOf } from '../disk/entries.ts'
import { type ProjectScan, rescanProject, scanProject } from '../project/snapshots.ts'
import { IGNORE_FILE } from '../snapshot/ignore-rules.ts'

/** Takes many snapshots of one folder. On Linux each costs what has changed, and elsewhere a look at every file. */
export interface FolderTracker {
  /** `thorough` looks at every file, which also finds writes that the system does not report, as through mmap. */
  snapshot(thorough?: boolean): Promise<{ tree: Hash; notices: Notice[] }>
  /** Whether an ignored file, or git's HEAD, was written after a time. */
  hasIgnoredChanges(since: number): Promise<boolean>
  close(): void
}

/** The kernel drops events without a word once 16,384 wait, in a queue that all watches of a process share. */
const MOST_EVENTS = 4000
let eventCount = 0

/** Only Linux has queued a write's event by the time the writer exits. */
const CAN_WATCH = process.platform === 'linux'

function directoryWatches(root: string) {
  const watchers = new Map<string, FSWatcher>()
  let changed = new Set<string>()
  let countedFrom = eventCount
  let isWorking = CAN_WATCH

  function stop(under = '') {
    for (const [path, watcher] of watchers) {
      if (under !== '' && !`${path}/`.startsWith(`${under}/`)) continue
      watcher.close()
      watchers.delete(path)
    }
  }

  function giveUp() {
    isWorking = false
    stop()
  }

  function onEvent(directory: string, name: string | null) {
    eventCount++
    const path = below(directory, name ?? '')
    changed.add(path)
    // A watch follows its directory when that is moved, and ends when it is removed.
    if (watchers.has(path)) stop(path)
  }

  return {
    close: giveUp,
    /** Call it before the directory is read, so that no write falls between the two. */
    add(path: string) {
      if (!isWorking || watchers.has(path)) return
      try {
        const watcher = watch(join(root, path), { persistent: false }, (_, name) => onEvent(path, name))
        watchers.set(path, watcher.on('error', giveUp))
      } catch (error) {
        if (!['ENOENT', 'EACCES'].includes(systemCode(error) ?? '')) giveUp()
      }
    },
    /** The paths written since the last call. Null where they are not known. */
    async take(): Promise<ReadonlySet<string> | null> {
      // The second turn follows a poll that began after this call.
      await nextTurn()
      await nextTurn()
      const paths = changed
      const mayHaveLost = eventCount - countedFrom > MOST_EVENTS
      changed = new Set()
      countedFrom = eventCount
      if (mayHaveLost) stop()
      return isWorking && !mayHaveLost ? paths : null
    },
  }
}

/** For each directory, the names in it that need a look. Null for one that is new, or inside a new one. */
function namesToVisit(paths: ReadonlySet<string>) {
  const names = new Map<string, Set<string>>()
  for (const path of paths) {
    let directory = ''
    for (const name of path.split('/')) {
      names.set(directory, (names.get(directory) ?? new Set<string>()).add(name))
      directory = below(directory, name)
    }
  }
  return (directory: string) =>
    directory !== '' && [directory, ...ancestorsOf(directory)].some((path) => paths.has(path))
      ? null
      : (names.get(directory) ?? new Set<string>())
}

export function trackFolder(
  context: Context,
  tasks: Tasks,
  project: string,
  { variables }: Pick<SnapshotOptions, 'variables'> = {},
): FolderTracker {
  const watches = directoryWatches(project)
  const inTurn = queues()
  /** `whole` is the last scan that looked at every file. */
  let last: { tree: Hash; whole: ProjectScan } | undefined
  let untracked: string | undefined

  async function scan(thorough: boolean, signal: AbortSignal) {
    const paths = await watches.take()
    const before = last
    // After a failure, what had changed is no longer known.
    last = undefined
    const changesRules = (path: string) => path.split('/').at(-1) === IGNORE_FILE
    const known = before && !thorough && paths && ![...paths].some(changesRules) && namesToVisit(paths)
    const changedIn = (directory: string) => {
      watches.add(directory)
      return known ? known(directory) : null
    }
    if (known) {
      const { tree, notices } = await rescanProject(context, before.whole, before.tree, { changedIn, signal })
      last = { tree, whole: before.whole }
      return { ...last, notices }
    }
    const whole = await scanProject(context, project, EMPTY_TREE, { variables, signal, changedIn })
    last = { tree: whole.tree, whole }
    untracked ??= whole.untracked.join('\0')
    return { ...last, notices: before ? [] : whole.notices }
  }

  const scanInTurn = (thorough: boolean) =>
    tasks.start(null, undefined, (signal) => inTurn('', () => scan(thorough, signal)))

  return {
    snapshot: (thorough = false) => scanInTurn(thorough),
    async hasIgnoredChanges(since) {
      const { whole } = await scanInTurn(true)
      const before = untracked
      untracked = whole.untracked.join('\0')
      if (untracked !== before) return true
      for (const path of whole.untracked.map((name) => join(whole.folder, name))) {
        const place = path.endsWith('/.git') && statOf(path)?.isDirectory() ? join(path, 'logs/HEAD') : path
        const stats = statOf(place)
        if (
          stats?.isDirectory()
            ? await touchedSince(place, context.home, since)
            : (stats?.ctimeMs ?? 0) > since
        )
          return true
      }
      return false
    },
    close: watches.close,
  }
}
