import { agentHandlers } from './agents.ts'
import { applyHandlers } from './apply.ts'
import { branchHandlers } from './branches.ts'
import { compareHandlers } from './compare.ts'
import { handsOnHandlers } from './hands-on.ts'
import { inspectHandlers } from './inspect.ts'
import { instructionHandlers } from './instructions.ts'
import { mcpHandlers } from './mcp.ts'
import { mergeHandlers } from './merges.ts'
import { modelHandlers } from './models.ts'
import { organizeHandlers } from './organize.ts'
import { previewHandlers } from './previews.ts'
import { recordingHandlers } from './recordings.ts'
import { runHandlers } from './runs.ts'
import { serviceHandlers } from './services.ts'
import { systemHandlers } from './system.ts'
import { terminalHandlers } from './terminals.ts'
import { transferHandlers } from './transfer.ts'
import { upkeepHandlers } from './upkeep.ts'

export const allHandlers = (handOver: () => boolean) => ({
  ...systemHandlers(handOver),
  ...runHandlers,
  ...branchHandlers,
  ...inspectHandlers,
  ...compareHandlers,
  ...handsOnHandlers,
  ...terminalHandlers,
  ...previewHandlers,
  ...serviceHandlers,
  ...organizeHandlers,
  ...mergeHandlers,
  ...applyHandlers,
  ...modelHandlers,
  ...mcpHandlers,
  ...instructionHandlers,
  ...transferHandlers,
  ...agentHandlers,
  ...recordingHandlers,
  ...upkeepHandlers,
})
