import { expect, test } from 'vitest'
import { headOf, indexGraph, patchGraph } from './run-graph.ts'

const step = (id, fields = {}) => ({ id, branch: 'b', ...fields })
const loaded = () =>
  indexGraph({
    run: { id: 'r' },
    branches: [{ id: 'b', head: 's1' }],
    steps: [step('s1', { alias: 'new' })],
    seq: 5,
  })

test('events that the graph already holds, or of another run, change nothing', () => {
  const graph = loaded()
  const events = [
    { seq: 5, run: 'r', type: 'step', value: step('s1', { alias: 'old' }) },
    { seq: 6, run: 'other', type: 'step', value: step('s9') },
  ]
  expect(patchGraph(graph, events)).toBe(graph)
})

test('a patch leaves the graph before it alone, and shares what did not change', () => {
  const graph = loaded()
  const next = patchGraph(graph, [{ seq: 6, run: 'r', type: 'step', value: step('s2') }])
  expect([[...graph.steps.keys()], [...next.steps.keys()]]).toEqual([['s1'], ['s1', 's2']])
  expect(next.branches).toBe(graph.branches)
  expect(next.steps.get('s1')).toBe(graph.steps.get('s1'))
})

test('a branch whose head has not arrived yet rests on its last known step', () => {
  expect(headOf(loaded(), { id: 'b', head: 's2' }).id).toBe('s1')
})
