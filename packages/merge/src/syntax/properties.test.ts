import { type Random, seededRandom } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { filesOf, mergeEdits } from '../history.fixture.ts'

// A file is a list of items, each with a comment and values. Every word that a side writes is unique, so what
// each item must hold after a merge follows from the edits alone, with no diff and no parser.

interface Item {
  name: string
  comment: string
  values: string[]
}

const commented = (mark: string, { comment }: Item) => (comment ? `${mark} ${comment}\n` : '')
const each = (items: Item[], write: (item: Item) => string) => items.map(write).join('')

const WRITERS: Record<string, (items: Item[]) => string> = {
  'functions.ts': (items) =>
    each(
      items,
      (item) =>
        `\n${commented('//', item)}function ${item.name}() {\n${item.values.map((value) => `  call(${value})\n`).join('')}}\n`,
    ),
  'object.js': (items) =>
    `x = {\n${items.map((item) => `${commented('//', item)}${item.name}: f(${item.values.join(', ')})`).join(',\n')}\n}\n`,
  'class.py': (items) =>
    `class X:\n    pass\n${each(items, (item) => `${commented('    #', item)}    def ${item.name}(${item.values.join(', ')}): pass\n`)}`,
  'vars.go': (items) =>
    `package x\n${each(items, (item) => `${commented('//', item)}var ${item.name} = f(${item.values.join(', ')})\n`)}`,
  'fields.rs': (items) =>
    `struct X {\n${each(items, (item) => `${commented('///', item)}${item.name}: (${item.values.join(', ')}),\n`)}}\n`,
  'X.java': (items) =>
    `class X {\n${each(items, (item) => `${commented('//', item)}int ${item.name} = f(${item.values.join(', ')});\n`)}}\n`,
  'keys.toml': (items) =>
    `[x]\n${each(items, (item) => `${commented('#', item)}${item.name} = ["${item.values.join('", "')}"]\n`)}`,
  'keys.yml': (items) =>
    `x:\n  y: 1\n${each(items, (item) => `${commented('  #', item)}  ${item.name}:\n${item.values.map((value) => `    - ${value}\n`).join('')}`)}`,
  'sections.rst': (items) =>
    each(
      items,
      (item) =>
        `${`${item.comment} ${item.name}`.trim()}\n-------\n\n${item.values.map((value) => `- ${value}\n`).join('')}\n`,
    ),
  'list.md': (items) =>
    `# X\n\n${each(items, (item) => `- ${item.comment} ${item.name}\n${item.values.map((value) => `  - ${value}\n`).join('')}`.replace('-  ', '- '))}`,
}

const wordsOf = ({ name, comment, values }: Item) => [comment, name, ...values].filter(Boolean)

function generate(random: Random) {
  let count = 0
  const word = () => `w${count++}`
  const item = () => ({
    name: word(),
    comment: random.next() < 0.5 ? word() : '',
    values: [word(), word(), word()],
  })
  const base = Array.from({ length: random.int(0, 3) }, item)
  const sides = Array.from({ length: random.int(2, 4) }, () => {
    const items = structuredClone(base)
    for (let edits = random.int(1, 2); edits > 0; edits--) {
      const kind = random.pick([
        'add',
        'add',
        'add',
        'remove',
        'comment',
        'replace',
        'replace',
        'insert',
        'cut',
      ])
      const index = random.int(0, Math.max(0, items.length - 1))
      const chosen = items[index]
      if (kind === 'add' || !chosen) items.splice(random.int(0, items.length), 0, item())
      else if (kind === 'remove') items.splice(index, 1)
      else if (kind === 'comment') chosen.comment = word()
      else
        chosen.values.splice(random.int(0, 1), kind === 'insert' ? 0 : 1, ...(kind === 'cut' ? [] : [word()]))
    }
    return items
  })
  return { base, sides }
}

const RUNS = Number(process.env.MERGE_RUNS ?? 60)

test.each(Object.entries(WRITERS))(
  'no side’s change to %s is dropped, or lands in another item',
  async (path, write) => {
    let bySyntax = 0
    for (let seed = 1; seed <= RUNS; seed++) {
      const { base, sides } = generate(seededRandom(seed))
      const [first, ...others] = sides.map((items) => ({ [path]: write(items) }))
      const merged = await mergeEdits(base.length > 0 ? { [path]: write(base) } : {}, [first, ...others])
      if (!merged.tree || merged.bySyntax.length === 0) continue
      bySyntax++
      const found = filesOf(merged.tree)[path].match(/w\d+/g) ?? []
      const written = sides.map((items) => items.flatMap(wordsOf))
      const removed = base.flatMap(wordsOf).filter((word) => written.some((words) => !words.includes(word)))
      const expected = new Set(written.flat().filter((word) => !removed.includes(word)))
      expect(found.toSorted(), `seed ${seed}`).toEqual([...expected].sort())
      for (const words of written) {
        const kept = words.filter((word) => expected.has(word))
        expect(
          found.filter((word) => words.includes(word)),
          `the order, seed ${seed}`,
        ).toEqual(kept)
      }
      const owners = new Map(sides.flat().flatMap((item) => wordsOf(item).map((word) => [word, item.name])))
      const runs = found
        .map((word) => owners.get(word))
        .filter((owner, index, all) => owner !== all[index - 1])
      expect(runs, `the items, seed ${seed}`).toEqual([...new Set(runs)])
      expect(
        runs.filter((owner) => !expected.has(owner)),
        `an edit to a removed item, seed ${seed}`,
      ).toEqual([])
    }
    expect(bySyntax).toBeGreaterThan(RUNS / 10)
  },
)
