import { type Agent, listMcpTools } from '@anabranch/agent'
import { withoutHidden } from '@anabranch/commands'
import { type Environment, type ModelChoice, newBranchId, type RunRecord } from '@anabranch/core'
import type { Workspace } from '@anabranch/workspace'

interface SetUp {
  run: Pick<RunRecord, 'id' | 'project' | 'start'>
  choice: ModelChoice
  environment: Environment
  /** Files that are not to be read, even as instructions. */
  hide: readonly string[]
  webSearch?: boolean
  signal: AbortSignal
}

/** The built-in agent's settings for a run, with the project's instructions and MCP tools. */
export async function setUpBuiltin(
  { agent, workspace }: { agent: Agent; workspace: Workspace },
  { run: { id, project, start }, choice, environment, hide, webSearch, signal }: SetUp,
) {
  const mcp = await listMcpTools(agent.mcp, project, environment, signal)
  const view = workspace.view({ run: id, project, branch: newBranchId() }, start)
  const setup = await agent.setups.read(project, environment, withoutHidden(view, project, hide))
  return {
    settings: agent.settingsFor(choice, { project, setup }, { tools: mcp.tools, webSearch }),
    notices: [...setup.notices, ...mcp.notices],
  }
}
