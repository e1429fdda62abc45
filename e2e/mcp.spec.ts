import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { call, scripted, tempFolder } from '@anabranch/testkit'
import { stepNode } from './graph-page.ts'
import { expect, expectAccessible, test } from './support/test.ts'

const SERVER = fileURLToPath(new URL('../packages/engine/src/suite/mcp/server.fixture.mjs', import.meta.url))

test('an MCP server is approved at the start, its call is allowed, and the step is marked', async ({
  page,
  serve,
}) => {
  const notes = { command: process.execPath, args: [SERVER], env: { PIDS: join(tempFolder(), 'pids') } }
  const app = await serve({
    files: { '.mcp.json': JSON.stringify({ mcpServers: { notes } }) },
    respond: scripted({ '': [call('mcp__notes__note', { text: 'Buy ink' }), 'Noted.'] }),
  })
  await page.goto(app.url)
  const servers = page.getByRole('region', { name: 'MCP servers' })
  await expect(servers).toContainText(SERVER)
  await expectAccessible(page)
  await servers.getByRole('button', { name: 'Approve' }).click()
  await expect(servers).toContainText('Approved')

  await page.getByRole('textbox', { name: 'Task' }).fill('Take a note')
  await page.getByRole('button', { name: /^Start/ }).click()
  await expect(page.getByRole('article').filter({ hasText: 'An MCP call' })).toContainText('Buy ink')
  await page.getByRole('button', { name: 'Allow once' }).first().click()
  const mark = { name: 'May have effects that a fork does not undo' }
  await expect(stepNode(page, 'notes: note').getByRole('img', mark)).toBeVisible()
  await expect(page.getByRole('img', mark)).toHaveCount(2)
})
