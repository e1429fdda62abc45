import type { ToolDefinition } from '@anabranch/core'
import * as z from 'zod'
import { agentTools } from '../agents/tools.ts'
import type { Call } from '../record/calls.ts'
import { bashTool } from './bash.ts'
import { fileTools } from './files.ts'
import { finishTool } from './finish.ts'
import type { Tool } from './tool.ts'

// A function, since tools record steps and steps are named by their tools.
const allTools = (): Tool[] => [...fileTools, bashTool, finishTool, ...agentTools()]

export const findTool = (name: string) => allTools().find((tool) => tool.name === name)

/** What a new run records. Every branch of a run has the same list, or forks would lose the cache. */
export const toolDefinitions = (): ToolDefinition[] =>
  allTools().map(({ name, description, input }) => {
    const { $schema: _dialect, ...input_schema } = z.toJSONSchema(input, { io: 'input' })
    return { name, description, input_schema }
  })

export function titleOfCall(call: Call): string {
  const tool = findTool(call.name)
  const input = tool?.input.safeParse(call.input)
  return tool && input?.success ? tool.title(input.data) : call.name
}
