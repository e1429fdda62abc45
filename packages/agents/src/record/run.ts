import type { StepDraft } from '@anabranch/conversation'
import {
  type Environment,
  type ExternalAgent,
  type Files,
  type Hash,
  headline,
  type Notice,
  newRunId,
  type RunId,
  type RunRecord,
  type StepRecord,
} from '@anabranch/core'
import { type Needs, runRecord } from '@anabranch/graph'
import { type Places, placesOfRun } from './places.ts'
import type { Snapshot } from './snapshots.ts'

/** The folder in which the agent works. */
export interface AgentFolder {
  snapshot(thorough?: boolean): Promise<Snapshot>
  /** Left out where the folder is not the project itself. */
  hasIgnoredChanges?(since: number): Promise<boolean>
  close(): void
}

/** What recording needs of the kernel, and of the features around it. */
export interface RecordingHost
  extends Needs<'workspace' | 'scheduler' | 'listener' | 'environments' | 'closing'> {
  draftEdit(
    from: StepRecord,
    edit: { files: Files; lead: string; name(what: string): string },
  ): Promise<StepDraft>
  /** The project's folder has this step's files, so a later apply takes it as a common ancestor. */
  markApplied(step: StepRecord): void
}

/** What the logs of one agent in one folder share. */
export interface RecordingContext extends RecordingHost {
  readonly agent: ExternalAgent
  readonly project: string
  readonly folder: AgentFolder
  environment(): Environment
}

/** The run that one or more logs go to. A new one is stored with its first step. */
export interface RecordedRun {
  readonly id: RunId
  readonly places: Places
  /** Resolves once the project's ignored files and git state are kept, with what was left out. */
  begin(): Promise<readonly Notice[]>
  /** Call it in the transaction of a step. */
  record(title: string, tree: Hash): RunRecord
  /** Removes what `begin` kept, if no step came. */
  close(): Promise<void>
}

export function recordedRun(context: RecordingContext, known?: RunId): RecordedRun {
  const { project, agent } = context
  const id = known ?? newRunId()
  let beginning: Promise<readonly Notice[]> | undefined = known && Promise.resolve([])
  const createdAt = Date.now()

  async function begin() {
    try {
      return (await context.workspace.begin(id, project, { variables: context.environment().shell })).notices
    } catch (error) {
      beginning = undefined
      throw error
    }
  }

  function add(title: string, tree: Hash): RunRecord {
    const run = runRecord({
      id,
      project,
      title: headline(title, 80),
      start: { tree, layers: null },
      createdAt,
    })
    context.store.runs.add(run)
    return run
  }

  return {
    id,
    places: known ? placesOfRun(context, known, agent) : new Map(),
    begin: () => (beginning ??= begin()),
    record: (title, tree) => context.store.runs.find(id) ?? add(title, tree),
    async close() {
      await Promise.allSettled([beginning])
      if (!context.store.runs.find(id) && !context.closing.aborted) await context.workspace.remove(id)
    },
  }
}

const preferenceOf = ({ agent, project }: RecordingContext, name: string) =>
  `recorded ${agent} ${project} ${name}`

/** The run that has a log of one of these names. */
export function findRun(context: RecordingContext, names: readonly string[]): RunId | undefined {
  const { preferences, runs } = context.store
  return names
    .flatMap((name) => preferences.get<RunId>(preferenceOf(context, name)) ?? [])
    .find((run) => runs.find(run)?.hidden === false)
}

export function rememberRun(context: RecordingContext, names: readonly string[], run: RunId) {
  for (const name of names) context.store.preferences.set(preferenceOf(context, name), run)
}
