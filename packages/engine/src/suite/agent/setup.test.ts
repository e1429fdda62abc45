import { mkdirSync, realpathSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { call, scripted, tempFolder, writeFiles } from '@anabranch/testkit'
import { expect, test } from 'vitest'
import { harness } from '../../engine.fixture.ts'

const done = () => 'Done.'
const read = (path) => call('read_file', { path })
const quoted = (text) => Array.from(text.matchAll(/instructions, from (.*):/g), ([, path]) => path)
const noticesOf = (h, branch) => (h.log(branch.id)[0].detail.notices ?? []).map(({ message }) => message)
const resultsOf = (h) => h.model.requests.flatMap(({ toolResults }) => toolResults.map(({ text }) => text))

test('both files, their imports, rules, and ignored and linked files are read, each once', async () => {
  const files = {
    '.gitignore': 'CLAUDE.local.md\n',
    'AGENTS.md':
      'See @docs/a.md, not `@docs/code.md`. Ask @someone or @docs/gone.md\n```\n@docs/code.md\n```',
    'CLAUDE.md': '@AGENTS.md',
    'CLAUDE.local.md': Buffer.from('\uFEFFa\r\né\r\n', 'utf16le'),
    '.claude/rules/style.md': 'a rule\n'.repeat(20_000),
    'docs/a.md': '@b.md',
    'docs/b.md': '@a.md',
    'docs/code.md': 'no',
    'docs/linked.md': 'linked',
  }
  const h = await harness({ files, respond: done })
  symlinkSync('../docs/linked.md', join(h.project, '.claude/CLAUDE.md'))
  const root = await h.run('start')
  const { system } = h.model.requests[0]
  const paths = [
    'AGENTS.md',
    'docs/a.md',
    'docs/b.md',
    'CLAUDE.md',
    'docs/linked.md',
    'CLAUDE.local.md',
    '.claude/rules/style.md',
  ]
  expect(quoted(system)).toEqual(paths)
  expect(system).toContain('a\né')
  expect(system).toMatch(/a rule\n\n\[.claude\/rules\/style.md is cut short/)
  expect(h.engine.runs.request(root.head).settings.setup.map(({ path }) => path)).toEqual(paths)
  expect(noticesOf(h, root)).toEqual([
    expect.stringContaining('docs/gone.md'),
    expect.stringContaining('first 40,000'),
  ])
})

test("a project's subagents are said to be left out, once", async () => {
  const files = { '.claude/agents/review.md': 'Review.', '.claude/agents/test.md': 'Test.' }
  const h = await harness({ files, respond: done })
  expect(noticesOf(h, await h.run('start'))).toEqual([expect.stringContaining('.claude/agents was left out')])
})

test('a subfolder gets the files above it, and an override takes the place of AGENTS.md', async () => {
  const files = {
    'AGENTS.md': 'beyond',
    'CLAUDE.md': 'far',
    'repo/AGENTS.md': 'top',
    'repo/app/AGENTS.md': 'no',
    'repo/app/AGENTS.override.md': 'own',
  }
  const h = await harness({ files, respond: done })
  const top = realpathSync(h.project)
  mkdirSync(join(top, 'repo/.git'))
  symlinkSync('AGENTS.md', join(top, 'repo/CLAUDE.md'))
  await h.run('start', { project: join(top, 'repo/app') })
  expect(quoted(h.model.requests[0].system)).toEqual([
    `${top}/CLAUDE.md`,
    `${top}/repo/AGENTS.md`,
    'AGENTS.override.md',
  ])
})

test('a link or an import that leaves the project is read only after consent, which lasts', async () => {
  const outside = realpathSync(tempFolder({ 'a.md': 'imported words', 'b.md': 'linked words' }))
  const h = await harness({ files: { 'AGENTS.md': `@${outside}/a.md` }, respond: done })
  const project = realpathSync(h.project)
  symlinkSync(`${outside}/b.md`, join(project, 'CLAUDE.md'))
  const refusals = noticesOf(h, await h.run('start')).filter((message) => message.includes('was not read'))
  expect(refusals).toHaveLength(2)
  expect(h.model.requests[0].system).not.toMatch(/(imported|linked) words/)

  const { waiting } = await h.engine.agent.setups.describe(project, h.environment)
  expect(waiting).toEqual([`${outside}/a.md`, `${outside}/b.md`])
  h.engine.agent.setups.allow(project, waiting)
  await h.restart()
  await h.run('start')
  expect(h.model.requests[1].system).toMatch(/imported words.*linked words/s)

  writeFiles(outside, { 'a.md': '@c.md', 'c.md': 'further words' })
  await h.run('start')
  expect(h.model.requests[2].system).not.toContain('further words')
})

test('nested instructions and rules for a path come once, when the agent first works there', async () => {
  const files = {
    'web/AGENTS.md': 'web words',
    'web/ui/CLAUDE.md': 'ui words',
    'web/ui/a.ts': 'a',
    'api/AGENTS.md': 'api words',
    'db/AGENTS.md': 'db words',
    '.claude/rules/sql.md': '---\npaths:\n  - "**/*.sql"\n---\nsql words',
  }
  const script = [
    read('web/ui/a.ts'),
    read('web/ui/a.ts'),
    call('write_file', { path: 'a.sql', content: 'x' }),
    call('bash', { command: 'touch api/new' }),
    'Done.',
  ]
  const h = await harness({ files, respond: scripted({ '': script }) })
  const root = await h.run('start')
  const loaded = [['web/AGENTS.md', 'web/ui/CLAUDE.md'], [], ['.claude/rules/sql.md'], ['api/AGENTS.md']]
  expect(resultsOf(h).map(quoted)).toEqual(loaded)
  expect(
    h
      .log(root.id)
      .filter(({ kind }) => kind === 'tool')
      .map(({ detail }) => detail.loaded ?? []),
  ).toEqual(loaded)
  expect(quoted(h.model.requests.at(-1).system)).toEqual([])
})

test('a skill is listed and loaded on demand, and a slash command is expanded', async () => {
  const files = {
    '.claude/skills/pdf/SKILL.md': '---\nname: pdf\ndescription: Use when: filling forms\n---\nFill $0 in.',
    '.agents/skills/ship/SKILL.md': '---\ndescription: Ships\ndisable-model-invocation: true\n---\nShip it.',
    '.claude/commands/git/fix.md': 'Mend $1, then $2. All: $ARGUMENTS',
  }
  const skills = [
    call('skill', { name: 'pdf', arguments: 'a.pdf' }),
    call('skill', { name: 'ship' }),
    'Done.',
  ]
  const h = await harness({ files, respond: scripted({ start: skills, '': ['Done.'] }) })
  const root = await h.run('start')
  const { system } = h.model.requests[0]
  expect(system).toContain('- pdf: Use when: filling forms')
  expect(system).not.toMatch(/Fill|Ships/)
  expect(resultsOf(h)).toEqual([
    expect.stringContaining('Fill a.pdf in.'),
    expect.stringContaining('no skill "ship"'),
  ])

  for (const [prompt, told] of [
    ['/fix 12 "the $& rest"', 'Mend 12, then the $& rest. All: 12 "the $& rest"'],
    ['/ship now', 'Ship it.\n\nARGUMENTS: now'],
    ['/usr/bin is gone', '/usr/bin is gone'],
  ]) {
    await h.send(root.id, prompt)
    expect(h.model.requests.at(-1).prompt).toContain(told)
  }
})

test('an import does not reveal a hidden file', async () => {
  const h = await harness({ files: { 'AGENTS.md': '@keys.txt', 'keys.txt': 'hush' }, respond: done })
  const root = await h.run('start', { options: { hide: ['keys.txt'] } })
  expect(h.model.requests[0].system).not.toContain('hush')
  expect(noticesOf(h, root)).toEqual([expect.stringContaining('hidden')])
})
