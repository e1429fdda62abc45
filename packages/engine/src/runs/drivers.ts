import { type Agent, admitModel, settingsOf } from '@anabranch/agent'
import type { ExternalDriver } from '@anabranch/agents'
import { lineage, textBlock } from '@anabranch/conversation'
import { AnabranchError, agentOf, agentTitle } from '@anabranch/core'
import type { BranchHandle, Driver, StartRequest } from '@anabranch/graph'
import type { Workspace } from '@anabranch/workspace'
import { setUpBuiltin } from './builtin-settings.ts'

const HANDOVER =
  '<update>\nThe conversation so far was held with another agent. Your files are as it left them, but you may not ' +
  'have its tools: use your own.\n</update>'

/** Tells an agent that the latest reply was not its own. */
function handOver(branch: BranchHandle) {
  const agent = agentOf(settingsOf(branch))
  const steps = [...lineage(branch.head())]
  const since = steps.findIndex(({ record }) => record.kind === 'reply')
  const reply = steps[since]?.record
  if (!reply || reply.detail.imported || agentOf(branch.history.settings(reply.settings)) === agent) return
  const name = `Hand over to ${agentTitle(agent)}`
  if (steps.slice(0, since).some(({ record }) => record.kind === 'edit' && record.name.startsWith(name)))
    return
  if (branch.head().record.detail.final && !branch.hasMessages()) return
  branch.append({
    kind: 'edit',
    name,
    content: { blocks: [textBlock(HANDOVER)] },
    detail: { origin: 'engine' },
  })
}

interface Drivers {
  agent: Agent
  external: ExternalDriver
  workspace: Workspace
}

/** The kernel's one driver, which hands each branch to the agent that its settings name. */
export function routeDrivers({ agent, external, workspace }: Drivers): Driver {
  /** The other agent's model and tools mean nothing here, so it is set up as for a new run. */
  async function admitBuiltin({ run, hide, selection, environment }: StartRequest) {
    const choice = await admitModel(agent.models, environment, selection, undefined)
    const { signal } = new AbortController()
    return (await setUpBuiltin({ agent, workspace }, { run, choice, environment, hide, signal })).settings
  }

  return {
    async admit(request) {
      const { inherited, selection, environment } = request
      const wanted = selection.agent ?? agentOf(inherited)
      if (wanted === 'builtin') return inherited.agent ? admitBuiltin(request) : agent.admit(request)
      if (!request.run.scripted) return external.admit(wanted, selection, environment, inherited)
      throw new AnabranchError('scripted-run', "This run's agent is a script, and cannot be changed.", {
        hint: 'Start a run of your own.',
      })
    },
    prepare: handOver,
    run(branch, signal) {
      const name = settingsOf(branch).agent
      return name ? external.run(branch, name, signal) : agent.run(branch, signal)
    },
    async ask(branch, question, signal) {
      const name = settingsOf(branch).agent
      if (!name) return agent.ask(branch, question, signal)
      throw new AnabranchError('cannot-ask', `${agentTitle(name)} answers no questions on the side.`, {
        hint: 'Use its results or its transcript, or write the text yourself.',
      })
    },
    describeCall: agent.describeCall,
    release: async (branch) => void (await Promise.all([agent.release(branch), external.release(branch)])),
  }
}
