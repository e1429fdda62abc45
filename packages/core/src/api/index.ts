import { agentRoutes } from './agents.ts'
import { applyRoutes } from './apply.ts'
import { branchRoutes } from './branches.ts'
import { compareRoutes } from './compare.ts'
import { handsOnRoutes } from './hands-on.ts'
import { inspectRoutes } from './inspect.ts'
import { instructionRoutes } from './instructions.ts'
import { mcpRoutes } from './mcp.ts'
import { mergeRoutes } from './merges.ts'
import { modelRoutes } from './models.ts'
import { organizeRoutes } from './organize.ts'
import { previewRoutes } from './previews.ts'
import { recordingRoutes } from './recordings.ts'
import { runRoutes } from './runs.ts'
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
export * from './hands-on.ts'
export * from './inputs.ts'
export * from './inspect.ts'
export * from './instructions.ts'
export * from './mcp.ts'
export * from './merges.ts'
export * from './models.ts'
export * from './organize.ts'
export * from './previews.ts'
export * from './recordings.ts'
export * from './route.ts'
export * from './runs.ts'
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
  ...handsOnRoutes,
  ...terminalRoutes,
  ...previewRoutes,
  ...serviceRoutes,
  ...organizeRoutes,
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
