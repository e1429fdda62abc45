import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { text } from 'node:stream/consumers'
import { call, readFiles, scripted, tempFolder } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { BIN, commandLine } from './cli.fixture.ts'
import { program } from './program.ts'
import { referencePages } from './reference.ts'

const ROOT = dirname(dirname(BIN))
const page = (name) => readFileSync(join(ROOT, name), 'utf8')
const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs'), { recursive: true }).map((name) => `docs/${name}`),
].filter((name) => name.endsWith('.md'))

test('the reference is as `npm run docs` would write it', () => {
  for (const { path, text } of referencePages()) expect(readFileSync(path, 'utf8')).toBe(text)
})

const proseOf = (name) => page(name).replace(/```.*?```/gs, '')
const linksOf = (name) =>
  Array.from(proseOf(name).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g), ([, path, anchor]) => ({
    from: name,
    to: path ? join(dirname(name), path) : name,
    anchor,
  }))
const anchorsOf = (name) =>
  Array.from(proseOf(name).matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  )

test('every link leads to a file, and to a heading in it', () => {
  const broken = PAGES.flatMap(linksOf).filter(
    ({ to, anchor }) => !existsSync(join(ROOT, to)) || (anchor && !anchorsOf(to).includes(anchor)),
  )
  expect(broken).toEqual([])
})

test('the README links to every page', () => {
  const linked = ['README.md', ...linksOf('README.md').map(({ to }) => to)]
  expect(PAGES.filter((name) => !linked.includes(name))).toEqual([])
})

test('every command and flag that a page shows exists', () => {
  const shown = PAGES.flatMap((name) => [...page(name).matchAll(/\banabranch ([a-z]+)([^`|#\n]*)/g)])
  const unknown = shown.filter(([, name, rest]) => {
    const command = program.commands.find((each) => each.name() === name)
    const flags = [...program.options, ...(command?.options ?? [])].flatMap(({ short, long }) => [
      short,
      long,
    ])
    const used = rest.replace(/"[^"]*"| -- .*/g, '').match(/(?<=[ []|^)--?[a-z][a-z-]*/g) ?? []
    return !command || used.some((flag) => !flags.includes(flag))
  })
  expect(shown.length).toBeGreaterThan(30)
  expect(unknown.map(([line]) => line)).toEqual([])
})

/** Runs a page's shell examples as they stand, in a project whose test fails until `answer` is 42. */
async function runExamples(name) {
  const cli = await commandLine({
    files: { answer: '41', 'package.json': JSON.stringify({ scripts: { test: 'grep -q 42 answer' } }) },
    respond: scripted({
      'Find out': ['Off by one.'],
      'Fix it': [call('write_file', { path: 'answer', content: '42' }), 'Fixed.'],
      'Write down': [call('write_file', { path: 'NOTES.md', content: 'Off by one.' }), 'Noted.'],
    }),
  })
  await cli.serve()
  const bin = tempFolder()
  symlinkSync(BIN, join(bin, 'anabranch'))
  const blocks = Array.from(page(name).matchAll(/```sh\n(.*?)```/gs), ([, block]) => block)
  const shell = spawn('bash', ['-eo', 'pipefail', '-c', blocks.join('')], {
    cwd: cli.project,
    env: { ...cli.env, PATH: bin + delimiter + cli.env.PATH, npm_config_update_notifier: 'false' },
  })
  const [stdout, stderr, [status]] = await Promise.all([
    text(shell.stdout),
    text(shell.stderr),
    once(shell, 'close'),
  ])
  expect(status, stderr).toBe(0)
  return { stdout, files: readFiles(cli.project) }
}

const withJq = test.skipIf(spawnSync('jq', ['--version']).error)

test("the built-in agent's first ten minutes lead from a task to a changed folder", async () => {
  const { files } = await runExamples('docs/start/built-in.md')
  expect(files).toMatchObject({ answer: '42', 'NOTES.md': 'Off by one.' })
})

withJq("the reference's example lists the verdicts of three forks (needs jq)", async () => {
  const { stdout } = await runExamples('docs/commands.md')
  expect(stdout).toBe('1.1 done\n1.2 done\n1.3 done\n')
})
