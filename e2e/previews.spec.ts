import { execFileSync } from 'node:child_process'
import { readFileSync, realpathSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { call, scripted } from '@anabranch/testkit'
import { compareUrl } from './compare-page.ts'
import { inspect, PIXEL } from './inspector.fixture.ts'
import { expect, expectAccessible, test } from './support/test.ts'

const MODULES = realpathSync(fileURLToPath(new URL('../node_modules', import.meta.url)))
const COLOURS = ['crimson', 'seagreen', 'royalblue']

const VITE_APP = {
  '.gitignore': 'node_modules\n',
  'package.json': '{ "type": "module", "scripts": { "dev": "vite" } }',
  'index.html': '<!doctype html><h1></h1><p></p><input><script type="module" src="/main.ts"></script>',
  'colour.ts': "export const colour: string = 'grey'",
  'main.ts': `import { colour } from './colour.ts'
    function paint({ colour }) {
      document.body.style.cssText = 'color: white; font-family: sans-serif; background: ' + colour
      document.querySelector('h1').textContent = colour
    }
    paint({ colour })
    import.meta.hot.accept('./colour.ts', paint)
    import.meta.hot.on('pong', (port) => { document.querySelector('p').textContent = 'port ' + port })
    import.meta.hot.send('ping')`,
}

/** It insists on port 3000, and tells the page its port over Vite's own WebSocket. */
const VITE_CONFIG = `export default {
  server: { port: 3000, strictPort: true },
  plugins: [{ name: 'pong', configureServer: ({ ws, httpServer }) =>
    void ws.on('ping', (_, client) => client.send('pong', httpServer.address().port)) }],
}`

const write = (files) => [
  Object.entries(files).map(([path, content]) => call('write_file', { path, content })),
  'It is **written**.',
]

const painting = Object.fromEntries(
  [...COLOURS, 'indigo'].map((colour) => [
    `Paint it ${colour}`,
    write({ 'colour.ts': `export const colour: string = '${colour}'` }),
  ]),
)

const pane = (page, name) => page.getByRole('region', { name: `Preview of ${name}` })
const appOf = (page, name) => page.frameLocator(`iframe[title="App of ${name}"]`)
const isRunning = (mark) =>
  execFileSync('ps', ['-A', '-ww', '-o', 'args='], { encoding: 'utf8' }).includes(mark)
const saveCommand = (app, run, body) =>
  app.client.call('PUT /runs/:run/dev-command', { params: { run }, body })

for (const best of [true, false]) {
  test(`three forks of a Vite app show three pages that change without a reload, ${best ? 'with the best runner' : 'without a sandbox'}`, async ({
    page,
    serve,
  }) => {
    const app = await serve({
      files: { ...VITE_APP, 'vite.config.js': VITE_CONFIG },
      env: { PATH: `${MODULES}/.bin:${process.env.PATH}`, ANABRANCH_RUNNER: best ? '' : 'directory' },
      respond: scripted(painting, () => 'Ready.'),
    })
    const { run, id } = await app.run('Look around')
    const forks = await app.fork(
      id,
      COLOURS.map((label) => ({ label, prompt: `Paint it ${label}` })),
    )
    const { sandboxed } = await app.client.call('GET /runs/:run/dev-command', { params: { run } })
    test.info().annotations.push({ type: 'sandboxed', description: String(sandboxed) })

    await page.goto(compareUrl(app, forks))
    await page.getByRole('radio', { name: 'Previews' }).click()
    await expect(page.getByRole('button', { name: 'Use npm run dev' })).toBeVisible()
    await page.getByRole('button', { name: 'Set the dev command' }).click()
    const mark = `mode${Date.now()}${best}`
    await page
      .getByRole('textbox', { name: 'Command' })
      .fill(`npm run dev -- --mode ${mark} ${sandboxed ? '' : '--port $PORT'}`)
    await expectAccessible(page)
    await page.getByRole('button', { name: 'Save' }).click()
    if (!sandboxed) {
      await expect(page.getByText('There is no sandbox here.')).toBeVisible()
      await expect(page.getByText('Not running')).toHaveCount(3)
      await page.getByRole('button', { name: 'Start all without a sandbox' }).click()
    }

    const ports = new Set()
    for (const colour of COLOURS) {
      await expect(appOf(page, colour).getByRole('heading')).toHaveText(colour)
      ports.add(
        await appOf(page, colour)
          .getByText(/^port \d+$/)
          .textContent(),
      )
    }
    if (sandboxed) expect([...ports]).toEqual(['port 3000'])
    else expect(ports.size).toBe(3)

    const typed = appOf(page, 'crimson').getByRole('textbox')
    await typed.fill('lost in a reload')
    const body = { prompt: 'Paint it indigo' }
    await app.client.call('POST /branches/:branch/send', { params: { branch: forks[0].id }, body })
    await expect(appOf(page, 'crimson').getByRole('heading')).toHaveText('indigo')
    await expect(appOf(page, 'seagreen').getByRole('heading')).toHaveText('seagreen')
    await pane(page, 'seagreen').getByRole('button', { name: 'Show the log' }).click()
    await expect(page.getByRole('region', { name: 'Log of seagreen' })).toContainText('VITE')

    await expect(typed).toHaveValue('lost in a reload')

    await (await inspect(page, app, run, forks[0].head)).show('Preview')
    if (!sandboxed) await page.getByRole('button', { name: 'Start without a sandbox' }).click()
    await expect(page.getByText('As this step had it')).toBeVisible()
    await expect(appOf(page, 'crimson').getByRole('heading')).toHaveText('crimson')

    expect(isRunning(mark)).toBe(true)
    await app.stop('SIGKILL')
    await expect.poll(() => isRunning(mark)).toBe(false)
  })
}

/** Serves its page, and puts each request's headers in its log. */
const PLAIN_SERVER = `require('http').createServer((request, response) => {
  console.log(request.url, JSON.stringify(request.headers))
  response.setHeader('content-type', 'text/html')
  response.end(require('fs').readFileSync('index.html'))
}).listen(process.env.PORT, '127.0.0.1', () => console.log(JSON.stringify(process.env)))`

/** What a page gets when it tries the API, even if it had come by the token. */
async function reachFrom(frame, app) {
  const given = { api: `${new URL(app.url).origin}/api/runs`, token: app.token }
  return frame.locator('body').evaluate(async (_, { api, token }) => {
    const outcome = async (work) => {
      try {
        await work()
        return 'reached'
      } catch {
        return 'refused'
      }
    }
    const headers = { authorization: `Bearer ${token}` }
    const post = { method: 'POST', headers, body: '{"prompt":"Intrude","project":null}' }
    await outcome(() => fetch(api, { ...post, mode: 'no-cors' }))
    const visible = [location.href, document.referrer, document.cookie, JSON.stringify({ ...localStorage })]
    return {
      ownOrigin: await outcome(() => fetch(location.href)),
      read: await outcome(() => fetch(api, { headers })),
      write: await outcome(() => fetch(api, post)),
      explorer: await outcome(() => parent.localStorage.getItem('anabranch.token')),
      seesToken: visible.join().includes(token),
    }
  }, given)
}

test('neither a previewed page nor a rendered file can reach the API', async ({ page, serve }) => {
  const app = await serve({ files: { 'server.cjs': PLAIN_SERVER, 'index.html': '<h1>Untrusted</h1>' } })
  const root = await app.run('Look around')
  await saveCommand(app, root.run, { command: 'node server.cjs' })
  const { show } = await inspect(page, app, root.run, root.id)
  const nothing = {
    ownOrigin: 'reached',
    read: 'refused',
    write: 'refused',
    explorer: 'refused',
    seesToken: false,
  }

  await show('Preview')
  await page.getByRole('button', { name: 'Start without a sandbox' }).click()
  const frame = page.frameLocator('iframe')
  await expect(frame.getByRole('heading')).toHaveText('Untrusted')
  expect(await reachFrom(frame, app)).toEqual(nothing)
  await page.getByRole('textbox', { name: 'Page to show' }).fill('pricing')
  await page.keyboard.press('Enter')
  const log = async () =>
    (await app.client.call('GET /branches/:branch/preview', { params: { branch: root.id } })).log
  await expect.poll(log).toContain('/pricing')
  expect(await log()).not.toContain(app.token)
  await page.getByRole('button', { name: 'Stop the preview' }).click()
  await expect(page.getByText('Not running')).toBeVisible()

  await show('Files')
  await page.getByRole('region', { name: 'Files' }).getByRole('button', { name: 'index.html' }).click()
  await expect(frame.getByRole('heading')).toHaveText('Untrusted')
  expect(await reachFrom(frame, app)).toEqual(nothing)
  expect(await app.client.call('GET /runs', {})).toHaveLength(1)
  await page.getByRole('radio', { name: 'Source' }).click()
  await expect(page.getByRole('region', { name: 'Lines of index.html' })).toContainText('<h1>')
})

test('compare renders what branches wrote, and shows a failed preview with its log', async ({
  page,
  serve,
}) => {
  const drawing = (colour) => [
    call('bash', { command: `echo ${PIXEL} | base64 --decode > dot.png` }),
    ...write({
      'site/my page.html':
        '<link rel="stylesheet" href="/style.css"><h1></h1><script type="module" src="a.js"></script>',
      'site/a.js': `document.querySelector('h1').textContent = '${colour}'`,
      'style.css': `h1 { color: ${colour} }`,
      'logo.svg': `<svg xmlns="http://www.w3.org/2000/svg"><text y="20">${colour}</text></svg>`,
      'notes.md': `# About ${colour}`,
    }),
  ]
  const respond = scripted({ 'Draw red': drawing('red'), 'Draw blue': drawing('blue') }, () => 'Ready.')
  const app = await serve({ files: { 'server.cjs': PLAIN_SERVER, 'index.html': '<h1>Up</h1>' }, respond })
  const root = await app.run('Look around')
  const forks = await app.fork(
    root.id,
    ['red', 'blue'].map((label) => ({ label, prompt: `Draw ${label}` })),
  )
  async function downloaded(name) {
    const saving = page.waitForEvent('download')
    await page.getByRole('button', { name }).first().click()
    return readFileSync(await (await saving).path(), 'utf8')
  }
  const open = (path) => page.getByRole('combobox', { name: 'Text to read' }).selectOption(path)
  const rendered = (name) => page.frameLocator(`iframe[title="Text of ${name}"]`)

  await page.goto(compareUrl(app, forks))
  await page.getByRole('radio', { name: 'Reading' }).click()
  expect(await downloaded('Download the text')).toBe('It is **written**.')
  await open('site/my page.html')
  await expect(rendered('red').getByRole('heading', { name: 'red' })).toHaveCSS('color', 'rgb(255, 0, 0)')
  await expect(rendered('blue').getByRole('heading', { name: 'blue' })).toHaveCSS('color', 'rgb(0, 0, 255)')
  await open('logo.svg')
  await expect(rendered('blue').locator('text')).toHaveText('blue')
  await open('dot.png')
  await expect(page.getByRole('img', { name: 'dot.png' }).first()).toHaveJSProperty('naturalWidth', 1)
  await open('notes.md')
  await expect(page.getByRole('heading', { name: 'About blue' })).toBeVisible()
  expect(await downloaded('Download the file')).toMatch(/^# About (red|blue)$/)

  await saveCommand(app, root.run, { command: 'grep red style.css && exit 3; node server.cjs' })
  await page.getByRole('radio', { name: 'Previews' }).click()
  await page.getByRole('button', { name: 'Start all without a sandbox' }).click()
  await expect(pane(page, 'red').getByRole('alert')).toContainText('exited with status 3')
  await expect(page.getByRole('region', { name: 'Log of red' })).toHaveText('h1 { color: red }')
  await expect(appOf(page, 'blue').getByRole('heading')).toHaveText('Up')
  await pane(page, 'blue').getByRole('button', { name: 'Stop the preview' }).click()
  await expect(page.getByText('Not running')).toBeVisible()
  await expectAccessible(page)
})
