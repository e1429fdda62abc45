import { call, gate, say, scripted } from '@anabranch/testkit'
import { dragOver, expectState, stepNode, tip } from './graph-page.ts'
import { expect, expectAccessible, test } from './support/test.ts'

const MODULES = { basename: 'path', format: 'util', escape: 'querystring', hash: 'crypto', tmpdir: 'os' }
const NAMES = Object.keys(MODULES)
const each = (names, line) => names.map(line).join('')

const project = (names) => ({
  'tools.mjs': `import { env } from 'node:process'
${each(names, (name) => `import { ${name} } from 'node:${MODULES[name]}'\n`)}
export function home() {
  return env.HOME
}
${each(names, (name) => `\nexport function ${name}Kind() {\n  return typeof ${name}\n}\n`)}`,
  'tools.test.mjs': `import assert from 'node:assert'
import test from 'node:test'
import { home${each(names, (name) => `, ${name}Kind`)} } from './tools.mjs'

test('home', () => {
  assert.equal(home(), process.env.HOME)
})
${each(names, (name) => `\ntest('${name}', () => {\n  assert.equal(${name}Kind(), 'function')\n})\n`)}`,
  'CHANGELOG.md': `# Changelog\n\n- Add home.\n${each(names, (name) => `- Add ${name}Kind.\n`)}`,
})

const dialog = (page) => page.getByRole('dialog')
const button = (page, name) => dialog(page).getByRole('button', { name })

async function openForks(serve, page, names, check) {
  const edits = (name) =>
    Object.entries(project([name])).map(([path, content]) => call('write_file', { path, content }))
  const respond = scripted({
    Look: ['It has one tool.'],
    'Make the merged files pass': [call('write_file', { path: 'mended', content: '' }), 'Mended.'],
    ...Object.fromEntries(names.map((name) => [`Add ${name}`, [edits(name), 'Added.']])),
  })
  const app = await serve({ files: project([]), respond })
  const root = await app.run('Look', { label: 'overview' })
  const forks = await app.fork(
    root.id,
    names.map((label) => ({ label, prompt: `Add ${label}` })),
  )
  await app.client.call('PATCH /runs/:run', { params: { run: root.run }, body: { options: { check } } })
  await page.setViewportSize({ width: 2000, height: 800 })
  await page.goto(app.urlOf(root.run))
  await expectState(page, names.at(-1), 'done')
  return { app, root, forks }
}

async function dragAll(page, names) {
  for (const name of names) await tip(page, name).getByRole('checkbox').check()
  await dragOver(page, names[0], 'overview')
  await expect(page.getByRole('status', { name: 'Dry run' })).toContainText('3 files merge cleanly')
  await page.mouse.up()
}

test('five forks that add to the same files merge in one drag, and the check passes before it lands', async ({
  serve,
  page,
}) => {
  const { app, root } = await openForks(
    serve,
    page,
    NAMES,
    "node --test-reporter=tap tools.test.mjs | grep -x '# pass 6'",
  )
  await dragAll(page, NAMES)
  await expect(dialog(page).getByRole('region', { name: 'Check' })).toContainText(
    'passes on the merged files',
  )
  await expect(
    dialog(page).getByRole('region', { name: 'Merged by syntax' }).getByRole('listitem'),
  ).toHaveCount(5)
  expect((await app.client.call('GET /branches/:branch', { params: { branch: root.id } })).head).toBe(
    root.head,
  )
  await expectAccessible(page)

  await button(page, /^Merge/).click()
  await expect(stepNode(page, 'Merge 5 branches').getByRole('img', { name: 'Check passed' })).toBeVisible()
  for (const [path, text] of Object.entries(project(NAMES))) {
    const file = await app.client.call('GET /steps/:step/file', {
      params: { step: root.id },
      query: { path },
    })
    expect(file.text).toBe(text)
  }
})

test('a place that syntax merged is reopened, and a merge that fails is narrowed down and mended', async ({
  serve,
  page,
}) => {
  const names = NAMES.slice(0, 3)
  await openForks(serve, page, names, "test -f mended || ! grep -z 'basename.*escape' CHANGELOG.md")
  await dragAll(page, names)
  const check = dialog(page).getByRole('region', { name: 'Check' })
  await expect(check).toContainText('Each side passes on its own. Merging only basename and escape')
  await expect(button(page, 'Merge anyway')).toBeVisible()
  await expectAccessible(page)

  await button(page, /^Reopen tools.mjs:2/).click()
  await expect(dialog(page)).toContainText('1 of 2 decided')
  await button(page, 'Back to the review').click()
  await expect(check).toContainText('runs once no conflict is left')
  await button(page, 'Settle automatically tools.mjs').click()

  await button(page, 'Mend it in a fork').click()
  await expect(tip(page, 'mend the merge')).toContainText(/Mended.[\s\S]*check passed/)
})

test('cards say where siblings overlap while one works, and compare shows which pairs merge', async ({
  serve,
  page,
}) => {
  const names = NAMES.slice(0, 2)
  const { app, forks } = await openForks(serve, page, names, null)
  const working = gate()
  app.model.respond = () => say('Working', working)
  await app.client.call('POST /branches/:branch/send', {
    params: { branch: forks[1].id },
    body: { prompt: 'Go on' },
  })
  await expect(tip(page, 'basename')).toContainText('Overlaps format in CHANGELOG.md and 2 more')
  working.open()
  await expect(tip(page, 'basename')).not.toContainText('Overlaps')

  for (const name of names) await tip(page, name).getByRole('checkbox').check()
  await page.getByRole('button', { name: /^Compare/ }).click()
  await expect(page.getByRole('row', { name: /Merges with/ })).toContainText(
    /format cleanly.*basename cleanly/,
  )
})
