import { once } from 'node:events'
import { existsSync, readdirSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { resolveStep } from '@anabranch/graph'
import { gate, hasPinnedAgents, httpError, readFiles, say, think, until } from '@anabranch/testkit'
import { describe, expect, it, onTestFinished } from 'vitest'
import { archiveOf, importArchive } from '../../archive/transfer.fixture.ts'
import { over } from '../../compare/compare.fixture.ts'
import { AGENTS, agentHarness, outcomeOf, sentTokens, TOOLS } from './drivers.fixture.ts'

const BUDGET = 0.3

/** The text that clients are streamed. */
function watch(h) {
  const live = { text: '' }
  h.kernel.events.subscribe(undefined, (events) => {
    for (const event of events) live.text += event.text ?? event.activity?.text ?? ''
  })
  return live
}

describe.skipIf(!hasPinnedAgents()).each(AGENTS)('the driver %s', { timeout: 60_000 }, (agent) => {
  const { shell, write, own } = TOOLS[agent]
  const toolSteps = (h, branch) => h.log(branch.id).filter(({ kind }) => kind === 'tool')

  it('records each call with its files, and forks in the middle of a turn from the cache', async () => {
    const h = await agentHarness((project) => ({
      'Build it': [
        [
          think('Hm.'),
          'Two things.',
          shell('echo 1 > one.txt; seq 2000'),
          write(join(project, 'two.txt'), '2\n'),
        ],
        shell('echo 3 > three.txt'),
        'Built.',
      ],
      'Way A': [shell('ls > seen.txt'), 'A.'],
      'Way B': ['B.'],
    }))
    const root = await h.run(`Build it. ${'With care. '.repeat(600)}`, { agent })
    expect(outcomeOf(root)).toBe('done')
    expect(root).toMatchObject({ agent, result: { summary: 'Built.' } })
    const tools = toolSteps(h, root)
    expect(tools.map(({ id }) => Object.keys(h.filesAt(id)).join(' '))).toEqual([
      'a.txt one.txt',
      'a.txt one.txt two.txt',
      'a.txt one.txt three.txt two.txt',
    ])
    expect(readdirSync(h.project)).toEqual(['a.txt'])

    const [, second] = h.model.requests
    const forks = await h.fork(tools[1].id, ['Way A', 'Way B'])
    expect(forks.map(outcomeOf)).toEqual(['done', 'done'])
    expect(forks.map((fork) => fork.agent)).toEqual([agent, agent])
    expect(h.filesAt(forks[0].id)['seen.txt']).toBe('a.txt\none.txt\nseen.txt\ntwo.txt\n')
    const own = h.model.requests.slice(3)
    for (const request of own) {
      expect(request.usage.cacheRead).toBeGreaterThan(0.95 * sentTokens(second))
      expect(JSON.stringify(request.body)).not.toContain('echo 3')
    }
    const wayB = own.find(({ text }) => text.includes('Way B'))
    expect(sentTokens(forks[1])).toBe(sentTokens(wayB))
    if (agent === 'codex') expect(forks[1].costUsd).toBeNull()
    else expect(forks[1].costUsd).toBeLessThan(root.costUsd / 2)

    const [halfway] = await h.fork(tools[0].id, ['Way B'])
    const [onward] = await h.fork(tools[1].id, [undefined])
    const again = await h.rest(await h.kernel.control.retryBranch(forks[0].id))
    expect([halfway, onward, again].map(outcomeOf)).toEqual(['done', 'done', 'done'])
    expect(Object.keys(h.filesAt(halfway.id))).toEqual(['a.txt', 'one.txt'])
    expect(h.filesAt(onward.id)).toEqual(h.filesAt(root.id))
    expect(h.filesAt(again.id)).toEqual(h.filesAt(forks[0].id))
    expect(h.model.rejections).toEqual([])
  })

  it('streams, and takes a message and a merge while it works', async () => {
    const held = gate()
    const h = await agentHarness({
      Begin: ['Begun.'],
      'Add b': [shell('echo b > b.txt'), 'Added.'],
      'Work on': [
        [say('Thinking aloud', held, '.'), shell('echo c > c.txt')],
        shell('cat b.txt > saw.txt'),
        'Worked.',
      ],
      'Steer left': ['Went left.'],
    })
    const root = await h.run('Begin', { agent })
    const [side] = await h.fork(root.id, ['Add b'])
    const live = watch(h)
    await h.kernel.control.sendToBranch(root.id, { prompt: 'Work on' })
    await until(() => live.text.includes('Thinking aloud'))
    const merging = h.engine.merges.start(root.id, { sources: [side.id] })
    held.open()
    await merging
    expect(outcomeOf(await h.rest(root))).toBe('done')
    expect(h.filesAt(root.id)).toMatchObject({ 'c.txt': 'c\n', 'saw.txt': 'b\n' })
    expect(h.model.requests.at(-1).text).toContain('<merge')

    const steering = gate()
    const before = h.model.requests.length
    const respond = h.model.respond
    h.model.respond = (request) =>
      h.model.requests.length === before + 1 ? [steering, shell('touch right.txt')] : respond(request)
    await h.kernel.control.sendToBranch(root.id, { prompt: 'Go right' })
    await until(() => h.model.requests.length > before)
    await h.kernel.control.sendToBranch(root.id, { prompt: 'Steer left' })
    steering.open()
    expect((await h.rest(root)).result.summary).toBe('Went left.')
    expect(h.filesAt(root.id)['right.txt']).toBeUndefined()
    expect(h.model.rejections).toEqual([])
  })

  it('stops in a command, keeps what it wrote, and resumes after a restart', async () => {
    const h = await agentHarness({ Wait: [shell('echo x > part.txt; sleep 600'), 'Went on.'] })
    const root = await h.startRun('Wait', { agent })
    await until(() => {
      const checkout = h.kernel.workspace.openCheckout(root.id)
      return checkout && h.branch(root.id).head !== root.head && hasLiveFile(checkout, 'part.txt')
    })
    expect((await h.kernel.control.stopBranch(root.id)).status).toBe('stopped')
    expect(h.filesAt(root.id)['part.txt']).toBe('x\n')
    await h.restart()
    const resumed = await h.rest(await h.kernel.control.resumeBranch(root.id))
    expect(resumed.result.summary).toBe('Went on.')
    expect(h.model.requests.at(-1).text).toContain('stopped before it finished')
    expect(h.model.rejections).toEqual([])
  })

  it("without a sandbox, asks before each command and leaves the user's folder alone", async () => {
    const h = await agentHarness(
      (project) => ({
        Ask: [
          [write(join(project, 'w.txt'), 'w\n'), shell(`echo 1 > ${project}/one.txt`)],
          shell('echo 2 > two.txt'),
          shell('echo 3 > three.txt'),
          'Asked.',
        ],
      }),
      { runner: 'directory' },
    )
    let branch = await h.run('Ask', { agent, options: { autoApprove: false } })
    const answer = (decision) =>
      h.rest(h.kernel.control.answerApproval(branch.id, { decision, call: branch.approval.call }))
    expect(outcomeOf(branch)).toBe('waiting')
    expect(branch.approval.command).toBe(`echo 1 > ${h.project}/one.txt`)
    branch = await answer('once')
    expect(branch.approval.command).toBe('echo 2 > two.txt')
    branch = await answer('deny')
    expect(branch.approval.command).toBe('echo 3 > three.txt')
    await h.restart()
    await h.kernel.control.resumeBranch(branch.id)
    branch = await h.rest(branch)
    branch = await answer('once')
    expect(outcomeOf(branch)).toBe('done')
    expect(Object.keys(h.filesAt(branch.id))).toEqual(['a.txt', 'one.txt', 'three.txt', 'w.txt'])

    // A fork's history names the folder that its parent worked in.
    const inParent = /\/\S+\/checkouts\/[^\s"\\]+?\/files\/project/.exec(
      JSON.stringify(h.model.requests.at(-1).body),
    )?.[0]
    expect(inParent === undefined).toBe(agent !== 'claude-code')
    const calls = [
      write(join(inParent ?? h.project, 'x.txt'), 'x\n'),
      shell(`echo y > ${inParent ?? h.project}/y.txt`),
    ]
    const before = h.model.requests.length
    h.model.respond = () => (h.model.requests.length === before + 1 ? calls : 'Forked.')
    const [fork] = await h.fork(branch.id, ['Onward'], { options: { autoApprove: true } })
    expect(h.filesAt(fork.id)).toEqual({ ...h.filesAt(branch.id), 'x.txt': 'x\n', 'y.txt': 'y\n' })
    expect(readdirSync(h.project)).toEqual(['a.txt'])
    expect(h.model.rejections).toEqual([])
  })

  it('forks itself, merges its children, and finishes with typed output under a check', async () => {
    const tasks = [{ prompt: 'Write left' }, { prompt: 'Write right' }]
    const finish = (output) =>
      own('finish', { verdict: 'done', summary: 'Both.', output, artifacts: ['left.txt'] })
    const h = await agentHarness({
      Split: [
        own('fork', { tasks }),
        own('merge', { branches: ['1.1', '1.2'] }),
        finish('two'),
        finish({ n: 2 }),
      ],
      'Write left': [shell('echo l > left.txt'), 'Left.'],
      'Write right': [shell('echo r > right.txt'), own('finish', { verdict: 'done', summary: 'Right.' })],
    })
    const schema = { type: 'object', required: ['n'] }
    const root = await h.run('Split', { agent, branchOptions: { schema, check: 'test -f right.txt' } })
    expect(outcomeOf(root)).toBe('done')
    expect(root.result).toMatchObject({
      output: { n: 2 },
      artifacts: [{ path: 'left.txt' }],
      check: { passes: 1 },
    })
    expect(
      h.model.requests[0].toolNames.filter((name) => /(^|__)(finish|fork|merge)$/.test(name)),
    ).toHaveLength(3)
    expect(h.model.requests.at(-1).text).toMatch(/Left\..*Right\./s)
    expect(h.model.rejections).toEqual([])
  })

  it('ends at a limit or a refused request, and goes on from there', async () => {
    let refuses = true
    const h = await agentHarness({
      Count: [shell('echo 1'), () => (refuses ? httpError(400, { message: 'Not today.' }) : 'Counted.')],
    })
    const root = await h.run('Count', { agent, branchOptions: { maxSteps: 3 } })
    expect(root.result).toMatchObject({ verdict: 'blocked', reason: { code: 'step-limit-reached' } })
    expect(h.model.requests).toHaveLength(1)
    const refused = await h.rest(
      await h.kernel.control.resumeBranch(root.id, { options: { maxSteps: null } }),
    )
    expect(refused.result.verdict).toBe('failed')
    expect(outcomeOf(refused)).toContain('Not today.')
    refuses = false
    expect((await h.rest(await h.kernel.control.resumeBranch(root.id))).result.summary).toBe('Counted.')
  })

  it('is bisected, blamed, judged and applied, and forked from its archive elsewhere', async () => {
    const ranking = { 1.1: { rank: 2, reason: 'Broken.' }, 1.2: { rank: 1, reason: 'Mended.' } }
    const scripts = {
      Change: [shell('echo b >> a.txt'), shell('echo bad >> a.txt'), shell('echo c >> a.txt'), 'Changed.'],
      Leave: ['Left.'],
      Mend: [shell('sed -i /bad/d a.txt'), 'Mended.'],
      'Judge 2': [own('finish', { verdict: 'done', summary: 'Judged.', output: { ranking } })],
    }
    const h = await agentHarness(scripts)
    const root = await h.run('Change', { agent })
    const steps = toolSteps(h, root).map(({ id }) => id)
    const job = await over(h, h.engine.compare.bisect(root.id, { command: '! grep bad a.txt' }))
    expect(job.finding).toMatchObject({ kind: 'broke', step: steps[1] })
    const { ranges } = await h.engine.inspect.blameAt(resolveStep(h.kernel, root.id), 'a.txt')
    expect(ranges.map(({ step }) => step)).toEqual([null, ...steps])

    const elsewhere = await agentHarness(scripts)
    await importArchive(elsewhere, await archiveOf(h, root.run))
    const [imported] = await elsewhere.fork(steps[1], ['Mend'], { options: { autoApprove: true } })
    expect(imported.agent).toBe(agent)
    expect(elsewhere.filesAt(imported.id)['a.txt']).toBe('a\nb\n')

    const forks = await h.fork(root.id, ['Leave', 'Mend'])
    const judge = await h.rest(await h.engine.compare.judge({ branches: forks.map(({ id }) => id) }))
    expect(judge).toMatchObject({ agent, result: { output: { ranking } } })
    await h.engine.apply.apply(forks[1].id, {})
    expect(readFiles(h.project)).toEqual({ 'a.txt': 'a\nb\nc\n' })
  })

  it('changes nothing in plan mode, and is told of its mode and of its check', async () => {
    const options = [{ label: 'Do it', prompt: 'Carry on' }]
    const h = await agentHarness((project) => ({
      Survey: [
        write(join(project, 'w.txt'), 'w\n'),
        shell('echo x > x.txt'),
        shell('ls'),
        own('finish', { verdict: 'done', summary: 'Surveyed.', options }),
      ],
    }))
    const root = await h.run('Survey', { agent, options: { plan: true } })
    expect(root.result).toMatchObject({ verdict: 'done', options })
    expect(h.filesAt(root.id)).toEqual({ 'a.txt': 'a\n' })
    const { text, toolResults } = h.model.requests.at(-1)
    expect(text).toMatch(/Network: off.*Plan mode is on.*refused in plan mode/s)
    expect(toolResults.at(-1).text).not.toContain('x.txt')

    let asked = 0
    h.model.respond = () => ['Too early.', shell('echo x > x.txt'), 'Carried.'][asked++]
    const [fork] = await h.fork(root.id, ['Carry on'], {
      options: { check: 'test -f x.txt', checkRetries: 1 },
    })
    expect(fork.result).toMatchObject({ verdict: 'done', summary: 'Carried.', check: { passes: 1 } })
    const told = h.model.requests.at(-1).text
    expect(told.match(/Plan mode is (on|off)|Check: when/g)).toEqual([
      'Plan mode is on',
      'Check: when',
      'Plan mode is off',
    ])
  })

  it("reaches its branch's allowed hosts alone", async () => {
    const site = createServer((request, response) => response.end(`hello from ${request.headers.host}`))
    await once(site.listen(0, '127.0.0.1'), 'listening')
    onTestFinished(() => void site.close())
    const get = (host) => shell(`curl -sf http://${host}:${site.address().port}/ || echo refused`)
    // Every name leads to this test's own server.
    const resolver = { classify: () => 'remote', lookup: async () => ['127.0.0.1'] }
    const h = await agentHarness({ Fetch: [get('one.test'), get('two.test'), 'Fetched.'] }, { resolver })
    const root = await h.run('Fetch', { agent, options: { allowHosts: ['one.test'] } })
    const [, first, second] = h.model.requests.map(({ toolResults }) => toolResults.at(-1)?.text)
    expect(first).toContain('hello from one.test')
    expect(second).toContain('refused')
    const notices = h.log(root.id).flatMap(({ detail }) => detail.notices ?? [])
    expect(notices.flatMap(({ host }) => host ?? [])).toEqual(['two.test'])
  })

  it.runIf(agent !== 'codex')('ends once its dollars are spent', async () => {
    const h = await agentHarness({})
    h.model.respond = () => shell('seq 3000')
    const root = await h.run('Spend', { agent, options: { budgetUsd: BUDGET } })
    expect(root.result).toMatchObject({
      verdict: 'blocked',
      reason: { code: expect.stringContaining('budget') },
    })
    expect(root.costUsd).toBeGreaterThan(0)
    expect(root.costUsd).toBeLessThan(1.5 * BUDGET)
  })

  it('hands a step in the middle of a turn to each of the agents at once', async () => {
    const toolsOf = ({ toolNames }) =>
      TOOLS[toolNames.includes('bash') ? 'builtin' : toolNames.includes('Bash') ? 'claude-code' : 'codex']
    const h = await agentHarness({
      'Find the word': [
        [think('Hm.'), 'Looking.', shell('echo quokka | tee word.txt'), shell('true')],
        'Found.',
      ],
      'Copy it': [(request) => toolsOf(request).shell('cp word.txt copy.txt'), 'Copied.'],
      'Once more': ['Again.'],
    })
    const root = await h.run('Find the word', { agent })
    const variants = AGENTS.map((each) => ({ prompt: 'Copy it', agent: each }))
    const forks = await h.fork(toolSteps(h, root)[0].id, [], { variants })
    expect(forks.map(outcomeOf)).toEqual(['done', 'done', 'done'])
    expect(forks.map((fork) => fork.agent)).toEqual(AGENTS)
    for (const fork of forks) expect(h.filesAt(fork.id)['copy.txt']).toBe('quokka\n')
    for (const { text } of h.model.requests.slice(2))
      expect(text).toMatch(/Find the word.*Looking\..*quokka/s)
    expect(h.model.requests.filter(({ text }) => text.includes('held with another agent'))).toHaveLength(4)

    // What was translated is now the new agent's own log.
    const crossed = forks.find((fork) => fork.agent !== agent && fork.agent !== 'builtin')
    const [later] = await h.fork(crossed.id, ['Once more'])
    expect(later.usage.cacheRead).toBeGreaterThan(0.95 * sentTokens(later))
    expect(h.model.requests.at(-1).text.match(/Find the word|Copy it|another agent/g)).toHaveLength(3)
    expect(h.model.rejections).toEqual([])
  })
})

function hasLiveFile(checkout, name) {
  try {
    return existsSync(join(checkout.root, name))
  } catch {
    return false
  }
}
