// Codex runs a hook only once it is trusted, by a hash that Codex itself works out.

import { spawn } from 'node:child_process'
import { createInterface } from 'node:readline'
import { AnabranchError, EXTERNAL_AGENTS, type Recording } from '@anabranch/core'
import * as z from 'zod'
import type { Variables } from '../log/session.ts'
import { hooksOf, isOurHook } from './script.ts'

export interface CodexProgram {
  path: string
  cwd: string
  variables: Variables
}

const hookSchema = z.object({
  key: z.string(),
  eventName: z.string(),
  currentHash: z.string(),
  source: z.string(),
  command: z.string().nullish(),
})
const listSchema = z.object({ data: z.array(z.object({ hooks: z.array(hookSchema) })) })

/** One request to a server of its own, which calls no model. */
async function askCodex(
  { path, cwd, variables }: CodexProgram,
  flags: string[],
  method: string,
  params: object,
) {
  const server = spawn(path, [...flags, 'app-server'], {
    cwd,
    env: variables,
    stdio: ['pipe', 'pipe', 'ignore'],
    timeout: 20_000,
  })
  const send = (message: object) => server.stdin.write(`${JSON.stringify(message)}\n`)
  // Either fault ends its output, and is reported below.
  server.on('error', () => server.stdout.destroy()).stdin.on('error', () => {})
  send({ id: 1, method: 'initialize', params: { clientInfo: { name: 'anabranch', version: '1' } } })
  send({ method: 'initialized' })
  send({ id: 2, method, params })
  let reason = 'It gave no answer.'
  try {
    for await (const line of createInterface({ input: server.stdout })) {
      const { id, result, error } = JSON.parse(line)
      if (id !== 2) continue
      if (!error) return result as unknown
      reason = String(error.message)
      break
    }
  } finally {
    server.stdin.end()
  }
  throw new AnabranchError('agent-unusable', `Codex could not be asked about its hooks. ${reason}`, {
    hint: `Check that it starts in this folder. Version ${EXTERNAL_AGENTS.codex.testedVersion} is tested.`,
    kind: 'unavailable',
  })
}

async function ourHooks(program: CodexProgram, source: string, flags: string[] = []) {
  const { data } = listSchema.parse(await askCodex(program, flags, 'hooks/list', { cwds: [program.cwd] }))
  return data
    .flatMap(({ hooks }) => hooks)
    .filter((hook) => hook.source === source && isOurHook(hook.command))
}

/** Adds our hooks for one process, and trusts those alone. `isExact`: this version has a hook before each request. */
export async function codexHookArguments(program: CodexProgram, recording: Recording) {
  const flags = hooksOf(recording).flatMap(([event, { command, timeout }]) => [
    '-c',
    `hooks.${event}=[{hooks=[{type="command",command=${JSON.stringify(command)},timeout=${timeout}}]}]`,
  ])
  const hooks = await ourHooks(program, 'sessionFlags', flags)
  const state = hooks.map(
    ({ key, currentHash }) => `${JSON.stringify(key)}={trusted_hash=${JSON.stringify(currentHash)}}`,
  )
  return {
    args: [...flags, '-c', `hooks.state={${state.join(',')}}`],
    isExact: hooks.some(({ eventName }) => eventName === 'preModelRequest'),
  }
}

/** Trusts the project's installed hooks as Codex's /hooks would, or withdraws that. False if Codex loads none. */
export async function trustInstalledHooks(program: CodexProgram, isTrusted: boolean): Promise<boolean> {
  const edits = (await ourHooks(program, 'project')).map(({ key, currentHash }) => ({
    keyPath: `hooks.state.${JSON.stringify(key)}`,
    value: isTrusted ? { trusted_hash: currentHash } : null,
    mergeStrategy: 'replace',
  }))
  if (edits.length > 0) await askCodex(program, [], 'config/batchWrite', { edits })
  return edits.length > 0
}
