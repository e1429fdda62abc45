import { chooseModel } from '@anabranch/agent'
import { newRunId, type StepId, type StepRecord } from '@anabranch/core'
import { beginImport, derivedId, runRecord } from '@anabranch/graph'
import { factsOf, spendOf } from '@anabranch/models'
import type { DatedSpend } from '@anabranch/store'
import { combineUsage, tokensOf } from '@anabranch/transcripts'
import { EMPTY_TREE } from '@anabranch/trees'
import type { ImportsDeps } from './feature.ts'
import type { Destination, Recorder } from './import.ts'
import { logBranches } from './log-branches.ts'
import { type LogHeading, type LogStep, unpackObjects } from './messages.ts'

const NO_FILES = { tree: EMPTY_TREE, layers: null }

/** Records what the store lacks of one transcript. */
export function recordLog(
  deps: ImportsDeps,
  { project, environment }: Destination,
  heading: LogHeading,
): Recorder {
  const { store, agent } = deps
  const { addStep } = deps.importer
  const now = Date.now()
  const known = heading.landmarks
    .map((id) => store.steps.find(id))
    .find((step) => step && store.runs.find(step.run)?.hidden === false)
  const { title, createdAt } = heading
  const newRun = () =>
    runRecord({ id: newRunId(), title, project, start: NO_FILES, createdAt: createdAt ?? now })
  const choice = chooseModel(agent.models, environment, {})
  const addition = beginImport(deps, known?.run ?? newRun)
  const { run } = addition
  // A fork goes on with the user's model and our tools, whatever the log was made with.
  const settings = addition.batch(() => store.objects.writeJson(agent.settingsFor(choice, { project })))
  const branches = logBranches(deps, run, settings)
  const shared = { ...NO_FILES, run, settings, merged: [], reads: [] }
  /** By the ids that the worker uses. */
  const placed = new Map<StepId | null, Pick<StepRecord, 'id' | 'depth' | 'createdAt'>>()
  const lateSpend: DatedSpend[] = []
  const replaced: [old: StepRecord, by: StepRecord][] = []

  /** A step that another run has cannot be shared with it, and gets an id of this run's own. */
  function lookUp(given: StepId): { id: StepId; stored: StepRecord | undefined } {
    const stored = store.steps.find(given)
    return stored && stored.run !== run ? lookUp(derivedId('s', `${run} ${given}`)) : { id: given, stored }
  }

  /** What the log says was spent, beyond what is already charged to `counted`. */
  function spendFor({ spend }: LogStep, step: StepRecord, counted: StepRecord | undefined): DatedSpend[] {
    if (!spend) return []
    let { usage, costUsd } = spend
    for (const row of counted ? store.spend.rowsOfStep(counted) : []) {
      usage = combineUsage(usage, row.usage, (all, part) => Math.max(all - part, 0))
      costUsd &&= Math.max(costUsd - (row.costUsd ?? 0), 0)
    }
    if (tokensOf(usage) === 0) return []
    const { model } = spend
    const { costUsd: listed, savedUsd } = spendOf(factsOf(model), usage, '5m')
    const { id, branch, createdAt } = step
    return [
      {
        run,
        branch,
        step: id,
        model,
        usage,
        costUsd: costUsd ?? listed,
        savedUsd,
        imported: true,
        createdAt,
      },
    ]
  }

  function record(given: LogStep) {
    const { id, stored } = lookUp(given.id)
    if (stored) {
      placed.set(given.id, { id, depth: stored.depth, createdAt: stored.createdAt })
      branches.met(stored)
      lateSpend.push(...spendFor(given, stored, stored))
      return
    }
    const { kind, name, content, detail } = given
    const parent = placed.get(given.parent)
    const base = placed.get(given.base)?.id ?? null
    const depth = (parent?.depth ?? 0) + 1
    const createdAt = given.time ?? parent?.createdAt ?? now
    const fields = { id, parent: parent?.id ?? null, base, kind, name, content, createdAt }
    const { branch, replaces } = branches.place(fields, given.label)
    const step = addStep(Object.assign({ branch, depth, detail }, fields, shared))
    placed.set(given.id, { id, depth, createdAt })
    if (replaces) replaced.push([replaces, step])
    for (const row of spendFor(given, step, replaces)) store.spend.addRow(row)
  }

  return {
    add(message) {
      if (message.type !== 'log-steps') return
      addition.batch(() => {
        store.objects.writePrepared(unpackObjects(message.objects))
        for (const step of message.steps) record(step)
      })
    },
    publish: () =>
      addition.publish(() => {
        for (const row of lateSpend) store.spend.addRow(row)
        for (const [old, by] of replaced) store.spend.move(old, by)
        if (lateSpend.length > 0) store.runs.touch(run)
        return branches.publish()
      }),
  }
}
