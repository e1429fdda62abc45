export const LIMITS = {
  promptBytes: 4_000_000,
  paramsDepth: 64,
  forksPerCall: 1000,
  branchesPerRun: 10_000,
  /** Of the branches that agents start by themselves. */
  agentDepth: 3,
  agentsPerCall: 32,
  agentsPerRun: 200,
  checkTimeoutMs: 30 * 60_000,
} as const
