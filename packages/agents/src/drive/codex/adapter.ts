import { once } from 'node:events'
import { statSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { VERSION } from '@anabranch/core'
import { countOf, fieldsOf, itemsOf, type JsonObject, parseJson, stringOf } from '@anabranch/transcripts'
import { writeSession } from '../../log/session.ts'
import { readNewEntries } from '../../log/tail.ts'
import { shellQuote } from '../../program/quote.ts'
import { agentFailed, connectLines } from '../session/lines.ts'
import { type Adapter, SERVER_NAME, type Session, type SessionStart } from '../session/session.ts'
import { openExecServer } from './exec-server.ts'
import { likeParent } from './like-parent.ts'
import { actionOf } from './tools.ts'
import { inputOf, translateMessages } from './translate.ts'

const STARTING = 'starting'
const ENVIRONMENT = 'branch'
/** Codex tells nobody when it has written to its log. */
const POLL_MS = 25

const TEXT_KINDS: Record<string, 'writing' | 'thinking'> = {
  'item/agentMessage/delta': 'writing',
  'item/reasoning/summaryTextDelta': 'thinking',
}

async function open({ host, log, translated, emit, ...settings }: SessionStart): Promise<Session> {
  const { program } = host
  const fail = (error: unknown) => emit({ type: 'failed', error })
  // The first request follows a checkpoint, so it need not wait for the relay's client to start.
  const starting = shellQuote(await host.writeScript(STARTING, ''))
  const commands = {
    PreModelRequest: `test -e ${starting} || ${host.relayCommand}`,
    PreToolUse: host.relayCommand,
  }
  const overrides = [
    ...Object.entries(commands).map(
      ([name, command]) =>
        `hooks.${name}=[{hooks=[{type="command",command=${JSON.stringify(command)},timeout=86400}]}]`,
    ),
    // A model that works through scripts would otherwise call them inside one, where no step can begin.
    `features.code_mode.direct_only_tool_namespaces=["${SERVER_NAME}"]`,
    ...(await likeParent(host, log)),
  ]
  const child = await host.start(['app-server', ...overrides.flatMap((override) => ['-c', override])])
  // Its sandbox is set up while the app server initializes.
  const execServer = openExecServer(host, fail)
  const lines = connectLines(program, child, onMessage, fail)
  const call = (method: string, params: object) => lines.request((id) => ({ id, method, params }))
  let threadId: unknown
  let logFile = ''
  let offset = 0
  let isTranslating = !log
  let poll: NodeJS.Timeout | undefined

  function readLog() {
    const read = readNewEntries(logFile, offset)
    offset = read.offset
    let { entries } = read
    if (isTranslating) {
      const turn = entries.findIndex((entry) => fieldsOf(entry.payload).type === 'task_started')
      isTranslating = turn < 0
      const before = isTranslating ? entries : entries.slice(0, turn)
      if (before.length > 0) emit({ type: 'entries', entries: before, translated: true })
      entries = entries.slice(before.length)
    }
    if (entries.length > 0) emit({ type: 'entries', entries })
  }

  function onMessage({ id, method, result, error, params: given }: JsonObject) {
    const params = fieldsOf(given)
    if (method === undefined) {
      const refusal = error && agentFailed(program, `refused: ${fieldsOf(error).message}`)
      lines.settle(id, refusal instanceof Error ? refusal : fieldsOf(result))
    } else if (id !== undefined) onRequest(id, String(method), params)
    else if (params.threadId === threadId) onNotification(String(method), params)
    // A resumed thread repeats its parent's last usage before it has an id here.
    else if (method === 'thread/tokenUsage/updated' && threadId) {
      const last = fieldsOf(fieldsOf(params.tokenUsage).last)
      const cacheRead = countOf(last.cachedInputTokens)
      const input = countOf(last.inputTokens) - cacheRead
      const usage = { input, output: countOf(last.outputTokens), cacheRead, cacheWrite: 0 }
      emit({ type: 'subagent-usage', model: settings.model || 'unknown', usage })
    }
  }

  function onNotification(method: string, params: JsonObject) {
    const kind = TEXT_KINDS[method]
    if (kind) emit({ type: 'text', kind, text: String(params.delta) })
    if (method === 'item/started' && fieldsOf(params.item).type !== 'userMessage') {
      host.removeScript(STARTING)
      emit({ type: 'answering' })
    }
    if (method !== 'turn/completed') return
    const { status, error } = fieldsOf(params.turn)
    readLog()
    if (status === 'completed') emit({ type: 'ended' })
    else fail(agentFailed(program, `failed: ${fieldsOf(error).message ?? status}`))
  }

  function onRequest(id: unknown, method: string, params: JsonObject) {
    const respond = (result: object) => lines.send({ id, result })
    if (method === 'item/tool/call') {
      const answer = (text?: string) =>
        respond({ contentItems: [{ type: 'inputText', text }], success: false })
      emit({ type: 'call', id: String(params.callId), action: { kind: 'own' }, answer })
    } else if (method === 'mcpServer/elicitation/request') {
      // The hook has had the call allowed. Any other question has nobody to answer it.
      const isApproval = fieldsOf(params._meta).codex_approval_kind === 'mcp_tool_call'
      respond({ action: isApproval ? 'accept' : 'decline', content: null })
    } else if (method.endsWith('/requestApproval')) respond({ decision: 'accept' })
    else
      lines.send({ id, error: { code: -32601, message: 'Nobody can answer here. End your turn instead.' } })
  }

  host.onRelay(async ({ input, write, signal }) => {
    host.removeScript(STARTING)
    const hook = fieldsOf(parseJson(input))
    const refusal = await new Promise<string | undefined>((resolve) => {
      void once(signal, 'abort').then(() => resolve('The branch has stopped.'))
      readLog()
      if (hook.hook_event_name === 'PreToolUse') {
        const action = actionOf(String(hook.tool_name), fieldsOf(hook.tool_input))
        if (action.kind === 'edit') action.paths = host.confined ? [] : action.paths.map(host.translate)
        emit({ type: 'call', id: String(hook.tool_use_id), action, answer: resolve })
      } else if (hook.thread_id === threadId && hook.kind === 'sampling')
        emit({ type: 'pause', after: [], resume: () => resolve(undefined) })
      else resolve(undefined)
    })
    const denial = {
      hookEventName: 'PreToolUse',
      permissionDecision: 'deny',
      permissionDecisionReason: refusal,
    }
    if (refusal) write(JSON.stringify({ hookSpecificOutput: denial }))
    return 0
  })

  /** Hooks start untrusted. These are trusted for this thread alone, and no other hook with them. */
  async function trustHooks() {
    const names = Object.keys(commands)
    const { data } = await call('hooks/list', { cwds: [host.project] })
    const ours = itemsOf(fieldsOf(itemsOf(data)[0]).hooks)
      .map(fieldsOf)
      .filter(({ command, enabled }) => Object.values(commands).includes(String(command)) && enabled)
    if (ours.length < names.length)
      throw agentFailed(
        program,
        `does not run the hooks ${names.join(' and ')}, which recording its steps needs.`,
      )
    return Object.fromEntries(ours.map(({ key, currentHash }) => [key, { trusted_hash: currentHash }]))
  }

  const environments = [{ environmentId: ENVIRONMENT, cwd: host.project }]

  async function startThread() {
    const [{ execServerUrl, authBearerToken }] = await Promise.all([
      execServer,
      call('initialize', {
        clientInfo: { name: 'anabranch', version: VERSION },
        capabilities: { experimentalApi: true },
      }),
    ])
    lines.send({ method: 'initialized' })
    const [state] = await Promise.all([
      trustHooks(),
      call('environment/add', { environmentId: ENVIRONMENT, execServerUrl, authBearerToken }),
    ])
    const options = {
      cwd: host.project,
      model: settings.model || undefined,
      // The branch's sandbox and approvals take the place of Codex's own.
      approvalPolicy: 'never',
      sandbox: 'danger-full-access',
      config: { 'hooks.state': state },
    }
    if (log) {
      const written = writeSession(log, { variables: host.variables, cwd: host.project })
      logFile = written.file
      offset = statSync(logFile).size
      return call('thread/resume', { ...options, threadId: written.id, excludeTurns: true })
    }
    const tools = settings.tools.map(({ input_schema: inputSchema, ...tool }) => ({
      type: 'function',
      ...tool,
      inputSchema,
    }))
    const namespace = { type: 'namespace', name: SERVER_NAME, description: 'End or fork this branch.', tools }
    return call('thread/start', {
      ...options,
      environments,
      dynamicTools: tools.length > 0 ? [namespace] : [],
    })
  }

  async function close() {
    clearInterval(poll)
    // A hook that fails lets Codex go on, so it must be gone before its hooks are.
    await child.kill()
    // If it did not start, `open` has thrown that.
    ;(await execServer.catch(() => undefined))?.close()
    // The record holds the session. Left there, `codex resume` would list it as the user's own.
    if (logFile) await rm(logFile, { force: true })
    return undefined
  }

  try {
    const thread = fieldsOf((await startThread()).thread)
    threadId = thread.id
    logFile = stringOf(thread.path) ?? logFile
    if (translated.length > 0)
      await call('thread/inject_items', { threadId, items: translateMessages(translated) })
  } catch (error) {
    await close()
    throw error
  }

  return {
    logFile,
    close,
    async send(prompt) {
      await call('turn/start', { threadId, input: inputOf(prompt), environments, effort: settings.effort })
      poll = setInterval(() => Promise.resolve().then(readLog).catch(fail), POLL_MS)
    },
  }
}

export const codex: Adapter = { open, actionOf, reportsCost: false }
