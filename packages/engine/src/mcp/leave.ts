import type { RunId, RunRecord } from '@anabranch/core'
import type { Engine } from '../engine.ts'

/** Tools that need no approval, each in one run or, with null, in all of the project's. */
type Leave = { tool: string; run: RunId | null }

const keyOf = (project: string | null) => `mcp-allowed-tools:${project}`
const leavesIn = (engine: Engine, project: string | null) =>
  engine.store.preferences.get<Leave[]>(keyOf(project)) ?? []

export const isToolAllowed = (engine: Engine, run: RunRecord, tool: string) =>
  leavesIn(engine, run.project).some((leave) => leave.tool === tool && (leave.run ?? run.id) === run.id)

export function allowTool(engine: Engine, run: RunRecord, tool: string, reach: 'run' | 'always') {
  const leave = { tool, run: reach === 'run' ? run.id : null }
  engine.store.preferences.set(keyOf(run.project), [...leavesIn(engine, run.project), leave])
}

/** Under another configuration, the same name may be another tool. */
export function forgetAllowedTools(engine: Engine, project: string) {
  engine.store.preferences.set(keyOf(project), [])
}
