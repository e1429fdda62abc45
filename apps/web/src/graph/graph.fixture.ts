import { indexGraph, patchGraph } from '../data/run-graph.ts'
import { layOut } from './layout.ts'

/** Builds a run the way the server tells of one: event by event. Step and branch ids are their names. */
export function sketch() {
  let clock = 0
  let graph = indexGraph({ run: { id: 'run' }, branches: [], steps: [], seq: 0 })
  const tell = (type, value) => {
    graph = patchGraph(graph, [{ type, value, run: 'run', seq: ++clock }])
  }
  const change = (id, fields) => tell('branch', { ...graph.branches.get(id), ...fields })

  function append(branch, id, fields = {}) {
    const parent = graph.branches.get(branch).head
    tell('step', {
      id,
      name: id,
      tree: 'tree',
      branch,
      parent,
      base: null,
      merged: [],
      kind: 'tool',
      detail: {},
      createdAt: clock,
      ...fields,
    })
    change(branch, { head: id })
  }

  function fork(id, head, number = `1.${clock}`) {
    tell('branch', { id, label: id, number, head, forkedFrom: head, archived: false, createdAt: clock })
  }

  fork('root', null, '1')
  return {
    append,
    fork,
    change,
    graph: () => graph,
    now: () => clock,
    layout: ({
      until = -1,
      byHand = new Map(),
      order = [],
      showCalls = false,
      sharing = { room: 0, wide: null, until: 0 },
      filter = undefined,
    } = {}) => layOut(graph, { order, folding: { until, byHand }, showCalls, sharing, filter }),
  }
}

/** One line per row and one column per lane. `*` is a tip card. */
export function draw(layout) {
  const rows = Array.from({ length: Math.max(...layout.lanes.map((lane) => lane.tip.row)) + 1 }, () =>
    layout.lanes.map(() => '.'),
  )
  for (const { nodes, tip } of layout.lanes) {
    for (const { row, column, step, steps } of nodes)
      rows[row][column] = steps.length > 1 ? `[${steps.length}]` : step.id
    rows[tip.row][tip.column] = '*'
  }
  return rows.map((row) => row.join(' '))
}
