import type { OwnerConnection } from '@anabranch/client/node'
import { type Branch, type BranchId, counted, headline, isActive, type RunId } from '@anabranch/core'
import { createLogUpdate } from 'log-update'
import { costOf, stateOf } from '../terminal/describe.ts'
import { note, plain, table } from '../terminal/output.ts'

const MAX_ROWS = 12
const FRAME_MS = 100

/** Shows a script's branches on standard error: a line as each ends or pauses and, on a terminal, what the others are doing. */
export function createStatusDisplay(connection: OwnerConnection) {
  const branches = new Map<BranchId, Branch>()
  const doing = new Map<BranchId, string>()
  const live = process.stderr.isTTY ? createLogUpdate(process.stderr, { showCursor: true }) : undefined
  let run: RunId | undefined
  let holds = 0

  function draw() {
    const working = [...branches.values()].filter((branch) => branch.run === run && isActive(branch))
    const rows = working
      .slice(0, MAX_ROWS)
      .map(({ id, number, label, status }) => [number, label, doing.get(id) ?? status])
    const more =
      working.length > MAX_ROWS
        ? `\nand ${counted(working.length - MAX_ROWS, 'more branch', 'more branches')}`
        : ''
    if (holds === 0 && rows.length > 0) live?.(plain(table(rows) + more))
    else live?.clear()
  }

  function say(text: string) {
    live?.clear()
    note(text)
  }

  const stopListening = connection.listen((event) => {
    if (event.type === 'activity' && event.activity)
      doing.set(event.branch, headline(event.activity.title) || event.activity.kind)
    if (event.type !== 'branch') return
    const branch = event.value
    const before = branches.get(branch.id)
    branches.set(branch.id, branch)
    const changed = !before || stateOf(before) !== stateOf(branch)
    if (branch.run !== run || !changed || branch.status === 'queued' || (live && isActive(branch))) return
    say(
      `${branch.number} ${branch.label}: ${stateOf(branch)}${isActive(branch) ? '' : ` · ${costOf(branch)}`}`,
    )
  })

  const timer = live && setInterval(draw, FRAME_MS).unref()
  // What the script prints must land above the live rows, which are redrawn in place.
  const write = process.stdout.write
  if (live) {
    process.stdout.write = (...input: unknown[]) => {
      live.clear()
      return Reflect.apply(write, process.stdout, input)
    }
  }

  return {
    say,
    follow(id: RunId) {
      run = id
    },
    /** Keeps the live rows away while a question is asked. */
    async hold(work: () => Promise<void>) {
      holds++
      live?.clear()
      await work().finally(() => holds--)
    },
    close() {
      stopListening()
      clearInterval(timer)
      live?.clear()
      process.stdout.write = write
    },
  }
}
