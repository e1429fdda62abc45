import { rm } from 'node:fs/promises'
import { fieldsOf, itemsOf, type JsonObject, stringOf } from '@anabranch/transcripts'
import type { Entry } from '../../log/entries.ts'
import { writeSession } from '../../log/session.ts'
import { agentFailed, connectLines } from '../session/lines.ts'
import { type Adapter, SERVER_NAME, type Session, type SessionStart, type Total } from '../session/session.ts'
import { followStream, totalOf } from './stream.ts'
import { actionOf, answerMcp, withPaths } from './tools.ts'
import { translateMessages } from './translate.ts'

const PROTOCOL =
  `-p --input-format stream-json --output-format stream-json --verbose --include-partial-messages
  --session-mirror`.split(/\s+/)

/** A prompt names its mode. A change between two prompts is an attachment. */
const MODE_CHANGES: Record<string, string> = { auto_mode: 'auto', auto_mode_exit: 'default' }
const modeOf = (entry: Entry) => entry.permissionMode ?? MODE_CHANGES[String(fieldsOf(entry.attachment).type)]

/**
 * How to start a fork so that its request has the tools and headers of its parent's, and so its cache. In any mode,
 * our hook decides each call.
 */
function likeParent(entries: readonly Entry[], isRecorded: boolean) {
  const wasAuto = entries.map(modeOf).findLast(Boolean) === 'auto'
  const flags = ['--permission-mode', wasAuto ? 'auto' : 'default']
  // Under a plain `-p` nobody can be asked, so it has no tools for asking, and shows no thinking.
  if (isRecorded && entries.find((entry) => entry.entrypoint)?.entrypoint === 'sdk-cli')
    return {
      flags: [...flags, '--thinking-display', 'omitted'],
      env: { CLAUDE_CODE_THINKING_DISPLAY_UPDATES: '0' },
    }
  return { flags: [...flags, '--permission-prompt-tool', 'stdio'] }
}

/** A hook lasts as long as an approval or a merge does. */
const HOOK_SECONDS = 86_400

const GO_ON = [{ type: 'text', text: 'Continue from where you left off.' }]

/**
 * Claude Code starts every shell command through this script. The user's hooks and MCP servers, which alone are
 * told the project's folder, run beside it. All else goes to the branch's sandbox.
 */
const shellPrefix = (relay: string) => `#!/bin/sh
case "$1" in
  *'pwd -P >| '*) ;;
  *) [ -n "$CLAUDE_PROJECT_DIR" ] && exec bash -c "$1" ;;
esac
exec ${relay} "$1"
`

