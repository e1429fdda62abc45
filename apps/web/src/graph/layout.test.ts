import fc from 'fast-check'
import { expect, test } from 'vitest'
import { edgesOf } from './edges.ts'
import { draw, sketch } from './graph.fixture.ts'
import { ancestryOf, mergedInto } from './layout.ts'
import { neighbourOf } from './navigation.ts'

function forkedAndMerged() {
  const run = sketch()
  for (const id of 'ab') run.append('root', id)
  run.fork('left', 'a')
  run.fork('right', 'b')
  for (const id of 'cde') run.append('left', id)
  run.append('right', 'f')
  run.append('root', 'm', { kind: 'merge', merged: ['e'] })
  return run
}

function longLane(length) {
  const run = sketch()
  run.append('root', 'p', { kind: 'prompt' })
  for (let index = 0; index < length; index++) run.append('root', `t${index}`)
  run.append('root', 'z', { kind: 'reply', detail: { final: true } })
  return run
}

test('each node sits one row below its lowest parent, in the lane of its branch', () => {
  const layout = forkedAndMerged().layout()
  expect(draw(layout)).toEqual(['a . .', 'b c .', '. d f', '. e *', 'm * .', '* . .'])
  expect(edgesOf(layout).map((edge) => edge.kind)).toEqual(['fork', 'fork', 'merge'])
})

test('a branch counts as merged until it moves on', () => {
  const run = forkedAndMerged()
  expect([...mergedInto(run.layout())].map(([id, target]) => [id, target.id])).toEqual([['left', 'root']])
  run.append('left', 'g')
  expect(mergedInto(run.layout()).size).toBe(0)
})

test('ancestry follows forks and merges, and stops where a lane went its own way', () => {
  const layout = forkedAndMerged().layout()
  const reach = (id) => Object.fromEntries(ancestryOf(layout, layout.nodeOf.get(id)))
  expect(reach('d')).toEqual({ 0: 0, 1: 2 })
  expect(reach('m')).toEqual({ 0: 4, 1: 3 })
})

test('arrows go along a lane, up into its origin, and across', () => {
  const layout = forkedAndMerged().layout()
  const go = (id, direction) => {
    const place = neighbourOf(layout, layout.nodeOf.get(id) ?? layout.laneOf.get(id).tip, direction)
    return place && (place.node?.step.id ?? place.lane.branch.id)
  }
  expect([go('b', 'Down'), go('e', 'Down'), go('left', 'Down')]).toEqual(['m', 'left', undefined])
  expect([go('c', 'Up'), go('left', 'Up'), go('a', 'Up')]).toEqual(['a', 'e', undefined])
  expect([go('d', 'Right'), go('left', 'Left'), go('a', 'Left')]).toEqual(['f', 'root', undefined])
})

test('an archived branch gives its lane up, and its fork takes in what it inherits', () => {
  const run = forkedAndMerged()
  run.fork('heir', 'd')
  run.change('left', { archived: true })
  expect(draw(run.layout())).toEqual(['a . .', 'b . c', 'm f d', '* * *'])
})

test('a tidied order is kept, and later forks go to its right', () => {
  const run = forkedAndMerged()
  run.fork('late', 'c')
  const lanes = run.layout({ order: ['root', 'right', 'left'] }).lanes
  expect(lanes.map((lane) => lane.branch.id)).toEqual(['root', 'right', 'left', 'late'])
})

test('a reply that only calls a tool has no node, and a fork of it leaves from the node before', () => {
  const run = sketch()
  run.append('root', 'p', { kind: 'prompt' })
  run.append('root', 's', { kind: 'reply', detail: { silent: true } })
  run.append('root', 't')
  run.fork('fork', 's')
  expect(draw(run.layout())).toEqual(['p .', 't *', '* .'])
  expect(draw(run.layout({ showCalls: true }))).toEqual(['p .', 's .', 't *', '* .'])
})

test('the call at which an agent forked itself has a node', () => {
  const run = sketch()
  run.append('root', 's', { kind: 'reply', detail: { silent: true } })
  run.fork('child', 's')
  run.change('child', { origin: 'agent' })
  run.append('child', 't')
  expect(draw(run.layout())).toEqual(['s .', '* t', '. *'])
})

test('long stretches fold, but never prompts, answers or fork points', () => {
  const run = longLane(12)
  expect(draw(run.layout({ until: Infinity }))).toEqual(['p', '[12]', 'z', '*'])
  run.fork('fork', 't9')
  expect(draw(run.layout({ until: Infinity }))).toEqual([
    'p .',
    '[9] .',
    't9 .',
    't10 *',
    't11 .',
    'z .',
    '* .',
  ])
})

test('appending, forking and merging never move a node', () => {
  const move = fc.record({
    kind: fc.constantFrom('step', 'step', 'silent', 'fork', 'merge'),
    a: fc.nat(),
    b: fc.nat(),
  })
  const cells = (layout) =>
    layout.lanes.flatMap(({ nodes }) => nodes.map((node) => `${node.step.id} ${node.column} ${node.row}`))
  const property = fc.property(fc.array(move, { maxLength: 40, size: 'max' }), (moves) => {
    const run = longLane(10)
    const until = run.now()
    for (const [index, { kind, a, b }] of moves.entries()) {
      const before = run.layout({ until })
      const pick = (items, at) => items[at % items.length]
      const branches = [...run.graph().branches.values()]
      const unfolded = [...run.graph().steps.keys()].filter((id) => before.nodeOf.get(id).steps.length === 1)
      if (kind === 'fork') run.fork(`b${index}`, pick(unfolded, a))
      else if (kind === 'merge')
        run.append(pick(branches, a).id, `s${index}`, { kind, merged: [pick(branches, b).head] })
      else run.append(pick(branches, a).id, `s${index}`, { detail: { silent: kind === 'silent' } })
      const after = cells(run.layout({ until }))
      expect(after).toEqual(expect.arrayContaining(cells(before)))
      expect(new Set(after.map((cell) => cell.replace(/^\S+/, ''))).size).toBe(after.length)
    }
  })
  fc.assert(property, { seed: 6, numRuns: 60 })
})
