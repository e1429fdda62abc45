import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import {
  type BranchRecord,
  type OpenTerminal,
  type StepRecord,
  type Terminal,
  type TerminalInput,
  toAnabranchError,
} from '@anabranch/core'
import pLimit from 'p-limit'
import { findPty, startPty } from './pty.ts'
import { recordApart, recordOnBranch } from './record.ts'
import { createScreen, type Viewer } from './screen.ts'
import { interactiveShell, PROMPT_MARK } from './shell.ts'
import type { TerminalsDeps } from './terminals.ts'

const UNWATCHED_MS = 30 * 60_000

export type Session = Awaited<ReturnType<typeof startSession>>

/** Starts a shell: at a branch's head in that branch's checkout, and on any other step in one of its own. */
export async function startSession(
  deps: TerminalsDeps,
  { step, branch }: { step: StepRecord; branch: BranchRecord | undefined },
  { columns, rows, environment }: OpenTerminal,
) {
  const library = findPty(deps.store.home)
  const owner = branch?.head === step.id && !branch.hidden && !branch.archived ? branch : undefined
  const { checkout, access } = await (owner
    ? deps.checkouts.checkoutOfBranch(owner, environment)
    : deps.checkouts.checkoutOfStep(step, branch, { environment }))
  // A checkout closes with its last process, and the shell's last changes may have to wait for their step.
  const keeper = await checkout.spawn({ argv: ['/bin/sh', '-c', 'read -r _'] })
  const leave = () => (owner ? keeper.kill() : checkout.close())
  const options = { ...library, columns, rows, confined: deps.workspace.can.confinesFiles }
  const shell = await startPty(checkout, interactiveShell(access), options).catch(async (error) => {
    await leave()
    throw error
  })

  const screen = createScreen(access.mask)
  const view: Terminal = {
    id: randomUUID(),
    run: step.run,
    step: step.id,
    branch: owner?.id ?? null,
    recorded: [],
    ended: false,
    exitCode: null,
    notices: access.hints.map((message) => ({ code: 'command-hint', message })),
    error: null,
  }
  const announce = () => screen.announce({ type: 'state', terminal: view })
  let latest = step
  let typed = false
  let watchedAt = Date.now()

  async function record(last: boolean) {
    try {
      const made = await deps.store.inUse.during(() =>
        owner
          ? recordOnBranch(deps, checkout, owner.id, last)
          : recordApart(deps, checkout, latest, deps.store.branches.find(view.branch ?? step.branch)),
      )
      view.error = null
      if (made) {
        latest = made
        view.recorded.push(made.id)
        Object.assign(view, { branch: made.branch, notices: made.detail.notices ?? [] })
      }
    } catch (error) {
      view.error = toAnabranchError(error).toJSON()
    }
    announce()
  }

  /** One at a time, and prompts that come meanwhile share the next. */
  const inTurn = pLimit(1)
  function recordSoon() {
    if (typed && inTurn.pendingCount === 0) void inTurn(record, false)
  }

  async function showOutput(signal: AbortSignal) {
    let tail = ''
    for await (const text of shell.output) {
      if ((tail + text).includes(PROMPT_MARK)) recordSoon()
      tail = (tail + text).slice(1 - PROMPT_MARK.length)
      await screen.print(text, signal)
    }
    screen.flush()
  }

  /** Resolves once the shell has gone and its changes are recorded. The signal ends it. */
  async function run(signal: AbortSignal) {
    const watch = setInterval(() => {
      if (screen.viewers.size === 0 && Date.now() - watchedAt > UNWATCHED_MS) void shell.kill()
    }, 60_000)
    try {
      const shown = showOutput(signal)
      const stopped = signal.aborted ? Promise.resolve() : once(signal, 'abort')
      view.exitCode = await Promise.race([shell.exited, stopped.then(() => null)])
      await shell.kill()
      await shown
      await inTurn(() => (typed ? record(true) : undefined))
      await leave()
    } finally {
      clearInterval(watch)
      view.ended = true
      announce()
      for (const viewer of screen.viewers) viewer.close()
    }
  }

  /** Returns how to stop watching. */
  function attach(viewer: Viewer): () => void {
    void viewer.send({ type: 'replay', text: screen.recent() })
    void viewer.send({ type: 'state', terminal: view })
    if (view.ended) viewer.close()
    else screen.viewers.add(viewer)
    return () => {
      screen.viewers.delete(viewer)
      watchedAt = Date.now()
    }
  }

  function write(input: TerminalInput) {
    typed ||= input.type === 'input'
    shell.write(input)
  }

  return { view, run, attach, write }
}
