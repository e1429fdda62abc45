import { call, gate, say, scripted, think } from '@anabranch/testkit'
import { branchesOf, inspect } from './inspector.fixture.ts'
import { expect, expectAccessible, test } from './support/test.ts'

const FILES = {
  'src/total.ts': 'export function total(items) {\r\n  return 0\r\n}\r\n',
  'run.sh': 'true\n',
  'old.md': '# Notes\n',
}

const WORK = [
  [
    think('The sum is wrong.'),
    call('edit_file', { path: 'src/total.ts', old_string: 'return 0', new_string: 'return items.length' }),
  ],
  call('bash', { command: "chmod +x run.sh; mv old.md new.md; printf '\\0' > data.bin; echo shuffled" }),
  'It **counts** now.',
]

async function finishedRun(serve) {
  const app = await serve({ files: FILES, respond: scripted({ 'Fix the total': WORK }, () => 'Noted.') })
  const root = await app.run('Fix the total')
  const [prompt, beforeEdit, edit, , command] = await app.log(root.id)
  return { app, root, prompt, beforeEdit, edit, command }
}

test('the tabs show what a branch said, changed and would send', async ({ page, context, serve }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write'])
  const copied = () => page.evaluate(() => navigator.clipboard.readText())
  const { app, root, edit } = await finishedRun(serve)
  const { transcript, show } = await inspect(page, app, root.run, root.id)

  await transcript.getByRole('button', { name: 'Thinking' }).click()
  await expect(transcript).toContainText('The sum is wrong.')
  await transcript.getByRole('button', { name: 'chmod' }).click()
  await expect(transcript.getByRole('region', { name: 'Result' })).toContainText('shuffled')
  await transcript.getByRole('article').last().getByRole('button', { name: 'Copy the text' }).press('Enter')
  await expect.poll(copied).toBe('It **counts** now.')
  await expectAccessible(page)

  await show('Changes')
  const changesTo = (path) => page.getByRole('region', { name: `Changes to ${path}` })
  await expect(changesTo('src/total.ts').getByRole('insertion')).toHaveText('return items.length')
  await expect(changesTo('src/total.ts').locator('.hljs-keyword').first()).toHaveText('export')
  await expect(changesTo('new.md')).toContainText('Renamed from old.md')
  await expect(changesTo('run.sh')).toContainText('Now executable')
  await expect(changesTo('data.bin')).toContainText('Binary file, 1 B')
  await expectAccessible(page)
  await page.getByRole('radio', { name: 'This step' }).click()
  await expect(page.getByText('This step changed no files')).toBeVisible()

  await show('Request')
  await expect(page.getByRole('button', { name: /^system.*cached$/ })).toBeVisible()
  await page.getByRole('button', { name: 'Copy the request as JSON' }).click()
  await expect.poll(copied).toContain('"messages"')
  await app.fork(root.id, ['Go on'])
  const withoutMarkers = (value) =>
    JSON.parse(JSON.stringify(value, (key, part) => (key === 'cache_control' ? undefined : part)))
  const { messages, tools } = withoutMarkers(app.model.requests.at(-1).body)
  expect(JSON.parse(await copied())).toMatchObject({
    messages: messages.slice(0, -1),
    tools: tools.map(({ name }) => ({ name })),
  })

  await inspect(page, app, root.run, edit.id)
  await expect(page.getByRole('heading', { name: edit.name })).toBeVisible()
  await page.getByRole('button', { name: 'Copy a link to this step' }).click()
  await expect.poll(copied).toBe(`${new URL(app.url).origin}/#run=${root.run}&step=${edit.id}`)
})

test('a line leads to the step that wrote it, and to a fork just before that', async ({ page, serve }) => {
  const { app, root, edit, beforeEdit } = await finishedRun(serve)
  const { show, variant } = await inspect(page, app, root.run, root.id)
  await show('Files')
  await page.getByRole('region', { name: 'Files' }).getByRole('button', { name: 'total.ts' }).click()
  await expect(page.getByRole('button', { name: 'Fork before step 3' })).toBeVisible()
  await expectAccessible(page)

  await page.getByRole('region', { name: 'Lines of src/total.ts' }).getByText('items.length').click()
  await expect(page.getByRole('heading', { name: edit.name })).toBeVisible()
  await page.getByRole('button', { name: 'Fork just before it' }).click()
  await expect(variant(1)).toBeFocused()
  await page.keyboard.type('Sum the prices')
  await page.keyboard.press('ControlOrMeta+Enter')
  await expect.poll(async () => (await branchesOf(app, root.run))[1]?.forkedFrom).toBe(beforeEdit.id)
})

