import { existsSync, realpathSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import {
  type AgentFolder,
  createRecorder,
  type Recorder,
  type RecordingHost,
  STALLED_FILE,
} from '@anabranch/agents'
import { isAlive } from '@anabranch/concurrency'
import {
  AnabranchError,
  type AttachRequest,
  type Environment,
  type HookEvent,
  type Notice,
  newBranchId,
  type Recording,
  type RecordingOutcome,
  type StartRecording,
  toAnabranchError,
} from '@anabranch/core'
import { derivedId, type Needs, runOf } from '@anabranch/graph'
import type { Apply } from '../apply/feature.ts'
import { folderHead } from '../apply/folder-branch.ts'
import type { Edits } from '../edits/edits.ts'
import { resolveFolder } from '../runs/projects.ts'
import { attachedFolder, prepareAttach } from './attach.ts'
import { type SavedRecording, savedRecordings } from './saved.ts'

interface Active {
  saved: SavedRecording
  recorder: Recorder
  folder: AgentFolder
  environment: Environment
  /** By log: the sessions that work in another folder. */
  elsewhere: Map<unknown, Notice>
  ending?: Promise<RecordingOutcome>
}

/** A git worktree inside the project has files of its own. */
function isInProject(cwd: string, project: string): boolean {
  for (let at = realpathSync(cwd); at !== project; at = dirname(at))
    if (at === dirname(at) || existsSync(join(at, '.git'))) return false
  return true
}

export type RecordingsDeps = Needs<
  'workspace' | 'environment' | 'environments' | 'closing' | 'scheduler' | 'listener'
> & { edits: Edits; apply: Pick<Apply, 'addFolderStep'> }

/** Records the sessions that users hold with their own agents. */
export function createRecordings(deps: RecordingsDeps) {
  const files = savedRecordings(deps.store.home)
  const active = new Map<string, Active>()
  const host: RecordingHost = {
    ...deps,
    draftEdit: async (from, edit) => (await deps.edits.draftEdit(from, edit)).draft,
    markApplied({ id, run: runId, tree }) {
      const run = runOf(deps, runId)
      const parent = folderHead(deps, run)
      if (tree !== (parent ?? run.start).tree)
        deps.apply.addFolderStep(run, { name: 'Folder', parent, tree, merged: [id] })
    },
  }

  function projectFolder(project: string, { shell }: Environment): AgentFolder {
    const tracker = deps.workspace.track(project, { variables: shell })
    async function snapshot(thorough?: boolean) {
      const at = Date.now()
      const { tree, notices } = await tracker.snapshot(thorough)
      return { tree, at, notices }
    }
    return { ...tracker, snapshot }
  }

  function activate(saved: SavedRecording, environment = deps.environment): Active {
    const { id, agent, project, pid, attached } = saved
    const folder = attached ? attachedFolder(deps, attached) : projectFolder(project, environment)
    const context = { ...host, agent, project, folder, environment: () => recording.environment }
    const recorder = createRecorder(context, {
      attached,
      isOneProcess: pid !== undefined,
      onLog(file) {
        if (pid === undefined || saved.logs.includes(file)) return
        saved.logs.push(file)
        files.save(saved)
      },
      onPoll: () => checkOn(saved),
    })
    const recording: Active = { saved, recorder, folder, environment, elsewhere: new Map() }
    active.set(id, recording)
    return recording
  }

  function get(id: string, environment?: Environment): Active {
    const saved = active.get(id)?.saved ?? files.find(id)
    if (!saved) {
      throw new AnabranchError('unknown-recording', `There is no recording ${id}.`, {
        hint: 'Start one with `anabranch record`.',
        kind: 'not-found',
      })
    }
    const recording = active.get(id) ?? activate(saved, environment)
    recording.environment = environment ?? recording.environment
    return recording
  }

  const view = ({ id, agent, project, attached }: SavedRecording): Recording => ({
    id,
    agent,
    project,
    hooksFolder: files.folderOf(id),
    attached: attached && { folder: attached.folder, session: attached.session },
  })

  async function finish({ saved, recorder, elsewhere }: Active): Promise<RecordingOutcome> {
    const { head, notices } = await recorder.end(saved.logs.filter((log) => !elsewhere.has(log)))
    // A server that is closing stores nothing more, so the next one has to.
    if (!deps.closing.aborted) files.remove(saved.id)
    return {
      run: head?.run ?? null,
      branch: head?.branch ?? null,
      notices: [...elsewhere.values(), ...notices],
    }
  }

  function end(id: string): Promise<RecordingOutcome> {
    const recording = get(id)
    recording.ending ??= finish(recording).finally(() => active.delete(id))
    return recording.ending
  }

  const report = (error: unknown) => console.error(`A recording failed: ${toAnabranchError(error).message}`)

  /** Lets its hooks send again, and ends it if the process that it lasts for has gone. */
  function checkOn({ id, pid }: SavedRecording) {
    rmSync(join(files.folderOf(id), STALLED_FILE), { force: true })
    if (pid !== undefined && !isAlive(pid)) end(id).catch(report)
  }

  return {
    end,
    async start({
      agent,
      pid,
      environment = deps.environment,
      ...request
    }: StartRecording): Promise<Recording> {
      const project = await resolveFolder(request.project, environment)
      const id = (pid === undefined ? derivedId('b', `${agent} ${project}`) : newBranchId()).replace('b', 'h')
      const saved = files.find(id) ?? files.add({ id, agent, project, pid })
      if (pid === undefined) return view(saved)
      // The first snapshot reads every file, which the agent must not have to wait for.
      await get(id, environment)
        .folder.snapshot(true)
        .catch(async (error: unknown) => {
          await end(id)
          throw error
        })
      return view(saved)
    },
    async attach(step: string, request: AttachRequest): Promise<Recording> {
      const id = newBranchId().replace('b', 'h')
      const saved = files.add({ id, pid: request.pid, ...(await prepareAttach(deps, step, request)) })
      await get(id, request.environment).folder.snapshot()
      return view(saved)
    },
    async handleHook(
      id: string,
      event: HookEvent,
      { late = false, environment }: { late?: boolean; environment?: Environment } = {},
    ) {
      const { saved, recorder, elsewhere, ending } = get(id, environment)
      const { attached, project } = saved
      const folder = attached && !attached.isMounted ? attached.folder : project
      if (
        event.hook_event_name === 'SessionStart' &&
        event.source !== 'compact' &&
        !isInProject(event.cwd, folder)
      ) {
        const message = `The session in ${event.cwd} was not recorded. Run \`anabranch record\` in that folder.`
        elsewhere.set(event.transcript_path, { code: 'other-folder', message })
      }
      if (!ending && !elsewhere.has(event.transcript_path)) await recorder.handleHook(event, late)
    },
    tokenOf: (id: string) => (active.get(id)?.saved ?? files.find(id))?.token,
    isBusy: () => [...active.values()].some(({ recorder }) => recorder.isOpen()),
    /** Tells hooks where this server is, and takes up what the last one left. */
    announce(url: string) {
      try {
        files.announce(url)
        for (const saved of files.list()) checkOn(saved)
      } catch (error) {
        report(error)
      }
    },
    async close() {
      files.withdraw()
      await Promise.all([...active.values()].map(({ recorder }) => recorder.end()))
    },
  }
}
