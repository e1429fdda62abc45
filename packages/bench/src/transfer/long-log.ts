import { closeSync, openSync, writeSync } from 'node:fs'
import { seededRandom } from '@anabranch/testkit'

/**
 * A Claude Code log in its usual shape: a line for each block, hooks between them, and each result
 * written twice. Results are of 0.2 to 8 kB, and no two are alike.
 */
export function writeLongLog(path: string, bytes: number) {
  const random = seededRandom(bytes)
  const words = random.text(1_000_000).replace(/(.{60}\S*) /g, '$1\n')
  const file = openSync(path, 'w')
  const sessionId = crypto.randomUUID()
  let parentUuid: string | null = null
  let written = 0
  let count = 0

  function text(least: number, most: number) {
    const start = random.int(0, words.length - most)
    return `${count} ${words.slice(start, start + random.int(least, most))}`
  }

  function add(type: string, fields: object) {
    const uuid = crypto.randomUUID()
    const timestamp = new Date(Date.UTC(2026, 0, 1) + count++ * 1000).toISOString()
    const shared = {
      isSidechain: false,
      userType: 'external',
      cwd: '/work',
      version: '2.1.0',
      gitBranch: 'main',
    }
    written += writeSync(
      file,
      `${JSON.stringify({ parentUuid, ...shared, sessionId, type, ...fields, uuid, timestamp })}\n`,
    )
    parentUuid = uuid
  }

  function reply(blocks: object[]) {
    const id = `msg_${count}`
    for (const [index, block] of blocks.entries()) {
      const usage = {
        input_tokens: 3,
        cache_creation_input_tokens: 900,
        cache_read_input_tokens: 40_000,
        output_tokens: 40 * (index + 1),
      }
      const message = {
        model: 'claude-sonnet-4-6',
        id,
        type: 'message',
        role: 'assistant',
        content: [block],
        usage,
      }
      add('assistant', { requestId: `req_${id}`, message })
    }
  }

  while (written < bytes) {
    add('user', { message: { role: 'user', content: text(50, 400) } })
    for (let calls = random.int(2, 12); calls > 0; calls--) {
      const id = `toolu_${count}`
      reply([
        { type: 'thinking', thinking: text(100, 600), signature: text(400, 900) },
        { type: 'text', text: text(40, 200) },
        { type: 'tool_use', id, name: 'Bash', input: { command: text(20, 120) } },
      ])
      add('progress', { data: { type: 'hook_progress', hookEvent: 'PostToolUse' }, parentToolUseID: id })
      const content = text(200, 8000)
      const message = { role: 'user', content: [{ type: 'tool_result', tool_use_id: id, content }] }
      add('user', { message, toolUseResult: { stdout: content, stderr: '' } })
    }
    reply([{ type: 'text', text: text(200, 1500) }])
  }
  closeSync(file)
}
