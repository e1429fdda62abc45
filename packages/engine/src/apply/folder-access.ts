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
import {
  changedFiles,
  editTree,
  type FolderPlan,
  type Modes,
  queues,
  realPathOf,
  recoverWrites,
  separateInGit,
  writeFolder,
} from '@anabranch/workspace'
import { type Engine, perEngine } from '../engine.ts'
import { addedByApplies } from '../privacy/applied.ts'
import { listPaths } from './crossing.ts'
import { folderHead, keepSnapshot } from './folder-branch.ts'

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

const placeOf = ({ home, store }: Engine) => ({ home, objects: store.objects })
const noticeName = (project: string) => `interrupted apply ${project}`

export const interruptionIn = (engine: Engine, project: string) =>
  engine.store.preferences.get<Notice>(noticeName(realPathOf(project) ?? project))

async function recover(engine: Engine, project?: string) {
  const { steps, preferences } = engine.store
  const wasRecorded = (id: string) => steps.find(id as StepId) !== undefined
  for await (const { root, edited } of recoverWrites(placeOf(engine), wasRecorded, project)) {
    const kept =
      edited.length > 0 ? ` What you edited meanwhile was left as it is: ${listPaths(edited)}.` : ''
    const message = `An apply or undo was cut short, and what it had written was taken back.${kept}`
    preferences.set(noticeName(root), { code: 'interrupted-apply', message })
  }
}

/** Runs when the engine opens. A folder that cannot be put back now is tried again before its next use. */
export async function startApply(engine: Engine): Promise<void> {
  await recover(engine).catch((error: unknown) =>
    console.error(`An interrupted apply was not taken back: ${toAnabranchError(error).message}`),
  )
}

/**
 * The files that count even where the folder ignores them: those that the run began with or applied.
 * Any other was only seen while no rule matched it, and is ignored again once one does.
 */
async function trackedInFolder(engine: Engine, run: RunRecord): Promise<Hash> {
  const { objects } = engine.store
  const { tree } = folderHead(engine, run) ?? run.start
  const applied = await addedByApplies(engine, run)
  const changes = await changedFiles(objects, run.start.tree, tree)
  const seen = changes.filter(({ path, before }) => !before && !applied.has(path))
  return editTree(
    objects,
    tree,
    seen.map(({ path }) => [path, null]),
  )
}

// One line for all folders, since one project may lie inside another.
const turnsOf = perEngine(queues)

/** Snapshots the run's folder for `work`, which nothing else here overlaps. It must not wait for a branch. */
export function withFolder<T>(
  engine: Engine,
  run: RunRecord,
  environment: Environment | undefined,
  work: (folder: Folder) => T | Promise<T>,
): Promise<T> {
  const path = projectOf(run)
  return turnsOf(engine)('folders', async () => {
    await recover(engine, path)
    const tracked = await trackedInFolder(engine, run)
    const options = { variables: (environment ?? engine.environment).shell, signal: engine.closing }
    const areSeparate = separateInGit(path, options.variables)
    return work({ path, areSeparate, ...(await engine.workspace.snapshotFolder(path, tracked, options)) })
  })
}

/** The head of the folder's branch, brought up to date. A step that takes the folder's files names it in `merged`. */
export const recordFolder = (
  engine: Engine,
  run: RunRecord,
  environment?: Environment,
): Promise<{ step: StepRecord; notices: readonly Notice[] }> =>
  withFolder(engine, run, environment, ({ tree, notices }) => ({
    step: keepSnapshot(engine, run, tree),
    notices,
  }))

/** Writes the folder, then has `record` add a step with the id that it is given. Both happen, or neither. */
export function writeAndRecord<T>(
  engine: Engine,
  plan: FolderPlan,
  record: (id: StepId) => T,
  modes?: Modes,
) {
  const id = newStepId()
  return writeFolder(placeOf(engine), plan, {
    id,
    modes,
    record: () =>
      engine.store.transaction(() => {
        engine.store.preferences.set(noticeName(plan.root), null)
        return record(id)
      }),
  })
}
