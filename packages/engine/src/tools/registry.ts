import * as z from 'zod'
import { agentTools } from '../agents/tools.ts'
import { isMcpTool } from '../mcp/names.ts'
import { mcpTool } from '../mcp/tool.ts'
import { bashTool } from './bash.ts'
import { fileTools } from './files.ts'
import { finishTool } from './finish.ts'
import type { Tool, Toolbox } from './tool.ts'

const TOOLS: readonly Tool[] = [...fileTools, bashTool, finishTool, ...agentTools]

const find = (name: string) =>
  isMcpTool(name) ? (mcpTool(name) as Tool) : TOOLS.find((tool) => tool.name === name)

export const toolbox: Toolbox = {
  find,
  definitions: () =>
    TOOLS.map(({ name, description, input }) => {
      const { $schema: _dialect, ...input_schema } = z.toJSONSchema(input, { io: 'input' })
      return { name, description, input_schema }
    }),
  titleOf(call) {
    const tool = find(call.name)
    const input = tool?.input.safeParse(call.input)
    return tool && input?.success ? tool.title(input.data) : call.name
  },
}