test('a prompt, a result and a file can each be edited into a fork', async ({ page, serve }) => {
  const { app, root, prompt, command } = await finishedRun(serve)
  const dialog = page.getByRole('dialog')
  const text = dialog.getByRole('textbox', { name: 'Text' })
  async function forkWith(change) {
    await expect(text).toBeFocused()
    await text.fill(change(await text.inputValue()))
    await dialog.getByRole('button', { name: 'Fork with this edit' }).click()
    await expect(page).toHaveURL(/branch=/)
    return app.rest({ id: /branch=(\w+)/.exec(page.url())[1] })
  }

  const { composer, transcript, show } = await inspect(page, app, root.run, prompt.id)
  await composer.getByRole('button', { name: 'Edit and fork' }).click()
  expect(await forkWith((old) => old.replace('Fix', 'Explain'))).toMatchObject({
    number: '2',
    instruction: 'Explain the total',
  })

  await inspect(page, app, root.run, command.id)
  await transcript
    .getByRole('article', { name: 'Step 5,' })
    .getByRole('button', { name: 'Edit this and fork' })
    .press('Enter')
  await forkWith((old) => old.replace('shuffled', 'pretend'))
  expect(app.model.requests.at(-1).toolResults.at(-1).text).toContain('pretend')
  await expect(transcript.getByRole('article', { name: 'Step 5,' })).toContainText(/edited.*\+\d/)
  await expect(page.locator('[data-step]', { hasText: 'edited' })).toHaveCount(1)

  await inspect(page, app, root.run, command.id)
  await show('Changes')
  await page.getByRole('radio', { name: 'Whole run' }).click()
  await page.getByRole('button', { name: 'Open src/total.ts' }).click()
  await page.getByRole('button', { name: 'Edit this file and fork' }).click()
  await expect(text).toBeVisible()
  await expectAccessible(page)
  const fork = await forkWith((old) => old.replace('items.length', '42'))
  const file = await app.client.call('GET /steps/:step/file', {
    params: { step: fork.id },
    query: { path: 'src/total.ts' },
  })
  expect(file.text).toBe(FILES['src/total.ts'].replace('0', '42'))
  await expect(page.getByRole('region', { name: 'Lines of' })).toContainText('You edited src/total.ts')

  await page.getByRole('button', { name: 'Back to the files' }).click()
  await page.getByRole('button', { name: 'New file' }).click()
  await dialog.getByLabel('Path').fill('../outside.md')
  await page.keyboard.press('ControlOrMeta+Enter')
  await expect(dialog.getByRole('alert')).toContainText('outside.md')
  await dialog.getByLabel('Path').fill('./src/total.ts')
  await page.keyboard.press('ControlOrMeta+Enter')
  await expect(dialog.getByRole('alert')).toContainText('exists already')
  await dialog.getByRole('button', { name: 'Edit the existing file' }).click()
  await expect(text).toHaveValue(/return 42/)
  await page.keyboard.press('Escape')
  await page.getByRole('button', { name: 'New file' }).click()
  await dialog.getByLabel('Path').fill('plan.md')
  await page.keyboard.press('ControlOrMeta+Enter')
  await expect(
    page.getByRole('region', { name: 'Files' }).getByRole('button', { name: 'plan.md' }),
  ).toBeVisible()
})

test('a long transcript follows its head until the reader scrolls away, and holds only nearby rows', async ({
  page,
  serve,
}) => {
  const pause = gate()
  const searches = Array.from({ length: 150 }, (_, index) => call('glob', { pattern: `part${index}` }))
  const app = await serve({
    respond: scripted({ '': [searches, say('Searched.', pause, `${'\n\nMore.'.repeat(40)} The end.`)] }),
  })
  const root = await app.startRun('Search')
  const { transcript } = await inspect(page, app, root.run, root.id)
  await expect(transcript.getByText('Searched.')).toBeInViewport()
  expect(await transcript.getByRole('article').count()).toBeLessThan(60)

  await transcript.press('Home')
  const first = transcript.getByRole('article', { name: 'Step 1,' })
  await expect(first).toBeInViewport()
  pause.open()
  await expect(page.getByRole('radio', { name: 'Continue' })).toBeVisible()
  await expect(first).toBeInViewport()
  await page.getByRole('button', { name: 'Latest' }).click()
  await expect(transcript.getByText('The end.')).toBeInViewport()
  await transcript.press('Home')
  await expect(first).toBeInViewport()
  await transcript.press('End')
  await expect(transcript.getByText('The end.')).toBeInViewport()
})

