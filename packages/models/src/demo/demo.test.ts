import { textOf } from '@anabranch/core'
import { gitRepository, readFiles, removeTempFolders } from '@anabranch/testkit'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { play, settings, shell, told } from './demo.fixture.ts'
import { createDemoProvider, DEMO_CHECK, DEMO_FILES, DEMO_FORKS, DEMO_TASK } from './index.ts'

const start = told({ messages: [], files: DEMO_FILES }, DEMO_TASK)
const prompts = Object.fromEntries(DEMO_FORKS.map(({ label, prompt }) => [label, prompt]))
const forks = {}
let root: Awaited<ReturnType<typeof play>>

beforeAll(async () => {
  root = await play(start)
  for (const { label, prompt } of DEMO_FORKS) forks[label] = await play(told(root, prompt))
})
afterAll(removeTempFolders)

function mergedByGit(...labels: string[]) {
  const repository = gitRepository(DEMO_FILES)
  for (const label of labels) {
    repository.git('checkout', '-b', label, 'main')
    repository.commit(forks[label].files)
  }
  repository.git('merge', '--no-edit', labels[0])
  return readFiles(repository.folder, { skip: ['.git'] })
}

test('the task reads the project, changes nothing, and reports the real test count', () => {
  expect(root.files).toEqual(DEMO_FILES)
  expect(root.summary).toContain('`src/ledger.js` exports `balances` and `settle`')
  expect(root.summary).toContain('6 tests pass')
})

test('three forks pass the check, and one fails it', () => {
  const endings = Object.values(forks).map(({ verdict, files }) => [verdict, shell(files, DEMO_CHECK).failed])
  expect(endings).toEqual([
    ['done', false],
    ['done', false],
    ['done', false],
    ['failed', true],
  ])
  expect(forks.rounding.summary).toMatch(
    /^1 of 6 tests fails: "shares add up to the whole bill"\. Equal shares/,
  )
})

test('two forks merge cleanly, and the task then counts the tests of both', async () => {
  const merged = told(
    { ...forks.currencies, files: mergedByGit('thousands', 'currencies') },
    '<merge>\nx</merge>',
  )
  expect((await play(told(merged, DEMO_TASK))).summary).toContain('10 tests pass')
})

test('a third conflicts, and either side of the conflict passes the tests of both', () => {
  expect(() => mergedByGit('currencies', 'intl')).toThrow(
    expect.objectContaining({ stdout: expect.stringContaining('CONFLICT') }),
  )
  expect(shell({ ...forks.currencies.files, ...forks.intl.files }, DEMO_CHECK).failed).toBe(false)
  expect(shell({ ...forks.intl.files, ...forks.currencies.files }, DEMO_CHECK).failed).toBe(false)
})

test('every step goes on to the same end: with no prompt, after a merge, or asked again', async () => {
  for (const [label, branch] of [...Object.entries(forks)]) {
    for (const point of branch.points.slice(0, -1)) {
      for (const from of [point, told(point, '<merge>\nx</merge>'), told(point, prompts[label])]) {
        const { verdict, summary, files } = await play(from)
        expect({ verdict, summary, files }).toEqual({
          verdict: branch.verdict,
          summary: branch.summary,
          files: branch.files,
        })
      }
    }
  }
})

test('every step of the task takes every fork prompt', async () => {
  for (const point of root.points) {
    for (const { label, prompt } of DEMO_FORKS) {
      expect((await play(told(point, prompt))).files).toEqual(forks[label].files)
    }
  }
})

test('an edit that no longer applies blocks the branch and changes nothing', async () => {
  const ended = await play(told(forks.currencies, prompts.intl))
  expect(ended).toMatchObject({ verdict: 'blocked', summary: expect.stringContaining('does not apply') })
  expect(ended.files).toEqual(forks.currencies.files)
})

test('a good change on top of failing tests is not called done', async () => {
  const ended = await play(told(forks.rounding, prompts.thousands))
  expect(ended).toMatchObject({
    verdict: 'failed',
    summary: '1 of 8 tests fails: "shares add up to the whole bill".',
  })
})

test('a change that a person undid after the tests ran is made again before it is reported', async () => {
  const tested = forks.thousands.points.at(-2)
  const ended = await play(told({ ...tested, files: DEMO_FILES }, '<edit>\nx</edit>'))
  expect(ended.files).toEqual(forks.thousands.files)
})

test('missing files and a refused command are reported as they are', async () => {
  expect(await play(told({ messages: [], files: {} }, prompts.intl))).toMatchObject({ verdict: 'blocked' })
  const refused = structuredClone(root.points.at(-2))
  refused.messages.at(-1).content[0].content[0].text = 'The user said no.'
  expect((await play(refused)).summary).toBe('The tests gave no result. The tool said: The user said no.')
})

test('a prompt without a script is told how to connect a model', async () => {
  const ended = await play(told(root.points[3], 'Port it to Rust.'))
  expect(ended.summary).toMatch(/no script for that prompt.*Settings.*ANTHROPIC_API_KEY/s)
  expect(ended.points).toHaveLength(2)
})

test('it streams word by word, reports no usage, and stops when aborted', async () => {
  const provider = createDemoProvider({ pace: 1 })
  const request = { settings, messages: start.messages }
  const stop = new AbortController()
  const words: string[] = []
  const reply = await provider.stream(request, {
    signal: stop.signal,
    onDelta: (_, word) => words.push(word),
  })
  expect(words).toEqual(textOf(reply.blocks).match(/\S+\s*/g))
  expect(reply.usage).toEqual({ input: 0, output: 0, cacheRead: 0, cacheWrite: 0 })
  const aborted = provider.stream(request, {
    signal: stop.signal,
    onDelta: () => stop.abort(new Error('Stopped')),
  })
  await expect(aborted).rejects.toThrow('Stopped')
})
