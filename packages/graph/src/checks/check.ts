import type { CommandOwner } from '@anabranch/commands'
import { forEachLimited } from '@anabranch/concurrency'
import {
  type BranchId,
  type CheckOutcome,
  type Environment,
  type Files,
  newBranchId,
  type RunId,
  type StepRecord,
} from '@anabranch/core'
import type { CommandOutcome } from '@anabranch/workspace'
import { environmentOf, type Kernel } from '../kernel/kernel.ts'
import { optionsOf } from '../record/branch-info.ts'
import { LIMITS } from '../record/limits.ts'
import { runOf } from '../record/resolve.ts'

export interface CheckRequest {
  command: string
  /** By default, these three are the owner's. */
  repeat?: number
  network?: boolean
  environment?: Environment
  /** Whose variables, hosts and hidden files count. By default, the step's own branch. */
  owner?: CommandOwner
  /** The branch whose head this is, if the check may use its directory. */
  branch?: BranchId
  signal: AbortSignal
  onOutput?(text: string): void
  onQueued?(): () => void
  /** After each run of a repeated check. */
  onRun?(): void
}

/** Notices that may explain why a check fails on a worker. */
const FROM_A_WORKER = /^(worker-(changed|setup-failed)|ignored-files-withheld)$/

const passed = (outcome: CommandOutcome) => outcome.ending === 'exited' && outcome.exitCode === 0

/** Runs a check on a step's files, throws its writes away, and records the outcome against the step. */
export async function runCheck(
  kernel: Kernel,
  step: StepRecord,
  request: CheckRequest,
): Promise<CheckOutcome> {
  const owner = request.owner ?? kernel.store.branches.find(request.branch ?? step.branch)
  const outcome = await checkFiles(kernel, step.run, step, { ...request, owner })
  kernel.store.checks.add(step, outcome)
  return outcome
}

/** The same for files that no step may hold yet. It records nothing. */
export async function checkFiles(
  kernel: Kernel,
  run: RunId,
  { tree, layers }: Files,
  request: CheckRequest,
): Promise<CheckOutcome> {
  const { command, signal, onOutput, owner = { run, options: {} } } = request
  const usual = optionsOf(kernel, owner)
  const {
    repeat = usual.repeat,
    network = usual.network,
    environment = environmentOf(kernel, owner),
  } = request
  const scope = { run, project: runOf(kernel, run).project, branch: request.branch ?? newBranchId() }
  const timeoutMs = LIMITS.checkTimeoutMs
  const atOnce = Math.min(kernel.commands.checksAtOnce(owner) ?? 1, repeat)
  const once = () =>
    kernel.commands.run(
      owner,
      // Each run has its own way through the proxy, which closes when it ends.
      atOnce > 1 ? { ...scope, branch: newBranchId() } : scope,
      { tree, layers },
      {
        command,
        timeoutMs,
        network,
        environment,
        discard: true,
        signal,
        onOutput,
        // Of several runs at once, one may wait while another works.
        onQueued: atOnce > 1 ? undefined : request.onQueued,
      },
    )

  try {
    let [passes, durationMs] = [0, 0]
    // The first that failed, or else the last.
    let shown!: CommandOutcome
    await forEachLimited(Array(repeat).keys(), atOnce, async () => {
      const outcome = await once()
      signal.throwIfAborted()
      request.onRun?.()
      passes += Number(passed(outcome))
      durationMs += outcome.durationMs
      if (!shown || passed(shown)) shown = outcome
    })
    const isShown = (code: string) => code.startsWith('host-') || (!passed(shown) && FROM_A_WORKER.test(code))
    const output = kernel.store.objects.write(
      Buffer.from(
        [
          shown.output,
          ...shown.hints,
          ...shown.notices.flatMap(({ code, message }) => (isShown(code) ? message : [])),
        ].join('\n'),
      ),
    )
    const exitCode = shown.ending === 'exited' ? shown.exitCode : null
    return { command, runs: repeat, passes, exitCode, output, durationMs }
  } finally {
    if (!request.branch) await kernel.workspace.release(scope)
  }
}
