import fc from 'fast-check'
import { expect, test } from 'vitest'
import { drawLanes } from './lanes.ts'

const drawn = (nodes) =>
  drawLanes(nodes).flatMap(({ left, right, link }, at) => [
    `${left}${nodes[at].id} ${right}`,
    ...(link ? [link] : []),
  ])

test('forks part from their parent, and a merge gathers them', () => {
  const nodes = Object.entries({ m: 'pab', c: 'a', a: 'p', b: 'p', p: '' }).map(([id, parents]) => ({
    id,
    parents: [...parents],
  }))
  expect(drawn(nodes).map((row) => row.trimEnd())).toEqual([
    'm',
    '├─┬─╮',
    '│ │ │ c',
    '│ ├─│─╯',
    '│ a │',
    '├─╯ │',
    '│   b',
    '├───╯',
    'p',
  ])
})

/** The nodes that an eye reaches by following the lines down from one. */
function followed(rows, id) {
  const found = new Set()
  function down(y, x) {
    const cell = rows[y]?.[x] ?? ' '
    if (/\w/.test(cell)) return found.add(cell)
    expect(cell, rows.join('\n')).toMatch(/[│├┤┼╰╯┴]/)
    const own = rows[y - 1].search(/\w/)
    // A turn belongs to the node just above it. Any other line that it touches goes straight on, or ends in its lane.
    if (x === own && /[╭╮╰╯├┤]/.test(rows[y])) {
      for (const [at, each] of [...rows[y]].entries()) if (/[╭╮┬├┤┼]/.test(each)) down(y + 1, at)
    } else down(y + 1, /[╰╯┴]/.test(cell) ? own : x)
  }
  const y = rows.findIndex((row) => row.includes(id))
  const x = rows[y].indexOf(id)
  if ((rows[y + 1]?.[x] ?? ' ') !== ' ') down(y + 1, x)
  return [...found].sort()
}

test('in any graph, the lines from a node lead to its parents and to nothing else', () => {
  const IDS = 'abcdefghij'
  const picks = fc.array(fc.uniqueArray(fc.nat(8), { minLength: 1, maxLength: 3 }), {
    minLength: 9,
    maxLength: 9,
  })
  fc.assert(
    fc.property(picks, (all) => {
      const nodes = [...all, []].map((own, at) => ({
        id: IDS[at],
        parents: [...new Set(own.map((pick) => IDS[at + 1 + (pick % (9 - at))]))],
      }))
      const rows = drawn(nodes)
      for (const { id, parents } of nodes)
        expect(followed(rows, id), rows.join('\n')).toEqual(parents.toSorted())
    }),
    { seed: 1, numRuns: 200 },
  )
})
