import {
  AnabranchError,
  type Environment,
  type Hash,
  type Notice,
  newStepId,
  type RunRecord,
  type StepId,
  type StepRecord,
  toAnabranchError,
} from '@anabranch/core'
import type { Records } from '@anabranch/graph'
import { changedFiles, withChanges } from '@anabranch/trees'
import {
  type FolderPlan,
  type Modes,
  realPathOf,
  recoverWrites,
  separateInGit,
  writeFolder,
} from '@anabranch/workspace'
import pLimit from 'p-limit'
import { addedByApplies } from '../privacy/applied.ts'
import type { ApplyDeps } from './feature.ts'
import { folderHead, keepSnapshot } from './folder-branch.ts'
import { listPaths } from './preview.ts'

/** The user's folder as it is now. It is only good until the work that was given it ends. */
export interface Folder {
  readonly path: string
  readonly tree: Hash
  readonly notices: readonly Notice[]
  /** For merges with it, which must not take two files of its repository for one that moved. */
  readonly areSeparate: ReturnType<typeof separateInGit>
}

export function projectOf({ project }: RunRecord): string {
  if (project !== null) return project
  throw new AnabranchError('no-folder', 'This run has no folder.', {
    hint: 'Write its files to a new folder with `anabranch checkout BRANCH DIR`, or save a patch with `anabranch apply BRANCH --patch FILE`.',
  })
}

const placeOf = ({ store: { home, objects } }: Records) => ({ home, objects })
const noticeName = (project: string) => `interrupted apply ${project}`

export const interruptionIn = (records: Records, project: string) =>
  records.store.preferences.get<Notice>(noticeName(realPathOf(project) ?? project))

async function recover(records: Records, project?: string) {
  const { steps, preferences } = records.store
  const wasRecorded = (id: string) => steps.find(id as StepId) !== undefined
  for await (const { root, edited } of recoverWrites(placeOf(records), wasRecorded, project)) {
    const kept =
      edited.length > 0 ? ` What you edited meanwhile was left as it is: ${listPaths(edited)}.` : ''
    const message = `An apply or undo was cut short, and what it had written was taken back.${kept}`
    preferences.set(noticeName(root), { code: 'interrupted-apply', message })
  }
}

/**
 * The files that count even where the folder ignores them: those that the run began with or applied.
 * Any other was only seen while no rule matched it, and is ignored again once one does.
 */
async function trackedInFolder(records: Records, run: RunRecord): Promise<Hash> {
  const { objects } = records.store
  const { tree } = folderHead(records, run) ?? run.start
  const applied = await addedByApplies(records, run)
  const changes = await changedFiles(objects, run.start.tree, tree)
  const seen = changes.filter(({ path, before }) => !before && !applied.has(path))
  return withChanges(objects, tree, seen, 'before')
}

export interface ApplyContext extends ApplyDeps {
  /** Snapshots the run's folder for `work`, which nothing else here overlaps. It must not wait for a branch. */
  withFolder<T>(
    run: RunRecord,
    environment: Environment | undefined,
    work: (folder: Folder) => T | Promise<T>,
  ): Promise<T>
}

/** Takes back what was cut short. A folder that cannot be put back now is tried again before its next use. */
export async function openFolders(deps: ApplyDeps): Promise<ApplyContext['withFolder']> {
  await recover(deps).catch((error: unknown) =>
    console.error(`An interrupted apply was not taken back: ${toAnabranchError(error).message}`),
  )
  // One queue for all folders, since one project may lie inside another.
  const inTurn = pLimit(1)
  return (run, environment, work) => {
    const path = projectOf(run)
    return inTurn(async () => {
      await recover(deps, path)
      const tracked = await trackedInFolder(deps, run)
      const options = { variables: (environment ?? deps.environment).shell, signal: deps.closing }
      const areSeparate = separateInGit(path, options.variables)
      return work({ path, areSeparate, ...(await deps.workspace.snapshotFolder(path, tracked, options)) })
    })
  }
}

/** The head of the folder's branch, brought up to date. A step that takes the folder's files names it in `merged`. */
export const recordFolder = (
  deps: ApplyContext,
  run: RunRecord,
  environment?: Environment,
): Promise<{ step: StepRecord; notices: readonly Notice[] }> =>
  deps.withFolder(run, environment, ({ tree, notices }) => ({
    step: keepSnapshot(deps, run, tree),
    notices,
  }))

/** Writes the folder, then has `record` add a step with the id that it is given. Both happen, or neither. */
export function writeAndRecord<T>(
  records: Records,
  plan: FolderPlan,
  record: (id: StepId) => T,
  modes?: Modes,
) {
  const id = newStepId()
  return writeFolder(placeOf(records), plan, {
    id,
    modes,
    record: () =>
      records.store.transaction(() => {
        records.store.preferences.set(noticeName(plan.root), null)
        return record(id)
      }),
  })
}
