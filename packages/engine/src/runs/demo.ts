import { type BranchRecord, newRunId } from '@anabranch/core'
import { DEMO_CHECK, DEMO_FILES, DEMO_FORKS, DEMO_MODEL, DEMO_TASK } from '@anabranch/models'
import { EMPTY_TREE, editTree, storeFile } from '@anabranch/workspace'
import type { Engine } from '../engine.ts'
import { beginRun } from './start.ts'

export const demoPrompts = () => ({ task: DEMO_TASK, forks: [...DEMO_FORKS] })

/** The demo's commands are its script's own, so they need no approval. */
export function startDemo(engine: Engine): BranchRecord {
  const { objects } = engine.store
  const tree = objects.batch(() => {
    const edits = Object.entries(DEMO_FILES).map(
      ([path, text]) => [path, storeFile(objects, Buffer.from(text))] as const,
    )
    return editTree(objects, EMPTY_TREE, edits)
  })
  const options = { check: DEMO_CHECK, autoApprove: true, budgetUsd: null }
  return beginRun(
    engine,
    { id: newRunId(), project: null, label: 'overview', options },
    {
      files: { tree, layers: null },
      notices: [],
      choice: { provider: 'demo', model: DEMO_MODEL },
      instruction: { origin: 'person', text: DEMO_TASK },
    },
  )
}
