import { execFileSync } from 'node:child_process'
import { runOf } from '@anabranch/graph'
import { call, scripted } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { harness } from '../../engine.fixture.ts'

const CHECK = 'grep -q 42 answer.txt || { echo "wanted $((40+2)), got $(cat answer.txt)"; exit 3; }'
const write = (content) => call('write_file', { path: 'answer.txt', content })
const files = { 'answer.txt': '0' }

test('a model fails a check, reads its output, mends the code and ends as done', async () => {
  const mend = (request) => write(/wanted (\d+), got 41/.exec(request.prompt)[1])
  const respond = scripted({ answer: [write('41'), 'Done.'], 'did not pass': [mend, 'Mended.'] })
  const h = await harness({ files, respond })
  const root = await h.run('answer', { options: { check: CHECK, checkRetries: 1 } })
  expect(root.result).toMatchObject({ verdict: 'done', summary: 'Mended.', check: { passes: 1 } })
  expect(h.filesAt(root.id)).toEqual({ 'answer.txt': '42' })
})

test('a failed check goes back only as often as asked, and the next prompt carries its output', async () => {
  const h = await harness({ files, respond: () => 'Done.' })
  const root = await h.run('answer', { options: { check: CHECK } })
  expect([root.result.reason.code, h.model.requests.length]).toEqual(['check-failed', 1])
  expect(h.model.requests[0].text).toContain(CHECK)

  const [fork] = await h.fork(root.head, ['fix it'], { options: { checkRetries: 2 } })
  expect(h.model.requests[1].text).toMatch(/exit 3\.\n<check-output>\nwanted 42, got 0\n.*fix it$/s)
  expect([fork.result.reason.code, h.model.requests.length]).toEqual(['check-failed', 4])
  await h.send(fork.id, 'try once more')
  expect(h.model.requests).toHaveLength(7)
})

test('the first prompt has the date, system, git state and rules, and later ones only what changed', async () => {
  const h = await harness({ files, respond: () => 'Done.' })
  const git = (args) => execFileSync('git', args.split(' '), { cwd: h.project })
  git('init -qb tides')
  git('-c user.name=A -c user.email=a@b.example commit -q --allow-empty -m Begin')
  const root = await h.run('start')
  const [first] = h.model.requests
  for (const fact of [
    /Date: \d{4}-\d\d-\d\d/,
    /System: /,
    /branch tides/,
    /\?\? answer.txt/,
    /Begin/,
    /Network: off/,
    /Commits/,
  ])
    expect(first.blocks[0].text).toMatch(fact)
  expect(first.system).not.toMatch(/Date|tides/)

  await h.fork(root.head, ['more'], { options: { network: true } })
  expect(h.model.requests[1].blocks.slice(0, 2)).toEqual(first.blocks)
  expect(h.model.requests[1].blocks.at(-2).text).toMatch(/Network: commands may use it.\n<\/environment>$/)
  expect(h.model.requests[1].blocks.at(-2).text).not.toContain('tides')

  await h.fork(h.log(root.id)[0].id, [undefined], { options: { check: 'true' } })
  expect(h.model.requests.at(-1).blocks.at(-1).text).toContain('`true` is run on your files')
  await h.rest(await h.kernel.launcher.addRoot(runOf(h.kernel, root.run), { prompt: 'afresh' }))
  expect(h.model.requests.at(-1).text).toContain('branch tides')
  await h.engine.runs.compact(root.id)
  await h.send(root.id, 'after the summary')
  expect(h.model.requests.at(-1).blocks[0].text).toContain('branch tides')
})

test('a steering message skips the calls that have not begun', async () => {
  const rename = async () => {
    const [{ id }] = h.kernel.store.branches.ofRun(h.kernel.store.runs.list()[0].id)
    await h.kernel.control.sendToBranch(id, { prompt: 'stop, do not' })
    return [call('bash', { command: 'mv answer.txt other.txt' }), write('1')]
  }
  const h = await harness({ files, respond: scripted({ rename: [rename], 'stop, do not': ['Stopped.'] }) })
  const root = await h.run('rename')
  expect(h.filesAt(root.id)).toEqual(files)
  expect(h.log(root.id).filter(({ detail }) => detail.notRun)).toHaveLength(2)
  expect(root.result.summary).toBe('Stopped.')
})

test('a plan reads and runs, changes nothing, and its options are forks that share its prefix', async () => {
  const options = [{ label: 'guess', prompt: 'write it down' }]
  const respond = scripted({
    ponder: [
      write('1'),
      call('bash', { command: 'echo 2 > answer.txt; echo new > new.txt; cat answer.txt' }),
      call('bash', { command: 'cat *.txt' }),
      call('fork', { tasks: [{ prompt: 'write it down' }] }),
      call('finish', { verdict: 'done', summary: 'One way.', options }),
    ],
    'write it down': [write('42'), 'Done.'],
  })
  const h = await harness({ files, respond })
  const root = await h.run('ponder', { options: { plan: true, check: CHECK } })
  expect(root.result).toMatchObject({ verdict: 'done', options })
  expect(h.model.requests.slice(1, 4).map(({ toolResults }) => toolResults[0].text)).toEqual([
    expect.stringContaining('refused in plan mode'),
    expect.stringMatching(/^2\s+\[Plan mode/),
    '0',
  ])
  for (const { id } of h.kernel.store.branches.ofRun(root.run)) expect(h.filesAt(id)).toEqual(files)

  const [fork] = await h.fork(root.head, [options[0].prompt])
  expect(fork.result).toMatchObject({ verdict: 'done', check: { passes: 1 } })
  const last = h.model.requests.at(-1)
  expect(last.text).toContain('Plan mode is off')
  expect([last.system, last.body.tools]).toEqual([h.model.requests[0].system, h.model.requests[0].body.tools])
})
