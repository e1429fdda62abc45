import type { Tool } from '../tools/tool.ts'

export const agentTools = (): Tool[] => []
