import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { call as callTool, gate, scripted, tempFolder } from '@anabranch/testkit'
import { call, claudeCodeLog, codexLog, jsonl, writeLogs } from '@anabranch/transcripts/fixtures'
import { expectState, lane, stepNode } from './graph-page.ts'
import { expect, expectAccessible, test } from './support/test.ts'

function session(cwd) {
  const { user, reply, result } = claudeCodeLog('s1', { cwd })
  return [
    user('u1', null, 'Why is the tide late?'),
    reply('a1', 'u1', call('t1', 'Edit', { file_path: 'tide.ts', old_string: 'sun', new_string: 'moon' })),
    result('r1', 'a1', 't1', 'high'),
    reply('a2', 'r1', 'It ignores the moon.'),
    user('u2', 'a2', 'Add the moon'),
    reply('a3', 'u2', 'Added.'),
    user('u3', 'a2', 'Use a table'),
    reply('a4', 'u3', 'Tabled.'),
  ]
}

/** Drops files and folders from the disk, as the operating system does. */
async function drop(page, files) {
  const browser = await page.context().newCDPSession(page)
  const data = { items: [], files, dragOperationsMask: 1 }
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    if (type === 'drop') await expect(page.getByText('Drop to import')).toBeVisible()
    await browser.send('Input.dispatchDragEvent', { type, x: 300, y: 300, data })
  }
}

async function exportAs(page, item) {
  await page.getByRole('button', { name: 'Export' }).click()
  const started = page.waitForEvent('download')
  await page.getByRole('menuitem', { name: item }).click()
  const download = await started
  const path = join(tempFolder(), download.suggestedFilename())
  await download.saveAs(path)
  return path
}

test('a log that was found for the folder opens as a graph, with no key', async ({ page, serve }) => {
  const HOME = tempFolder()
  const app = await serve({ env: { HOME, ANTHROPIC_API_KEY: '' } })
  writeLogs(HOME, {
    [`.claude/projects/${app.project.replace(/\W|_/g, '-')}/s1.jsonl`]: session(app.project),
  })
  await page.goto(app.url)
  await expect(page.getByText('This folder has 1 log from other agents.')).toBeVisible()
  await page.getByRole('button', { name: 'Import…' }).click()
  await page.getByRole('checkbox', { name: /Why is the tide late/ }).check()
  await expectAccessible(page)
  await page.getByRole('button', { name: 'Import 1 log' }).click()
  await expect(page.getByText('Imported 8 steps, 2 branches.')).toBeVisible()
  await expectState(page, 'Use a table', 'done')
  await expect(page.getByText('tokens in context')).toBeVisible()

  await stepNode(page, 'tide.ts').click()
  await page.getByRole('tab', { name: 'Changes' }).click()
  await expect(page.getByRole('deletion')).toHaveText(['sun'])
  await expect(page.getByRole('insertion')).toHaveText(['moon'])
})

test('a dropped folder is imported, and what was wrong in it is listed', async ({ page, serve }) => {
  const app = await serve()
  const codex = codexLog()
  const folder = tempFolder()
  writeLogs(folder, {
    's1.jsonl': `${jsonl(session(app.project))}{"torn`,
    'deep/rollout.jsonl': [codex.meta('c'), codex.user('List the tides')],
    'newer.jsonl': [{ kind: 'header', version: 4 }],
  })
  await page.goto(app.url)
  await expect(page.getByRole('region', { name: 'Import' })).toBeVisible()
  const sent = gate()
  await page.route(/\/imports?\b/, (route) => sent.wait().then(() => route.continue()))
  await drop(page, [folder])
  await expect(page.getByRole('dialog', { name: 'Importing' })).toBeVisible()
  await expectAccessible(page)
  sent.open()
  const outcome = page.getByRole('dialog', { name: 'Imported 2 runs' })
  await expect(outcome).toContainText('s1.jsonl, line 9: This line is torn')
  await expect(outcome).toContainText('newer.jsonl is a pi log of format 4')
  await expectAccessible(page)
  await outcome.getByRole('button', { name: /Why is the tide late/ }).click()
  await expect(lane(page, 'Use a table')).toBeVisible()

  await drop(page, [join(folder, 'newer.jsonl')])
  await expect(page.getByRole('alert')).toContainText('pi log of format 4')
  await expectAccessible(page)
})

test('a run is exported as a page that loads nothing, as Markdown, and as an archive', async ({
  page,
  serve,
}) => {
  const said = '**Fixed.** <script>document.title = "ran"</script> ![chart](/chart.png)'
  const respond = scripted({ '': [callTool('write_file', { path: 'tide.ts', content: 'low\n' }), said] })
  const app = await serve({ files: { 'tide.ts': 'high\n' }, respond })
  const branch = await app.run('Fix the tide', { label: 'fix' })
  await page.goto(`${app.urlOf(branch.run)}&branch=${branch.id}`)
  await expectState(page, 'fix', 'done')
  const [html, markdown, archive] = [
    await exportAs(page, /web page/),
    await exportAs(page, /Markdown/),
    await exportAs(page, /archive/),
  ]
  expect(readFileSync(markdown, 'utf8')).toContain('-high\n+low')

  const elsewhere = await serve()
  await page.goto(elsewhere.url)
  await page.getByRole('button', { name: 'Import…' }).click()
  await page.getByRole('dialog').locator('input[type=file]').setInputFiles(archive)
  const outcome = page.getByRole('dialog', { name: 'Imported 1 run' })
  await expect(outcome).toContainText("is not this run's project")
  await outcome.getByRole('button', { name: /Fix the tide/ }).click()
  await expectState(page, 'fix', 'done')
  await page.getByRole('button', { name: "This folder is not the run's project" }).click()
  await expect(page.getByText('Nothing is updated from it or applied to it.')).toBeVisible()
  await expectAccessible(page)
  await expect(page.getByRole('button', { name: 'Update', exact: true })).toBeHidden()

  await page.goto('about:blank')
  const happenings = []
  page
    .on('request', (request) => happenings.push(request.url()))
    .on('console', (line) => happenings.push(line.text()))
  await page.goto(pathToFileURL(html).href)
  await expect(page).toHaveTitle('Fix the tide')
  await expect(page.locator('strong')).toHaveText('Fixed.')
  await page.locator('summary', { hasText: 'Write tide.ts' }).click()
  await expect(page.getByText('+low')).toBeVisible()
  await expect(page.locator('section')).toHaveCSS('border-radius', '10px')
  expect(happenings).toEqual([pathToFileURL(html).href])
})
