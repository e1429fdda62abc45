import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { git, writeFiles } from '@anabranch/testkit'
import { multiply, realProject } from '../files/project.ts'
import { runProgram } from '../harness/agents.ts'
import { sourceSlices } from '../harness/real-source.ts'

const ROOT = fileURLToPath(new URL('../../../..', import.meta.url))
const MOST_DISTINCT = 10_000

/** What an agent reads before it can work: about 40,000 tokens, in pieces that none of them cuts short. */
export const READING = Array.from({ length: 10 }, (_, index) => `notes/${index}.txt`)

/** Edits the code, and runs the tests. */
export const attempt = (index: number) =>
  `echo 'port.describe("Way ${index}")' >> src/schema.js && node node_modules/vitest/vitest.mjs run --dir test`

export const hasPassed = (output: string) => /Tests .*1 passed/.test(output)

const read = (path: string) => readFileSync(join(ROOT, path), 'utf8')
const manifest = JSON.parse(read('package.json'))

/** By its own path, so that the peer does not pay for npx. */
const PNPM = execFileSync('npx', ['--yes', '--package', manifest.packageManager, '-c', 'command -v pnpm'], {
  encoding: 'utf8',
}).trim()

/** From pnpm's store, which this checkout's own install has filled. */
export const install = (folder: string) =>
  runProgram(PNPM, ['install', '--frozen-lockfile', '--offline', '--ignore-scripts'], folder, process.env)

/** A repository of so many real files, with this workspace's dependencies installed and a test that needs them. */
export async function testedProject(files: number): Promise<string> {
  const project = realProject(Math.min(files, MOST_DISTINCT))
  const { folder } = project
  multiply(project, files / MOST_DISTINCT)
  const manifests = git(ROOT, 'ls-files', 'pnpm-*.yaml', ':(glob)*/package.json', ':(glob)*/*/package.json')
  const slices = sourceSlices(READING.length * 8, 2000)
  writeFiles(folder, {
    ...Object.fromEntries(manifests.split('\n').map((path) => [path, read(path)])),
    ...Object.fromEntries(READING.map((path) => [path, slices.splice(0, 8).join('\n')])),
    'package.json': JSON.stringify({ ...manifest, scripts: {}, bin: {} }),
    'src/schema.js': "import * as z from 'zod'\nexport const port = z.int().max(65535)\n",
    'test/schema.test.js': `import { expect, test } from 'vitest'
import { port } from '../src/schema.js'
test('a port has a limit', () => expect(port.safeParse(70000).success).toBe(false))
`,
  })
  await install(folder)
  for (const args of [['init'], ['add', '-A'], ['commit', '--quiet', '--message', 'Start']])
    git(folder, ...args)
  return folder
}