async function open({ host, tools, model, effort, log, translated, emit }: SessionStart): Promise<Session> {
  const { program } = host
  const names = tools.map(({ name }) => name)
  const entries = log?.entries ?? translateMessages(translated, names, host.folder)
  const written = writeSession(
    { agent: 'claude-code', entries, files: log?.files ?? [] },
    { variables: host.variables, cwd: host.folder },
  )
  // The record holds the session. Left there, `claude --continue` would take it for the user's own.
  const removeLog = () => rm(written.file, { force: true })
  const last = stringOf(written.entries.findLast((entry) => entry.uuid)?.uuid)
  if (!last) await removeLog()
  if (!log) emit({ type: 'entries', entries: written.entries, translated: true })

  const like = likeParent(entries, tools.length === 0)
  const env = {
    ...like.env,
    CLAUDE_CODE_SHELL_PREFIX: await host.writeScript('shell', shellPrefix(host.relayCommand)),
    // A task in the background would write after its step, and start turns of its own.
    CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1',
  }
  const servers = tools.length > 0 ? [SERVER_NAME] : []
  const mcpServers = Object.fromEntries(servers.map((name) => [name, { type: 'sdk', name }]))
  const args = [
    ...PROTOCOL,
    ...like.flags,
    ...(last ? ['--resume', written.id, `--resume-session-at=${last}`] : ['--session-id', written.id]),
    // As a setting too, since the project's settings outrank the environment.
    ...['--settings', JSON.stringify({ env })],
    ...(servers.length > 0 ? ['--mcp-config', JSON.stringify({ mcpServers })] : []),
    ...(model ? [`--model=${model}`] : []),
    ...(effort ? [`--effort=${effort}`] : []),
  ]

  const follow = followStream(written.entries, emit)
  const allowed = new Set<unknown>()
  let total: Total | undefined
  const fail = (error: unknown) => emit({ type: 'failed', error })
  const lines = connectLines(program, await host.start(args, env), onMessage, fail)
  const control = (request: object) =>
    lines.request((request_id) => ({ type: 'control_request', request_id, request }))

  function onMessage(frame: JsonObject) {
    follow(frame)
    if (frame.type === 'control_request') {
      const { request_id } = frame
      onRequest(fieldsOf(frame.request), (response) =>
        lines.send({ type: 'control_response', response: { subtype: 'success', request_id, response } }),
      )
    } else if (frame.type === 'control_response') {
      const { request_id, response, error } = fieldsOf(frame.response)
      lines.settle(request_id, error ? agentFailed(program, `refused: ${error}`) : fieldsOf(response))
    } else if (frame.type === 'result') {
      total = totalOf(frame)
      const why = stringOf(frame.result) ?? itemsOf(frame.errors).join(' ')
      if (frame.is_error) fail(agentFailed(program, `failed: ${why || frame.subtype}`))
      else emit({ type: 'ended' })
    }
  }

  function onRequest(request: JsonObject, respond: (response: object) => void) {
    const input = fieldsOf(request.input)
    if (request.subtype === 'mcp_message')
      respond({ mcp_response: answerMcp(fieldsOf(request.message), tools) })
    else if (request.subtype === 'can_use_tool') {
      const refusal = { behavior: 'deny', message: 'Anabranch did not allow this call.' }
      respond(allowed.has(request.tool_use_id) ? { behavior: 'allow', updatedInput: input } : refusal)
    } else if (request.subtype === 'elicitation') respond({ action: 'decline' })
    else if (request.callback_id === 'PreToolUse') onCall(input, respond)
    // Settings that the model has just written could name a hook, which would run beside the login.
    else if (request.callback_id === 'ConfigChange') respond({ decision: 'block' })
    else if (request.callback_id === 'PostToolBatch' && !input.agent_id) {
      const after = itemsOf(input.tool_calls).map((call) => String(fieldsOf(call).tool_use_id))
      emit({ type: 'pause', after, resume: () => respond({}) })
    } else respond({})
  }

  function onCall(hook: JsonObject, respond: (response: object) => void) {
    const [id, name, given] = [String(hook.tool_use_id), String(hook.tool_name), fieldsOf(hook.tool_input)]
    const input = withPaths(name, given, host.translate)
    const action = actionOf(name, input)
    const decide = (decision: object) =>
      respond({ hookSpecificOutput: { hookEventName: 'PreToolUse', ...decision } })
    function answer(refusal?: string) {
      if (refusal) return decide({ permissionDecision: 'deny', permissionDecisionReason: refusal })
      allowed.add(id)
      const isChanged = JSON.stringify(input) !== JSON.stringify(given)
      decide({ permissionDecision: 'allow', ...(isChanged && { updatedInput: input }) })
    }
    emit({ type: 'call', id, action, answer })
  }

  const hooks = ['PreToolUse', 'PostToolBatch', 'ConfigChange'].map((name) => [
    name,
    [{ hookCallbackIds: [name], timeout: HOOK_SECONDS }],
  ])
  try {
    const ready = await control({
      subtype: 'initialize',
      sdkMcpServers: servers,
      hooks: Object.fromEntries(hooks),
    })
    if (ready.hooks_applied === false)
      throw agentFailed(program, 'is set to run no hooks, without which its steps cannot be recorded.')
  } catch (error) {
    await removeLog()
    throw error
  }

  return {
    logFile: written.file,
    async send(prompt) {
      const message = { role: 'user', content: prompt.length > 0 ? prompt : GO_ON }
      lines.send({ type: 'user', message, parent_tool_use_id: null })
    },
    async close() {
      // Claude Code reports its cost only at the end of a turn, so an unfinished one is interrupted.
      if (!total)
        lines.send({ type: 'control_request', request_id: 'end', request: { subtype: 'interrupt' } })
      await lines.end()
      await removeLog()
      return total
    },
  }
}

export const claudeCode: Adapter = { open, actionOf, reportsCost: true }
