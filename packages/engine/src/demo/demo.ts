import type { Agent } from '@anabranch/agent'
import { type BranchRecord, newRunId } from '@anabranch/core'
import type { Needs } from '@anabranch/graph'
import { DEMO_CHECK, DEMO_FILES, DEMO_FORKS, DEMO_MODEL, DEMO_TASK, demoProvider } from '@anabranch/models'
import { EMPTY_TREE, editTree, storeFile } from '@anabranch/trees'

/** The demo's model, for the agent's `scripts`. */
export const DEMO_SCRIPTS = { demo: demoProvider }

export type DemoDeps = Needs<'launcher'> & { agent: Agent }

export function createDemo(deps: DemoDeps) {
  const { objects } = deps.store
  return {
    prompts: () => ({ task: DEMO_TASK, forks: [...DEMO_FORKS] }),
    start(): BranchRecord {
      const tree = objects.batch(() => {
        const files = Object.entries(DEMO_FILES)
        return editTree(
          objects,
          EMPTY_TREE,
          files.map(([path, text]) => [path, storeFile(objects, Buffer.from(text))]),
        )
      })
      return deps.launcher.createRun({
        id: newRunId(),
        project: null,
        start: { tree, layers: null },
        label: 'overview',
        scripted: true,
        // Its commands are its script's own, so they need no approval.
        options: { check: DEMO_CHECK, autoApprove: true, budgetUsd: null },
        settings: deps.agent.settingsFor({ provider: 'demo', model: DEMO_MODEL }, { project: null }),
        instruction: { origin: 'person', text: DEMO_TASK },
      })
    },
    close() {},
  }
}
