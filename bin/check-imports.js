// Fails on an import that points up the list of packages or layers, and on a circle between folders.
import { readdirSync, readFileSync } from 'node:fs'
import { join, relative, resolve } from 'node:path'

const TOP_DOWN = [
  'packages/bench',
  'apps/web',
  'apps/cli',
  'packages/client',
  'packages/server',
  'packages/engine',
  'packages/agents',
  'packages/agent',
  'packages/transcripts',
  'packages/models',
  'packages/graph',
  'packages/conversation',
  'packages/commands',
  'packages/workers',
  'packages/workspace',
  'packages/merge',
  'packages/trees',
  'packages/concurrency',
  'packages/store',
  'packages/testkit',
  'packages/core',
]
/** The explorer's layers, from the bottom. Any other folder is a feature. */
const LAYERS = ['ui', 'data', 'state', 'feature', 'shell']
const FOR_TESTS = /\.(test|fixture)\.tsx?$|\/testing\//

function layerOf(file) {
  const [, folder] = /^apps\/web\/src\/([^/]+)\//.exec(file) ?? [file, 'shell']
  return LAYERS.indexOf(LAYERS.includes(folder) ? folder : 'feature')
}

function faultOf(file, folder, specifier) {
  if (specifier.startsWith('.')) {
    const target = relative('.', resolve(file, '..', specifier))
    if (!target.startsWith(`${folder}/`)) return !specifier.endsWith('.json') && 'leaves its package'
    return layerOf(target) > layerOf(file) && 'points up the layers'
  }
  if (specifier === 'better-sqlite3') return folder !== 'packages/store' && 'is for the store alone'
  const name = /^@anabranch\/([\w-]+)/.exec(specifier)?.[1]
  if (name === 'testkit') return 'is for tests and benchmarks alone'
  return (
    name &&
    TOP_DOWN.findIndex((each) => each.endsWith(`/${name}`)) <= TOP_DOWN.indexOf(folder) &&
    'points up the list'
  )
}

/** An import joins the two parts of the folder that holds both files: subfolders, or that folder's own files. */
function partsJoined(file, target) {
  const [from, to] = [file, target].map((path) => path.split('/').slice(0, -1))
  let shared = 0
  while (shared < from.length && from[shared] === to[shared]) shared++
  return [from, to].map((parts) =>
    parts.length > shared ? parts.slice(0, shared + 1).join('/') : `${parts.join('/')}/*`,
  )
}

const edges = new Map()

function fail(message) {
  console.error(message)
  process.exitCode = 1
}

for (const folder of ['apps', 'packages'].flatMap((group) =>
  readdirSync(group).map((name) => `${group}/${name}`),
)) {
  if (!TOP_DOWN.includes(folder)) throw new Error(`${folder} has no place in the list of packages.`)
  const files = readdirSync(`${folder}/src`, { recursive: true }).map((name) => join(folder, 'src', name))
  for (const file of files.filter((path) => /\.tsx?$/.test(path) && !FOR_TESTS.test(path))) {
    const source = readFileSync(file, 'utf8')
    for (const [, specifier] of source.matchAll(/(?:from |import ?\(?\s*)'([^']+)'/g)) {
      const fault = folder !== 'packages/bench' && faultOf(file, folder, specifier)
      if (fault) fail(`${file}: the import of ${specifier} ${fault}.`)
      if (!specifier.startsWith('.')) continue
      const [from, to] = partsJoined(file, relative('.', resolve(file, '..', specifier)))
      if (from !== to) edges.set(from, (edges.get(from) ?? new Map()).set(to, `${file} imports ${specifier}`))
    }
  }
}

const visited = new Set()

function findCircles(path) {
  const from = path.at(-1)
  if (visited.has(from)) return
  for (const to of edges.get(from)?.keys() ?? []) {
    if (!path.includes(to)) findCircles([...path, to])
    else {
      const circle = path.slice(path.indexOf(to))
      const imports = circle.map((part, at) => edges.get(part).get(circle[at + 1] ?? to))
      fail(`These imports make a circle between folders:\n  ${imports.join('\n  ')}`)
    }
  }
  visited.add(from)
}

for (const from of edges.keys()) findCircles([from])
