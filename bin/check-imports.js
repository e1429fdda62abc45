// Fails on an import that points up the list of packages. Biome finds circles between files.
import { readdirSync, readFileSync } from 'node:fs'
import { join, relative, resolve } from 'node:path'

const TOP_DOWN = [
  'packages/bench',
  'apps/web',
  'apps/cli',
  'packages/client',
  'packages/server',
  'packages/engine',
  'packages/agent',
  'packages/transcripts',
  'packages/models',
  'packages/graph',
  'packages/merge',
  'packages/workspace',
  'packages/store',
  'packages/testkit',
  'packages/core',
]
const FOR_TESTS = /\.(test|fixture)\.tsx?$|\/testing\/|^packages\/bench\//

function faultOf(file, folder, specifier) {
  if (specifier.startsWith('.')) {
    const leaves = !relative('.', resolve(file, '..', specifier)).startsWith(`${folder}/`)
    return leaves && !specifier.endsWith('.json') && !FOR_TESTS.test(file) && 'leaves its package'
  }
  if (specifier === 'better-sqlite3')
    return folder !== 'packages/store' && !FOR_TESTS.test(file) && 'is for the store alone'
  const name = /^@anabranch\/([\w-]+)/.exec(specifier)?.[1]
  if (!name || FOR_TESTS.test(file)) return false
  if (name === 'testkit') return 'is for tests and benchmarks alone'
  return (
    TOP_DOWN.findIndex((each) => each.endsWith(`/${name}`)) <= TOP_DOWN.indexOf(folder) &&
    'points up the list'
  )
}

for (const folder of ['apps', 'packages'].flatMap((group) =>
  readdirSync(group).map((name) => `${group}/${name}`),
)) {
  if (!TOP_DOWN.includes(folder)) throw new Error(`${folder} has no place in the list of packages.`)
  const files = readdirSync(`${folder}/src`, { recursive: true }).filter((file) => /\.tsx?$/.test(file))
  for (const file of files.map((name) => join(folder, 'src', name))) {
    for (const [, specifier] of readFileSync(file, 'utf8').matchAll(/(?:from |import ?\(?)'([^']+)'/g)) {
      const fault = faultOf(file, folder, specifier)
      if (!fault) continue
      console.error(`${file}: the import of ${specifier} ${fault}.`)
      process.exitCode = 1
    }
  }
}
