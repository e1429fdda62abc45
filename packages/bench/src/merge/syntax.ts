import assert from 'node:assert/strict'
import { formatMs, formatRatio, median, printTable } from '../harness/measure.ts'
import { mergeFile } from '../harness/merge-file.ts'

const LINES = 2000
const SAMPLES = 21

interface Sample {
  readonly path: string
  head(name: string): string
  unit(name: string): string
}

const FILES: Sample[] = [
  {
    path: 'a.ts',
    head: (name) => `import { load_${name} } from './${name}.ts'\n`,
    unit: (name) =>
      `\n/** Sums the ${name}. */\nexport function ${name}(rows: Row[], limit = 10): number {\n  const kept = rows.filter((row) => row.kind === '${name}')\n  if (kept.length > limit) throw new Error(\`Too many: \${kept.length}\`)\n  return kept.reduce((sum, { amount }) => sum + amount, 0)\n}\n`,
  },
  {
    path: 'a.py',
    head: (name) => `from ${name} import load_${name}\n`,
    unit: (name) =>
      `\n\ndef ${name}(rows, limit=10):\n    kept = [row for row in rows if row.kind == "${name}"]\n    if len(kept) > limit:\n        raise ValueError(f"Too many: {len(kept)}")\n    return sum(row.amount for row in kept)\n`,
  },
  {
    path: 'a.rs',
    head: (name) => `use crate::${name}::load_${name};\n`,
    unit: (name) =>
      `\n/// Sums the ${name}.\npub fn ${name}(rows: &[Row], limit: usize) -> u64 {\n    let kept = rows.iter().filter(|row| row.kind == "${name}");\n    assert!(rows.len() <= limit);\n    kept.map(|row| row.amount).sum()\n}\n`,
  },
]

/** A base of 2,000 lines, and sides that add an import and a function: in the same places, or a function far apart. */
function versionsOf({ head, unit }: Sample) {
  const count = Math.round(LINES / (unit('x').split('\n').length - 1))
  const body = Array.from({ length: count }, (_, index) => unit(`total${index}`)).join('')
  const file = (imports: string, first: string, last: string) =>
    Buffer.from(head('x') + imports + first + body + last)
  const base = file('', '', '')
  return {
    conflicting: [base, file(head('a'), '', unit('a')), file(head('b'), '', unit('b'))],
    clean: [base, file(head('a'), unit('a'), ''), file('', '', unit('b'))],
  }
}

export async function benchSyntax() {
  const rows = []
  for (const sample of FILES) {
    const { conflicting, clean } = versionsOf(sample)
    const time = async (path: string, versions: Buffer[], by: string) => {
      const timed = await mergeFile(path, versions)
      assert.deepEqual(timed.merge.combined, [{ path, by }])
      return timed
    }
    const first = await time(sample.path, conflicting, 'syntax')
    const bySyntax = []
    while (bySyntax.length < SAMPLES) bySyntax.push(await time(sample.path, conflicting, 'syntax'))
    const ratios = []
    while (ratios.length < 10 * SAMPLES) {
      // A file in no known language is merged by line and nothing else.
      const [asCode, asText] = [await time(sample.path, clean, 'line'), await time('a.txt', clean, 'line')]
      ratios.push(asCode.ms / asText.ms)
    }
    const times = [first.ms, median(bySyntax.map(({ ms }) => ms)), median(bySyntax.map(({ cpuMs }) => cpuMs))]
    rows.push([sample.path, ...times.map(formatMs), formatRatio(median(ratios))])
  }
  printTable([
    ['2,000 lines', 'First conflict', 'Conflict', 'Processor time', 'Clean ÷ the same as plain text'],
    ...rows,
  ])
}
