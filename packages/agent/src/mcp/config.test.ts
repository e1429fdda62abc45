import { removeTempFolders, tempFolder } from '@anabranch/testkit'
import { afterAll, expect, test } from 'vitest'
import { readConfig } from './config.ts'

afterAll(removeTempFolders)

const read = (content) => readConfig(tempFolder({ '.mcp.json': content }))
const PLAIN = '{"mcpServers": {"a": {"command": "node", "args": ["é.js"]}}}'

test.each([
  ['comments and a last comma', `// Ours\r\n${PLAIN.replace(']', ',] /* more */,')}`],
  ['a byte-order mark', `\ufeff${PLAIN}`],
  ['UTF-16, as PowerShell writes it', Buffer.from(`\ufeff${PLAIN}`, 'utf16le')],
  ['nulls', PLAIN.replace(']', '], "env": null, "url": null, "timeout": null')],
  ['a command with its arguments', '{"mcpServers": {"a": {"type": "local", "command": ["node", "é.js"]}}}'],
])('a file with %s means the same', async (_, content) => {
  expect(await read(content)).toEqual(await read(PLAIN))
})

test.each([
  [{ timeout: 600 }, 600],
  [{ timeout: '5000' }, 5000],
  [{ timeout: 60, autoApprove: [] }, 60_000],
  [{ timeout: 60_000, autoApprove: [] }, 60_000],
  [{ tool_timeout_sec: 1.5 }, 1500],
])('the timeout of %j is %i ms', async (keys, timeout) => {
  const { servers } = await read(JSON.stringify({ mcpServers: { a: { command: 'node', ...keys } } }))
  expect(servers).toMatchObject([{ timeout }])
})
