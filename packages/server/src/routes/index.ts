import { agentHandlers } from './agents.ts'
import { applyHandlers } from './apply.ts'
import { branchHandlers } from './branches.ts'
import { compareHandlers } from './compare.ts'
import { editHandlers } from './edits.ts'
import { execHandlers } from './exec.ts'
import { inspectHandlers } from './inspect.ts'
import { instructionHandlers } from './instructions.ts'
import { mcpHandlers } from './mcp.ts'
import { mergeHandlers } from './merges.ts'
import { modelHandlers } from './models.ts'
import { previewHandlers } from './previews.ts'
import { recordingHandlers } from './recordings.ts'
import { removalHandlers } from './removal.ts'
import { runHandlers } from './runs.ts'
import { searchHandlers } from './search.ts'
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
  ...execHandlers,
  ...editHandlers,
  ...terminalHandlers,
  ...previewHandlers,
  ...serviceHandlers,
  ...searchHandlers,
  ...removalHandlers,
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
