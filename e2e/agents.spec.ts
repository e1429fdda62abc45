// From a session of the user's own agent to an applied result. `npm run test:agents` runs it, with only loopback.
import { execFile } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import {
  AGENT_MODELS,
  agentVariables,
  call,
  gate,
  readFiles,
  say,
  scripted,
  tempFolder,
} from '@anabranch/testkit'
import { dragToMerge, expectState, stepNode, tip } from './graph-page.ts'
import { expect, expectAccessible, test } from './support/test.ts'

const BIN = fileURLToPath(new URL('../bin/anabranch.js', import.meta.url))

const AGENTS = [
  { title: 'Built-in agent', tool: 'bash', field: 'command' },
  { title: 'Claude Code', tool: 'Bash', field: 'command' },
  { title: 'Codex', tool: 'exec_command', field: 'cmd' },
]

const SESSIONS = {
  'claude-code': { title: 'Claude Code', args: ['-p', 'Plan the menu', '--allowedTools', 'Bash'] },
  codex: {
    title: 'Codex',
    args: ['exec', '--skip-git-repo-check', '-s', 'danger-full-access', 'Plan the menu'],
  },
}

const agentOf = ({ toolNames }) => AGENTS.find(({ tool }) => toolNames.includes(tool))
const shell = (request, command) => call(agentOf(request).tool, { [agentOf(request).field]: command })

for (const [name, session] of Object.entries(SESSIONS)) {
  test(`a recorded session of ${session.title} is forked into all three agents, merged and applied`, async ({
    serve,
    page,
  }) => {
    const streaming = gate()
    const project = tempFolder({ 'README.md': 'A menu.\n' })
    const app = await serve({
      project,
      models: AGENT_MODELS,
      env: (model) => ({ ...agentVariables(model, { project }), ANABRANCH_RUNNER: undefined }),
      respond: scripted({
        'Plan the menu': [
          (request) => shell(request, 'echo soup > starter.txt'),
          (request) => shell(request, 'echo cake > dessert.txt'),
          'Planned.',
        ],
        'Add a dish': [
          (request) => [
            say(`${agentOf(request).title} is cooking`, streaming, '.'),
            shell(request, `ls *.txt > '${agentOf(request).title}.list'`),
          ],
          'Added.',
        ],
      }),
    })
    await page.goto(app.url)
    await expect(page.getByRole('textbox', { name: 'Task' })).toBeVisible()
    const args = [BIN, 'record', name, '--', ...session.args]
    const recording = promisify(execFile)(process.execPath, args, { cwd: project, env: app.variables })
    recording.child.stdin.end()
    await recording

    await stepNode(page, 'echo soup').click()
    const composer = page.getByRole('form', { name: 'Composer' })
    await composer.getByRole('textbox', { name: 'Variant 1' }).fill('Add a dish')
    await composer.getByRole('button', { name: `Agent: ${session.title}` }).click()
    for (const { title } of AGENTS)
      await page.getByRole('checkbox', { name: new RegExp(`^${title}`) }).check()
    await expectAccessible(page)
    await page.keyboard.press('Escape')
    await expect(composer).toContainText('will get a translated conversation')
    await composer.getByRole('button', { name: /^Fork 3 branches/ }).click()

    const labelOf = (title) => `${title}: Add a dish`
    for (const { title } of AGENTS)
      await expect(tip(page, labelOf(title))).toContainText(`${title} is cooking`)
    streaming.open()
    for (const { title } of AGENTS) await expectState(page, labelOf(title), 'done')

    await expect(page.getByTitle('Cost and budget')).toContainText(/[\d,]+ tokens/)
    await dragToMerge(page, labelOf('Codex'), labelOf('Claude Code'))
    await tip(page, labelOf('Claude Code')).getByRole('button', { name: 'Use this' }).click()
    await page
      .getByRole('dialog')
      .getByRole('button', { name: /^Apply/ })
      .click()
    // The forks began before the dessert, which the user's own session went on to write.
    await expect
      .poll(() => readFiles(project))
      .toMatchObject({
        'Claude Code.list': 'starter.txt\n',
        'Codex.list': 'starter.txt\n',
        'starter.txt': 'soup\n',
      })
  })
}
