import type { Random } from '@anabranch/testkit'
import { type Edits, file } from './history.fixture.ts'

// Made-up TypeScript with what makes real code hard to line up: braces, blank lines and stock statements.

const NOUNS = [
  'user',
  'order',
  'item',
  'cart',
  'price',
  'token',
  'page',
  'row',
  'file',
  'job',
  'queue',
  'event',
]
const VERBS = ['load', 'save', 'parse', 'check', 'build', 'send', 'find', 'count']
const STOCK = ['return null', 'return result', 'await flush()', 'count++', 'log.debug(result)', 'break']

const name = (random: Random) => `${random.pick(VERBS)}_${random.pick(NOUNS)}${random.int(1, 40)}`

function statement(random: Random, indent = '  '): string[] {
  const noun = random.pick(NOUNS)
  const roll = random.next()
  if (roll < 0.25) return [indent + random.pick(STOCK)]
  if (roll < 0.35) return ['']
  if (roll < 0.75 || indent.length > 4)
    return [`${indent}const ${noun} = ${name(random)}(${random.pick(NOUNS)})`]
  const opening = random.pick([`if (!${noun}) {`, `for (const ${noun} of ${noun}s) {`])
  return [indent + opening, ...statement(random, `${indent}  `), `${indent}}`]
}

function declaration(random: Random): string {
  const body = Array.from({ length: random.int(2, 9) }, () => statement(random)).flat()
  return [`export function ${name(random)}(${random.pick(NOUNS)}) {`, ...body, '}', '', ''].join('\n')
}

const importLine = (random: Random) => `import { ${name(random)} } from './${random.pick(NOUNS)}.ts'\n`

function sourceFile(random: Random): string {
  const declarations = Array.from({ length: random.int(4, 12) }, () => declaration(random))
  return `${importLine(random)}${importLine(random)}\n${declarations.join('')}`
}

const sourcePath = (random: Random) => `${random.pick(['src', 'src/lib', 'test'])}/${name(random)}.ts`

const manifest = (dependencies: Record<string, string>) =>
  `${JSON.stringify({ name: 'shop', dependencies: Object.fromEntries(Object.entries(dependencies).sort()) }, null, 2)}\n`

export function sourceProject(random: Random): Edits {
  const sources = Array.from({ length: 5 }, () => [sourcePath(random), sourceFile(random)])
  return {
    ...Object.fromEntries(sources),
    'package.json': manifest({ cart: '1.0.0', order: '1.0.0', token: '1.0.0' }),
  }
}

function editSource(random: Random, text: string): string {
  const lines = text.split('\n')
  const at = random.int(0, lines.length - 1)
  const parts = text.split(/^(?=export )/m)
  const part = random.int(1, parts.length)
  const roll = random.next()
  if (roll < 0.25) return lines.toSpliced(at, 1, ...statement(random)).join('\n')
  if (roll < 0.45) return lines.toSpliced(at, 0, ...statement(random)).join('\n')
  if (roll < 0.55) return lines.toSpliced(at, random.int(1, 3)).join('\n')
  if (roll < 0.62) {
    const wrapped = [
      '  try {',
      ...lines.slice(at, at + 3).map((line) => `  ${line}`),
      '  } finally {',
      '    await flush()',
      '  }',
    ]
    return lines.toSpliced(at, 3, ...wrapped).join('\n')
  }
  if (roll < 0.67) return text.replaceAll(`(${random.pick(NOUNS)})`, `(${random.pick(NOUNS)}Id)`)
  if (roll < 0.72) return importLine(random) + text
  if (roll < 0.87) return parts.toSpliced(part, 0, declaration(random)).join('')
  const cut = parts.splice(part, 1)
  return roll < 0.94 ? parts.join('') : parts.toSpliced(random.int(1, parts.length), 0, ...cut).join('')
}

/** One change of the kind that a commit is made of. */
export function sourceChange(random: Random, files: Record<string, string>): Edits {
  const sources = Object.keys(files).filter((path) => path.endsWith('.ts'))
  const roll = random.next()
  if (roll < 0.04 || sources.length === 0) return { [sourcePath(random)]: sourceFile(random) }
  const path = random.pick(sources)
  const text = files[path] as string
  if (roll < 0.05) return { [path]: null }
  if (roll < 0.09) return { [path]: null, [sourcePath(random)]: text }
  if (roll < 0.11) return { [path]: file(text, 'executable') }
  if (roll >= 0.2) return { [path]: editSource(random, text) }
  const { dependencies } = JSON.parse(files['package.json'] as string)
  return { 'package.json': manifest({ ...dependencies, [random.pick(NOUNS)]: `${random.int(1, 3)}.0.0` }) }
}