test('a reply is rendered from its Markdown', async ({ page, serve }) => {
  const reply = [
    '## Costs &amp; `a &amp; b`',
    '3. *one*\n   - [x] nested\n4. ~~two~~ &#x202e; [link](https://example.com/?a&amp;b)',
    '| File | Lines |\n| --- | ---: |\n| a.ts | 12 |',
    '```ts\nconst a = 1 < 2\n```',
    '> Taxed[^1]',
    '[^1]: VAT',
  ]
  const app = await serve({ respond: () => reply.join('\n\n') })
  const root = await app.run('Report')
  const { transcript } = await inspect(page, app, root.run, root.id)

  await expect(transcript.getByRole('heading', { level: 2 })).toHaveText('Costs & a &amp; b')
  await expect(transcript.locator('ol[start="3"] > li')).toHaveText(['onenested', 'two ⟨U+202E⟩ link'])
  await expect(transcript.getByRole('checkbox')).toBeChecked()
  await expect(transcript.getByRole('link')).toHaveAttribute('href', 'https://example.com/?a&b')
  await expect(transcript.getByRole('cell', { name: '12' })).toHaveCSS('text-align', 'right')
  await expect(transcript.locator('.hljs-keyword')).toHaveText('const')
  await expect(transcript.getByRole('blockquote')).toHaveText('Taxed[^1]')
  await expect(transcript).toContainText('[^1]: VAT')
})

test('HTML, escapes, remote images and reordering marks stay text', async ({ page, serve }) => {
  const html = '<img src=x onerror="document.title=1"><script>document.title=1</script>'
  const reply = [
    html,
    '![tracker](/tracker.png) [bad](javascript:alert(1)) [good](https://example.com/)',
    '\x1b[31mred\x1b[0m and \u202edesrever',
    'שלום עולם',
    `${'> '.repeat(3000)}deep`,
  ]
  const app = await serve({
    respond: scripted({
      '': [
        [...reply.map((part) => say(part)), call('write_file', { path: '<b>.html', content: `${html}\n` })],
        'Done.',
      ],
    }),
  })
  const root = await app.run(html)
  const requested = []
  page.on('request', (request) => requested.push(request.url()))
  const { transcript, show } = await inspect(page, app, root.run, root.id)

  await expect(transcript.getByText(html)).toHaveCount(2)
  await expect(transcript).toContainText('red and ⟨U+202E⟩desrever')
  await expect(transcript.getByText('שלום עולם')).toHaveCSS('direction', 'rtl')
  await expect(transcript.getByRole('link')).toHaveText(['good'])
  await show('Changes')
  await expect(page.getByRole('region', { name: 'Changes to <b>.html' }).getByRole('insertion')).toHaveText(
    html,
  )
  expect(requested.filter((url) => /tracker|\/x$/.test(url))).toEqual([])
})

test('a huge output, a huge diff and an endless line are drawn only in part', async ({ page, serve }) => {
  const command =
    "seq 20000 > long.txt; head -c 1000000 /dev/zero | tr '\\0' x > wide.txt; seq -f '%099.0f' 100000"
  const app = await serve({ respond: scripted({ '': [call('bash', { command }), 'Done.'] }) })
  const root = await app.run('Flood')
  const { transcript, show } = await inspect(page, app, root.run, (await app.log(root.id))[2].id)
  const scrollToEnd = (region, text, last = null) =>
    expect(async () => {
      if (!last) await region.evaluate((box) => box.scrollTo(0, box.scrollHeight))
      await last?.evaluate((part) => part.scrollIntoView({ block: 'end' }))
      await expect(region).toContainText(text, { timeout: 200 })
    }).toPass({ intervals: [50] })

  await transcript.getByRole('button', { name: 'Whole output' }).click()
  const output = page.getByRole('region', { name: 'Output' })
  await expect(output).toContainText('00001')
  await expectAccessible(page)
  await scrollToEnd(output, '0100000')
  expect(await output.locator('div').count()).toBeLessThan(1000)
  await page.keyboard.press('Escape')

  await show('Changes')
  const changes = page.getByRole('region', { name: 'Changed files' })
  await expect(changes.getByRole('insertion').first()).toHaveText('1')
  await scrollToEnd(changes, '19999', changes.getByRole('region', { name: 'Changes to long.txt' }))
  expect(await changes.getByRole('insertion').count()).toBeLessThan(500)
  await changes.getByRole('button', { name: '998,000 more characters' }).click()
  await expect(changes).toContainText('978,000 more characters')
})
