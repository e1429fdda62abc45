import {
  AnabranchError,
  type BranchOptions,
  type ImportProblem,
  type RunId,
  type StepId,
} from '@anabranch/core'
import { beginImport, defaultRunOptions, runRecord, withOptions } from '@anabranch/graph'
import type { DatedSpend } from '@anabranch/store'
import { folderHead } from '../apply/folder-branch.ts'
import type { ArchiveRecord } from '../archive/format.ts'
import { addArchivedBranch } from './archived-branch.ts'
import type { ImportsDeps } from './feature.ts'
import type { Destination, Recorder } from './import.ts'
import { type RunMessage, unpackObjects } from './messages.ts'

/** Permission to run commands and to use the network is the user's to give, not an archive's. */
const NO_PERMISSIONS = { check: null, setup: null, network: false, autoApprove: false }

/** Names what may be kept, so that no new option comes in by default. */
function safeOptions({ repeat, budgetUsd, maxSteps, artifacts, schema, hide }: BranchOptions): BranchOptions {
  return withOptions<BranchOptions>({}, { repeat, budgetUsd, maxSteps, artifacts, schema, hide })
}

const spendKey = ({ branch, step, model, usage, createdAt }: DatedSpend) =>
  [branch, step, model, usage.input, usage.output, usage.cacheRead, usage.cacheWrite, createdAt].join(' ')

/** Tells which of an archive's rows the store has already. Equal rows are matched one for one. */
function matcher(keys: readonly string[]): (key: string) => boolean {
  const unmatched = new Map<string, number>()
  for (const key of keys) unmatched.set(key, (unmatched.get(key) ?? 0) + 1)
  return (key) => {
    const count = unmatched.get(key) ?? 0
    unmatched.set(key, count - 1)
    return count > 0
  }
}

/** Records what the store lacks of an archive that has been verified. */
export function recordArchive(
  deps: ImportsDeps,
  { project }: Destination,
  { file, run }: Extract<RunMessage, { type: 'archive' }>,
  problems: ImportProblem[],
): Recorder {
  const { store } = deps
  const { startTree, options, ...fields } = run
  const newRun = () =>
    runRecord({
      ...fields,
      // The folder that `apply` writes to is chosen here, never by the archive.
      project: run.scripted ? null : project,
      start: { tree: startTree, layers: null },
      options: {
        ...defaultRunOptions(),
        ...safeOptions(options),
        cacheTtl: options.cacheTtl,
        ...NO_PERMISSIONS,
      },
    })
  const addition = beginImport(deps, store.runs.find(run.id) ? run.id : newRun)
  const hasSpend = matcher(store.spend.rowsOfRun(run.id).map(spendKey))
  const hasCheck = matcher(
    store.checks.ofRun(run.id).map(({ step, outcome }) => `${step} ${outcome.command}`),
  )
  const newSteps = new Set<StepId | null>()
  /** What would be seen at once, and so waits for the last transaction. */
  const waiting: ArchiveRecord[] = []
  const commands = { check: new Set([options.check]), setup: new Set([options.setup]) }
  /** In a run that began as a log: the first snapshot that a fork took its files from. */
  let firstFiles: StepId | undefined

  /** Whether the store has a thing with this id, which must then be in this run. */
  function isHere(found: { id: string; run: RunId } | null | undefined): boolean {
    if (!found || found.run === run.id) return Boolean(found)
    throw new AnabranchError('archive-clash', `${file} uses the id ${found.id}, which another run has.`, {
      hint: 'Nothing of it was imported. Import it with another ANABRANCH_HOME.',
    })
  }

  function addEarly(record: ArchiveRecord) {
    const { type, value } = record
    if (type === 'step') {
      if (value.kind === 'edit') firstFiles ??= value.merged[0]
      isHere(store.branches.find(value.branch))
      if (!isHere(store.steps.find(value.id))) newSteps.add(deps.importer.addStep(value).id)
      return
    }
    if (type === 'spend' && hasSpend(spendKey(value))) return
    // The journal takes a step's own spend back with it.
    const step = type === 'spend' && value.step && newSteps.has(value.step) && store.steps.find(value.step)
    if (type === 'spend' && step && step.branch === value.branch) store.spend.addRow(value)
    else waiting.push(record)
  }

  /** Returns whether that made a branch. */
  function addLate({ type, value }: ArchiveRecord): boolean {
    if (type === 'branch') {
      isHere(store.branches.find(value.id))
      if (value.parent) isHere(store.branches.find(value.parent))
      commands.check.add(value.options.check ?? null)
      commands.setup.add(value.options.setup)
      return addArchivedBranch(deps, { ...value, options: safeOptions(value.options) }, newSteps)
    }
    if (type === 'spend') store.spend.addRow(value)
    else if (type === 'result' && newSteps.has(value.step)) deps.importer.addPastResult(run.id, value)
    else if (type === 'check' && !hasCheck(`${value.step} ${value.outcome.command}`)) {
      store.checks.add({ run: run.id, id: value.step }, value.outcome)
    } else if (type === 'mark' && !store.marks.find(run.id, value.step))
      store.marks.set(run.id, value.step, value)
    else if (type === 'merge') {
      isHere(store.branches.find(value.target))
      const local = store.merges.find(value.id)
      if (!isHere(local) || (value.landed && !local?.landed)) store.merges.put(value)
    }
    return false
  }

  /** Such a run has no starting tree to be the base of an apply, so the folder here descends from that snapshot. */
  function giveFolderBase() {
    const record = store.runs.find(run.id)
    if (!firstFiles || !record?.project || folderHead(deps, record)) return
    const parent = store.steps.get(firstFiles)
    deps.apply.addFolderStep(record, { name: 'Folder', parent, tree: parent.tree })
  }

  return {
    add(message) {
      if (message.type !== 'archive-part') return
      addition.batch(() => {
        store.objects.writePrepared(unpackObjects(message.objects))
        for (const record of message.records) addEarly(record)
      })
    },
    publish() {
      const added = addition.publish(() => {
        const branches = waiting.filter(addLate).length
        giveFolderBase()
        return branches
      })
      for (const [kind, given] of added.isNew ? Object.entries(commands) : []) {
        for (const command of [...given].filter(Boolean)) {
          const message = `Its ${kind} is switched off, since an archive may not run commands here. Set it again to use it: ${command}`
          problems.push({ file, line: null, code: `${kind}-not-imported`, message })
        }
      }
      return added
    },
  }
}
