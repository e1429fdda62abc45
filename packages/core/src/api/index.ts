import { agentRoutes } from './agents.ts'
import { applyRoutes } from './apply.ts'
import { branchRoutes } from './branches.ts'
import { compareRoutes } from './compare.ts'
import { editRoutes } from './edits.ts'
import { execRoutes } from './exec.ts'
import { inspectRoutes } from './inspect.ts'
import { instructionRoutes } from './instructions.ts'
import { mcpRoutes } from './mcp.ts'
import { mergeRoutes } from './merges.ts'
import { modelRoutes } from './models.ts'
import { previewRoutes } from './previews.ts'
import { recordingRoutes } from './recordings.ts'
import { removalRoutes } from './removal.ts'
import { runRoutes } from './runs.ts'
import { searchRoutes } from './search.ts'
import { serviceRoutes } from './services.ts'
import { systemRoutes } from './system.ts'
import { terminalRoutes } from './terminals.ts'
import { transferRoutes } from './transfer.ts'
import { upkeepRoutes } from './upkeep.ts'

export * from '../schemas/blocks.ts'
export * from '../schemas/branch.ts'
export * from '../schemas/environment.ts'
export * from '../schemas/ids.ts'
export * from '../schemas/outcomes.ts'
export * from '../schemas/run.ts'
export * from '../schemas/settings.ts'
export * from '../schemas/step.ts'
export * from './agents.ts'
export * from './apply.ts'
export * from './branches.ts'
export * from './compare.ts'
export * from './edits.ts'
export * from './exec.ts'
export * from './inputs.ts'
export * from './inspect.ts'
export * from './instructions.ts'
export * from './mcp.ts'
export * from './merges.ts'
export * from './models.ts'
export * from './previews.ts'
export * from './recordings.ts'
export * from './removal.ts'
export * from './route.ts'
export * from './runs.ts'
export * from './search.ts'
export * from './services.ts'
export * from './system.ts'
export * from './terminals.ts'
export * from './transfer.ts'
export * from './upkeep.ts'

export const routes = {
  ...systemRoutes,
  ...runRoutes,
  ...branchRoutes,
  ...inspectRoutes,
  ...compareRoutes,
  ...execRoutes,
  ...editRoutes,
  ...terminalRoutes,
  ...previewRoutes,
  ...serviceRoutes,
  ...searchRoutes,
  ...removalRoutes,
  ...mergeRoutes,
  ...applyRoutes,
  ...modelRoutes,
  ...mcpRoutes,
  ...instructionRoutes,
  ...transferRoutes,
  ...agentRoutes,
  ...recordingRoutes,
  ...upkeepRoutes,
}

export type Routes = typeof routes
