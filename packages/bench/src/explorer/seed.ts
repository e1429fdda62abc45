import {
  type Block,
  type BranchId,
  newBranchId,
  newRunId,
  newStepId,
  type RunId,
  type StepDetail,
  type StepKind,
  type StepRecord,
} from '@anabranch/core'
import { defaultRunOptions, IMPORTED_BRANCH, runRecord } from '@anabranch/graph'
import { openStore, type Store } from '@anabranch/store'
import { EMPTY_TREE } from '@anabranch/trees'

export interface Shape {
  branches: number
  /** Each branch's own steps: an even number. */
  steps: number
}

interface Draft {
  kind: StepKind
  name: string
  blocks: Block[]
  detail: StepDetail
}

const FORKS_PER_BRANCH = 10
const OPTIONS = { ...defaultRunOptions(), autoApprove: true, budgetUsd: null, maxSteps: null }
const SETTINGS = {
  provider: 'anthropic',
  model: 'claude-opus-5-6',
  system: 'You are a programmer.',
  tools: [],
}

/** A prompt, then replies that each speak and read a file, then an answer. So every step has a node. */
function draftAt(lane: number, index: number, steps: number): Draft {
  const said = (text: string) => ({ name: text, blocks: [{ type: 'text' as const, text }] })
  if (index === 0) return { kind: 'prompt', ...said(`Try approach ${lane}`), detail: { origin: 'person' } }
  if (index === steps - 1)
    return { kind: 'reply', ...said(`Approach ${lane} works.`), detail: { final: true } }
  const turn = Math.ceil(index / 2)
  const [id, path] = [`call_${lane}_${turn}`, `src/part${lane}x${turn}.ts`]
  if (index % 2 === 1) {
    const { name, blocks } = said(`Turn ${turn} of approach ${lane}.`)
    return {
      kind: 'reply',
      name,
      blocks: [...blocks, { type: 'tool_use', id, name: 'read_file', input: { path } }],
      detail: { contextTokens: 900 + 40 * index },
    }
  }
  const content = said(`export const value${lane}x${turn} = ${turn}`).blocks
  return {
    kind: 'tool',
    name: `Read ${path}`,
    blocks: [{ type: 'tool_result', tool_use_id: id, content }],
    detail: { tool: 'read_file', durationMs: 3 },
  }
}

function addSteps(store: Store, run: RunId, branch: BranchId, from: StepRecord | undefined, drafts: Draft[]) {
  const settings = store.objects.writeJson(SETTINGS)
  let parent = from
  return drafts.map(({ blocks, ...draft }) => {
    parent = store.steps.add({
      ...draft,
      id: newStepId(),
      run,
      branch,
      parent: parent?.id ?? null,
      base: null,
      merged: [],
      depth: (parent?.depth ?? 0) + 1,
      content: store.objects.writeJson({ blocks }),
      tree: EMPTY_TREE,
      layers: null,
      settings,
      reads: [],
      createdAt: Date.now(),
    })
    if (draft.kind === 'reply') {
      const usage = { input: 40, output: 120, cacheRead: 9000, cacheWrite: 300 }
      store.spend.add({
        run,
        branch,
        step: parent.id,
        model: SETTINGS.model,
        usage,
        costUsd: 0.004,
        savedUsd: 0.03,
        imported: false,
      })
    }
    return parent
  })
}

/** Forks leave near their parent's start, so that lanes lie side by side and fill the screen with cards. */
function addRun(store: Store, shape: Shape) {
  const run = newRunId()
  const now = Date.now()
  const title = `${shape.branches * shape.steps} steps`
  const start = { tree: EMPTY_TREE, layers: null }
  store.runs.add(runRecord({ id: run, title, project: null, start, options: OPTIONS }))
  const lanes: { id: BranchId; steps: StepRecord[] }[] = []
  for (let lane = 0; lane < shape.branches; lane++) {
    const parent = lanes[Math.floor((lane - 1) / FORKS_PER_BRANCH)]
    const from = parent?.steps[2]
    const id = newBranchId()
    const drafts = Array.from({ length: shape.steps }, (_, index) => draftAt(lane, index, shape.steps))
    const steps = addSteps(store, run, id, from, drafts)
    const head = steps.at(-1) as StepRecord
    store.branches.add({
      ...IMPORTED_BRANCH,
      id,
      run,
      number: store.branches.takeNumber(run, parent?.id ?? null),
      label: `approach ${lane}`,
      parent: parent?.id ?? null,
      forkedFrom: from?.id ?? null,
      head: head.id,
      status: 'ended',
      result: { verdict: lane % 7 === 6 ? 'failed' : 'done', summary: head.name, artifacts: [] },
      origin: 'person',
      instruction: { origin: 'person', text: `Try approach ${lane}` },
      settings: head.settings,
      createdAt: now,
      activeMs: 1000,
    })
    lanes.push({ id, steps })
  }
  return {
    run,
    branches: lanes.map((lane) => lane.id),
    steps: lanes.map((lane) => lane.steps.map((step) => step.id)),
  }
}

/** Writes a finished run straight into a data folder that no server has open. Gives its step ids by lane. */
export function seedRun(home: string, shape: Shape) {
  const store = openStore(home)
  try {
    return store.transaction(() => addRun(store, shape))
  } finally {
    store.close()
  }
}
