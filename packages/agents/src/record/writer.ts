import { lineage, openCalls, type StepDraft } from '@anabranch/conversation'
import {
  type BranchId,
  externalSettings,
  hasFiles,
  headline,
  type Notice,
  type StepRecord,
} from '@anabranch/core'
import type { Listening } from '@anabranch/graph'
import { chargeLogged, draftOfLogged } from '../log/append.ts'
import type { LoggedStep } from '../log/split.ts'
import type { SideFile } from '../log/stored.ts'
import { isInGap, type StepFiles } from './files.ts'
import { addPlaces } from './places.ts'
import type { RecordedRun, RecordingContext } from './run.ts'

export interface Position {
  /** The step that the conversation stands at. */
  head: StepRecord | null
  /** With no head: the step whose files a new conversation starts from. */
  base: StepRecord | null
  /** The branch that goes on from the head. Without one, the next step begins a branch. */
  branch?: BranchId
  label?: string
  isSubagent?: boolean
}

interface Addition extends StepFiles {
  first: boolean
  sideFiles: SideFile[]
  /** For a run's first step. */
  notices: readonly Notice[]
  /** The run's first files, if the step has none. */
  startTree: StepRecord['tree']
}

const UNNAMED_MODELS = ['unknown', '<synthetic>']

/** Writes one conversation's steps, on one branch for as long as nothing else moves that. */
export function branchWriter(context: RecordingContext, run: RecordedRun, start: Position) {
  const { agent, project } = context
  const { store, scheduler, history } = context
  let at = start
  let listening: Listening | undefined
  /** The head at which the branch's status was last brought up to date. */
  let settledAt = start.head?.id

  /** A merge, a message or an undo has moved the branch away from what the terminal has. */
  function ownBranch(): BranchId | undefined {
    const branch = at.branch && store.branches.find(at.branch)
    if (!branch || branch.hidden || branch.head !== at.head?.id) return undefined
    return listening?.isOpen() || branch.inbox.length === 0 ? branch.id : undefined
  }

  function isBlocked(): boolean {
    const branch = ownBranch()
    return branch !== undefined && !listening?.isOpen() && scheduler.isBusy(branch)
  }

  function settingsFor({ spend }: LoggedStep) {
    const earlier = at.head ?? at.base
    const model = spend && !UNNAMED_MODELS.includes(spend.model) ? spend.model : undefined
    const inherited = earlier && history.settings(earlier.settings)
    return store.objects.writeJson(
      externalSettings(agent, model ?? (inherited?.agent === agent ? inherited.model : '')),
    )
  }

  /** Raises the run's limits by what the user's own session spent, so that forks keep the whole budget. */
  function raiseBudget(costUsd: number, steps: number) {
    const record = store.runs.find(run.id)
    if (!record) return
    const { budgetUsd, maxSteps } = record.options
    const raised = {
      budgetUsd: budgetUsd === null ? null : budgetUsd + costUsd,
      maxSteps: maxSteps && maxSteps + steps,
    }
    store.runs.update(record, { options: { ...record.options, ...raised } })
  }

  function write(logged: LoggedStep, { edit, notices, startTree, ...addition }: Addition): StepRecord {
    const isNewRun = !store.runs.find(run.id)
    const open = at.head ? openCalls(history.at(at.head.id)) : []
    const detail = { ...addition.detail, recorded: true as const }
    if (isNewRun && notices.length > 0) detail.notices = [...(detail.notices ?? []), ...notices]
    const typed = Boolean(logged.typed) && !(at.isSubagent && logged.kind === 'prompt')
    const draft = draftOfLogged(
      store.objects,
      open,
      { ...logged, typed },
      { ...addition, detail, agent, project },
    )
    const record = run.record(draft.name, detail.imported ? startTree : addition.files.tree)
    const settings = settingsFor(logged)
    const begin = (first: StepDraft) =>
      context.listener.addListenedBranch(
        record,
        {
          from: at.head ?? at.base,
          isFork: at.head !== null,
          settings,
          origin: at.isSubagent ? 'agent' : 'person',
          label: headline(at.label ?? draft.name, 40),
          instruction: logged.typed && logged.title ? { origin: 'person', text: logged.title } : null,
        },
        first,
      )
    const own = ownBranch()
    const first = own ? context.listener.appendListened(own, settings, edit ?? draft) : begin(edit ?? draft)
    const step = edit ? context.listener.appendListened(first.branch, settings, draft) : first
    let costUsd = 0
    const imported = Boolean(detail.imported)
    const spend: Parameters<typeof chargeLogged>[0]['spend'] = (spent) => {
      store.spend.add({ ...spent, run: run.id, branch: step.branch, imported })
      if (!imported) costUsd = spent.costUsd ?? 0
    }
    chargeLogged({ spend }, logged, step)
    raiseBudget(costUsd, edit ? 2 : 1)
    return step
  }

  /** Shows the branch as running, or as ended if its turn has. `isIdle`: the agent has stopped, wherever it was. */
  function settle(isIdle: boolean) {
    const { head } = at
    const branch = ownBranch()
    if (!head || !branch || isBlocked()) return
    const isNew = settledAt !== head.id
    const hasEnded = head.detail.final === true && !head.detail.failed
    const isOver = isIdle || head.detail.final === true
    // A compaction between two turns starts no turn.
    const mayStart = isNew && hasFiles(head) && head.kind !== 'summary' && (hasEnded || !isOver)
    if (mayStart && !listening?.isOpen()) listening = context.listener.listen(branch)
    settledAt = head.id
    if (!isOver || !listening?.isOpen()) return
    listening.end(hasEnded ? 'turn-ended' : 'stopped')
    if (context.folder.hasIgnoredChanges && !isInGap(head)) context.markApplied(head)
  }

  return {
    position: () => at,
    /** The kernel is still at work on the branch, as when it checks the last turn. */
    isBlocked,
    settle,
    /** `alongside` shares the step's transaction. */
    append(logged: LoggedStep, addition: Addition, alongside: () => void): StepRecord {
      const step = store.transaction(() => {
        alongside()
        return write(logged, addition)
      })
      if (step.branch !== at.branch) listening?.end('stopped')
      at = { isSubagent: at.isSubagent, head: step, base: null, branch: step.branch }
      context.environments.set(step.branch, context.environment())
      addPlaces(run.places, agent, step, logged.entries)
      return step
    },
    /** The conversation goes on from another step, or with null from nothing. */
    moveTo(head: StepRecord | null) {
      settle(true)
      listening?.end('stopped')
      at = { isSubagent: at.isSubagent, head, base: head ? null : (at.head ?? at.base) }
      settledAt = head?.id
    },
    /** The steps from the head back, newest first. */
    history: () => (at.head ? Array.from(lineage(history.at(at.head.id)), ({ record }) => record) : []),
    close: () => listening?.end('stopped'),
  }
}
