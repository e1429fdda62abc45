import { fileURLToPath } from 'node:url'
import { call, scripted } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { commandLine } from '../cli.fixture.ts'

const example = (name) => fileURLToPath(new URL(`../../../../docs/examples/${name}.js`, import.meta.url))
const write = (path, content) => call('write_file', { path, content })
const asked = (cli, text) =>
  cli.model.requests.filter((request) => request.prompt.includes(text) && request.replies === 0).length

test('read once and review three ways', async () => {
  const review = (request) =>
    call('finish', {
      verdict: 'done',
      summary: 'Reviewed.',
      output: { findings: [{ file: 'a.js', problem: `poor ${/for (\w+)\./.exec(request.prompt)[1]}` }] },
    })
  const cli = await commandLine({
    files: { 'a.js': 'some code\n'.repeat(1500) },
    respond: scripted({ 'Read this': [call('read_file', { path: 'a.js' }), 'Read.'], Review: [review] }),
  })
  const { status, stdout, stderr } = await cli.run(['script', example('review-three-ways')])
  expect([status, stdout]).toEqual([
    0,
    'security: a.js: poor security\nperformance: a.js: poor performance\nnaming: a.js: poor naming\n',
  ])
  expect(stderr).toMatch(
    /Watch it at http:.*&run=r[\s\S]*1\.3 naming: done[\s\S]*4 branches · \$0\.\d\d · cache saved \$0\.\d\d/,
  )
  expect(asked(cli, 'Read this')).toBe(1)
})

test('best of N with a check merges an attempt that passed', async () => {
  let attempts = 0
  const fix = () => write('answer', ++attempts === 3 ? '42' : 'wrong')
  const cli = await commandLine({
    files: { answer: '41' },
    respond: scripted({ 'Find out': ['Off by one.'], 'Now fix': [fix, 'Fixed.'] }),
  })
  await cli.serve()
  const { stdout } = await cli.run(['script', example('best-of-n'), 'grep -q 42 answer'])
  expect(stdout).toMatch(/^1 of 4 passed/)
  expect((await cli.run(['diff', stdout.trim().split(' ').at(-1)])).stdout).toContain('+42')
})

test('onboard once and fan out to ten', async () => {
  const cli = await commandLine({
    files: { 'README.md': 'Hello' },
    respond: scripted({
      'work out its audience': ['Developers.'],
      'Interview a colleague about some tasks': ['Formal or not?'],
      "Answer a newcomer's questions": ['Informal.'],
      'Your colleague answers': ['Ready.'],
      Translate: [(request) => write(/README\.\w\w\.md/.exec(request.prompt)[0], 'Hallo'), 'Translated.'],
    }),
  })
  const { status, stdout } = await cli.run(['script', example('onboard-ten')])
  expect([status, stdout.trim().split('\n')]).toEqual([
    0,
    'ar de es fr hi it ja ko pt zh'.split(' ').map((code) => `README.${code}.md`),
  ])
  expect([asked(cli, 'Interview a colleague'), asked(cli, 'Answer a newcomer')]).toEqual([1, 1])
})

test('retry one failed branch, and nothing else reruns', async () => {
  let tries = 0
  const cli = await commandLine({
    respond: scripted({
      'Read this': ['Read.'],
      'Write a page': ['Written.'],
      'about the settings': [
        () => (++tries === 1 ? call('finish', { verdict: 'failed', summary: 'Lost my way.' }) : 'Written.'),
      ],
    }),
  })
  const { stdout } = await cli.run(['script', example('retry-one')])
  expect(stdout).toBe('1.1 commands\n1.4 settings\n1.3 errors\n')
  expect(['Read this', 'commands', 'settings', 'errors'].map((text) => asked(cli, text))).toEqual([
    1, 1, 2, 1,
  ])
})
