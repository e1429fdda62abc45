import { call, scripted } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { harness } from '../engine.fixture.ts'
import { write } from './compare.fixture.ts'

const ranking = { 1.1: { rank: 2, reason: 'It guesses.' }, 1.2: { rank: 1, reason: 'It measures.' } }
const finish = (output) => call('finish', { verdict: 'done', summary: 'Measuring wins.', output })

async function candidates(verdicts, measuring = [write('speed', 'measured\n')]) {
  const respond = scripted(
    {
      Look: ['Seen.'],
      Guess: [write('speed', 'guessed\n'), 'I guessed.'],
      Measure: [...measuring, 'I measured.'],
      'Judge 2 branches': verdicts,
    },
    finish({ ranking }),
  )
  const app = await harness({ files: { speed: 'unknown\n' }, respond })
  const root = await app.run('Look', { options: { check: 'grep -q measured speed' } })
  const branches = (await app.fork(root.id, ['Guess', 'Measure'])).map(({ id }) => id)
  return { app, root, branches }
}

test('forks where the candidates part, shows their results and diffs, and keeps its ranking', async () => {
  const { app, root, branches } = await candidates([finish({ ranking })])

  const { id } = await app.rest(await app.engine.compare.judge({ branches, criteria: 'Evidence' }))

  const { prompt } = app.model.requests.at(-1)
  for (const shown of [
    'Evidence',
    'I guessed.',
    'I measured.',
    '-unknown\n+guessed',
    '+measured',
    'passed 0 of 1 run',
  ])
    expect(prompt).toContain(shown)
  await app.restart()
  const judge = app.branch(id)
  expect(judge).toMatchObject({ forkedFrom: root.head, result: { verdict: 'done', output: { ranking } } })
  expect(judge.instruction).toBe('Judge 2 branches. What matters most: Evidence')
})

test('a ranking that leaves a candidate out goes back to the model', async () => {
  const { app, branches } = await candidates([
    finish({ ranking: { 1.2: ranking[1.2] } }),
    finish({ ranking }),
  ])
  const judge = await app.rest(await app.engine.compare.judge({ branches }))
  expect(judge.result.output).toEqual({ ranking })
  expect(app.log(judge.id).filter(({ detail }) => detail.failed)).toHaveLength(1)
})

test('a huge file is cut, and hides no small change', async () => {
  const bulk = call('bash', { command: 'seq 1 60000 > bulk.lock' })
  const { app, branches } = await candidates([finish({ ranking })], [bulk, write('speed', 'measured\n')])
  await app.rest(await app.engine.compare.judge({ branches }))

  const { prompt } = app.model.requests.at(-1)
  expect(prompt.length).toBeLessThan(130_000)
  for (const shown of ['bulk.lock (+60000 -0)', '+measured', 'more characters left out'])
    expect(prompt).toContain(shown)
})

test('refuses one branch named twice, and branches of two runs', async () => {
  const { app, branches } = await candidates([])
  const [first] = branches
  const other = await app.run('Look')
  await expect(app.engine.compare.judge({ branches: [first, first] })).rejects.toMatchObject({
    code: 'too-few-branches',
  })
  await expect(app.engine.compare.judge({ branches: [first, other.id] })).rejects.toMatchObject({
    code: 'other-run',
  })
})
