import { type AgentFolder, cutLog, promptEntries, writeSession } from '@anabranch/agents'
import {
  AnabranchError,
  type AttachRequest,
  briefingBlocks,
  EXTERNAL_AGENTS,
  type Hash,
  textOf,
} from '@anabranch/core'
import { checkHasFiles, resolveStep, runOf, scopeAt } from '@anabranch/graph'
import type { RecordingsDeps } from './recordings.ts'
import type { SavedRecording } from './saved.ts'

type Attached = NonNullable<SavedRecording['attached']>

const movedTo = (project: string, folder: string) =>
  `<update>\nYour files are now in ${folder}. Use it wherever a path above begins with ${project}, and do not touch that folder: it is the user's own.\n</update>`

/** Writes a step's files to a new folder, and its conversation as a session that its agent can resume. */
export async function prepareAttach(deps: RecordingsDeps, given: string, request: AttachRequest) {
  const step = resolveStep(deps, given)
  const { agent } = deps.history.settings(step.settings)
  if (!agent) {
    throw new AnabranchError('no-terminal-interface', `"${step.name}" is a step of the built-in agent.`, {
      hint: 'Fork it with `--agent claude-code` or `--agent codex`, and attach to that branch.',
    })
  }
  const log = cutLog(deps.store.objects, deps.history.at(step.id), agent)
  if (!log || log.unlogged.some(({ record }) => record.kind === 'reply' || record.kind === 'summary')) {
    throw new AnabranchError(
      'no-agent-log',
      `${EXTERNAL_AGENTS[agent].title} has no log up to "${step.name}".`,
      {
        hint: 'Fork it with a prompt, which translates the conversation, and attach to that branch.',
      },
    )
  }
  checkHasFiles(step)
  const { folder } = await deps.workspace.folders.make(scopeAt(deps, step), step)
  const project = runOf(deps, step.run).project ?? folder
  const isMounted = request.isMounted && project !== folder
  const unseen = log.unlogged.map(({ content }) =>
    textOf([...briefingBlocks(content()), ...content().blocks]),
  )
  if (!isMounted && project !== folder) unseen.push(movedTo(project, folder))
  const entries = [...log.entries, ...promptEntries(agent, log.entries, unseen.filter(Boolean))]
  const agentFolder = request.agentFolders[agent]
  const variables = { CLAUDE_CONFIG_DIR: agentFolder, CODEX_HOME: agentFolder }
  const { id, file } = writeSession({ ...log, entries }, { variables, cwd: isMounted ? project : folder })
  const counts = { stored: log.entries.length, written: entries.length }
  const attached: Attached = { ...counts, step: step.id, session: id, file, folder, isMounted }
  return { agent, project, attached }
}

/** Its ignored files stay in it, as in a folder that is open in an editor. */
export function attachedFolder(deps: RecordingsDeps, { step: id, folder }: Attached): AgentFolder {
  let tree: Hash | undefined
  return {
    async snapshot() {
      const at = Date.now()
      const step = resolveStep(deps, id)
      const scope = scopeAt(deps, step)
      const found = await deps.workspace.folders.read(scope, folder, tree ?? step.tree)
      tree = found.tree
      return { tree, at, notices: found.notices }
    },
    close() {},
  }
}
