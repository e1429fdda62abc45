import { mayCorrect } from '@anabranch/conversation'
import { AnabranchError, type BranchRecord, type Environment, type Files } from '@anabranch/core'
import { isAllowed } from '../branches/approvals.ts'
import { inspectClaim } from '../checks/claim.ts'
import type { BranchHandle } from '../kernel/driver.ts'
import { environmentOf, type Kernel } from '../kernel/kernel.ts'
import { prepareMerge } from '../merge/merge.ts'
import { scopeOf } from '../record/branch-info.ts'
import { budgetsOver } from '../record/budgets.ts'
import { mayReadInbox, ownChildren } from '../record/children.ts'
import { runOf, stepNamed } from '../record/resolve.ts'
import { appendStep, appendToolResult } from '../steps/append.ts'
import { delegateCall } from './delegation.ts'

interface HandleOptions {
  /** Left out, it is that of whoever last started the branch. */
  environment?: Environment
  /** Only a branch's loop has one. */
  checkpoint?(): Promise<void>
}

/** Outside the branch's loop, append through it only within `scheduler.withLock`. */
export function openHandle(
  kernel: Kernel,
  key: Pick<BranchRecord, 'id' | 'run'>,
  options: HandleOptions = {},
): BranchHandle {
  const { store, history, events } = kernel
  const { id, run } = key
  const record = () => store.branches.get(id)
  const head = () => history.at(record().head)
  const environment = () => options.environment ?? environmentOf(kernel, key)
  const access = (files: Files = head().record) =>
    kernel.commands.access(record(), files, { environment: environment() })

  return {
    id,
    history,
    objects: store.objects,
    get can() {
      return kernel.commands.abilities(record())
    },
    record,
    head,
    environment,
    run: () => runOf(kernel, run),

    transaction: store.transaction,
    append: (draft) => appendStep(kernel, id, draft),
    appendResult: (call, answer) => appendToolResult(kernel, id, call, answer),
    markStarted: (call) => void kernel.writer.amend(id, { inFlight: call }),
    checkpoint: async () => options.checkpoint?.(),
    hasMessages: () => mayReadInbox(kernel, record()),
    approvalFor(command, tool, part) {
      const branch = record()
      // Named by the step before the call, since a parent and its fresh agents may all use one call id.
      const approval = { call: part ? `${branch.head}/${part}` : branch.head, command, ...(tool && { tool }) }
      return isAllowed(kernel, branch, approval) ? undefined : approval
    },
    async verifyClaim(claim) {
      const { problem } = await inspectClaim(kernel, record(), head().record, claim)
      return problem && { problem, mayRetry: mayCorrect(head()) }
    },

    budgets: () => budgetsOver(kernel, runOf(kernel, run), record()),
    spend: (spend) => store.spend.add({ ...spend, run, branch: id, imported: false }),
    show: (kind, title) => events.begin(key, kind, title),
    stream: (text) => events.append(key, text),

    view: (files, owner = id) => kernel.commands.view(record(), files, owner),
    checkUrl: (url) => kernel.commands.checkUrl(record(), url),
    takeRefusals: (mask) => kernel.commands.takeRefusals(id, mask),
    exec: (files, command) =>
      kernel.commands.run(record(), scopeOf(kernel, key), files, {
        ...command,
        environment: environment(),
        onOutput: (text) => events.append(key, text),
        onQueued: () => events.queue(key),
      }),
    access,
    checkout: async (files = head().record, signal = kernel.closing) =>
      kernel.workspace.checkout(scopeOf(kernel, key), files, await access(files), signal),

    children: () => ownChildren(kernel, record()),
    delegate: (call, signal, from) =>
      delegateCall(
        kernel,
        record(),
        from === undefined ? head().record : stepNamed(kernel, record(), from),
        call,
        signal,
      ),
    prepareMerge: (request) => prepareMerge(kernel, id, request),
  }
}

export async function ask(
  kernel: Kernel,
  ...[branch, question, environment, signal = kernel.closing]: Parameters<Kernel['ask']>
) {
  const handle = openHandle(kernel, branch, { environment })
  if (kernel.driver.ask) return kernel.driver.ask(handle, question, AbortSignal.any([signal, kernel.closing]))
  const message = `The agent of branch ${branch.number} answers no questions on the side.`
  throw new AnabranchError('cannot-ask', message, {
    hint: 'Use its results or its transcript, or write the text yourself.',
  })
}
