import type { Call } from '@anabranch/conversation'
import { type ToolDefinition, workOfCall } from '@anabranch/core'
import * as z from 'zod'
import { isMcpTool } from '../mcp/names.ts'
import type { Mcp } from '../mcp/servers.ts'
import { mcpTool } from '../mcp/tool.ts'
import { skillTool } from '../setup/on-demand.ts'
import type { Setups } from '../setup/project.ts'
import { subagentTools } from '../subagents/tools.ts'
import { bashTool } from '../tools/bash.ts'
import { fetchTool } from '../tools/fetch.ts'
import { fileTools } from '../tools/files.ts'
import { finishTool } from '../tools/finish.ts'
import { serviceTool } from '../tools/services.ts'
import { todoTool } from '../tools/todos.ts'
import type { Tool } from '../tools/tool.ts'
import { viewPageTool } from '../tools/view-page.ts'

const TOOLS: readonly Tool[] = [
  ...fileTools,
  bashTool,
  serviceTool,
  viewPageTool,
  fetchTool,
  todoTool,
  finishTool,
  ...subagentTools,
]

export type Toolbox = ReturnType<typeof createToolbox>

export function createToolbox(mcp: Mcp, setups: Setups) {
  const tools = [...TOOLS, skillTool(setups) as Tool]
  const find = (name: string) =>
    isMcpTool(name) ? (mcpTool(mcp, name) as Tool) : tools.find((tool) => tool.name === name)
  return {
    find,
    /** What a new run records. Every branch of a run has the same list, or forks would lose the cache. */
    definitions: (): ToolDefinition[] =>
      tools.map(({ name, description, input }) => {
        const { $schema: _dialect, ...input_schema } = z.toJSONSchema(input, { io: 'input' })
        return { name, description, input_schema }
      }),
    describe(call: Call, output: string) {
      const tool = find(call.name)
      const input = tool?.input.safeParse(call.input)
      return {
        title: tool && input?.success ? tool.title(input.data) : call.name,
        work: workOfCall(call, output, null),
        external: tool?.external,
      }
    },
  }
}
