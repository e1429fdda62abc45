import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import {
  AnabranchError,
  type ErrorBody,
  environmentFrom,
  OWNER_FILE,
  type OwnerFile,
  VERSION,
} from '@anabranch/core'
import envPaths from 'env-paths'
import { createClient, type ServerAddress } from '../client.ts'
import { overHttp } from './transport.ts'

export const dataFolder = () =>
  resolve(process.env.ANABRANCH_HOME || envPaths('anabranch', { suffix: '' }).data)

const PATIENCE_MS = 60_000

/** The server that owns a data folder now, if it answers. One of another version is refused. */
export async function findOwner(home: string): Promise<ServerAddress | undefined> {
  const owner = readOwnerFile(home)
  // The token is not sent to a port that its owner has left, where anything might listen by now.
  if (!owner || !isAlive(owner.pid)) return undefined
  const address = { url: owner.url, token: owner.token }
  const signal = AbortSignal.timeout(PATIENCE_MS / 4)
  const status = await createClient(address, overHttp)
    .call('GET /status', { signal })
    .catch(() => undefined)
  if (status?.pid !== owner.pid) return undefined
  if (status.version !== VERSION || owner.version !== VERSION) {
    throw new AnabranchError(
      'other-version',
      `Anabranch ${owner.version} (process ${owner.pid}) is using ${home}, and this is ${VERSION}.`,
      {
        hint: 'Stop that server, or set ANABRANCH_HOME to another folder.',
        kind: 'unavailable',
      },
    )
  }
  return address
}

function readOwnerFile(home: string): OwnerFile | undefined {
  try {
    return JSON.parse(readFileSync(join(home, OWNER_FILE), 'utf8'))
  } catch {
    return undefined
  }
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch {
    return false
  }
}

/** Repeats `attempt` while a data folder changes hands. */
export async function untilOwned<T>(home: string, attempt: () => Promise<T | undefined>): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS
  for (let pause = 50; Date.now() < deadline; pause = Math.min(pause * 1.5, 1000)) {
    const outcome = await attempt()
    if (outcome) return outcome
    await sleep(pause * (0.5 + Math.random()))
  }
  throw new AnabranchError('owner-silent', `Another process holds ${home} and does not answer.`, {
    hint: `Stop it (its pid is in ${OWNER_FILE} there), or set ANABRANCH_HOME to another folder.`,
    kind: 'unavailable',
  })
}

/** How Docker, Podman and kubectl find their context and sign in. None is a secret. */
const ENGINE_SETTING =
  /^(DOCKER_(HOST|CONTEXT|CONFIG|CERT_PATH|TLS_VERIFY)|CONTAINER_(HOST|CONNECTION|SSHKEY)|CONTAINERS_\w*CONF|REGISTRY_AUTH_FILE|KUBECONFIG|XDG_RUNTIME_DIR|DBUS_SESSION_BUS_ADDRESS|SSH_AUTH_SOCK|AWS_(PROFILE|REGION|CONFIG_FILE)|CLOUDSDK_CONFIG|AZURE_CONFIG_DIR)$/

/** What a detached server tells the process that started it. */
export type OwnerReport = { started: boolean } | { error: ErrorBody }

/** Starts a server that outlives this process. It gets no key: each caller sends its own. */
export async function startDetachedOwner(home: string): Promise<void> {
  const settings = Object.entries(process.env).filter(
    ([name]) =>
      name.startsWith('ANABRANCH_') ||
      name === 'TMPDIR' ||
      /^(https?|no)_proxy$/i.test(name) ||
      ENGINE_SETTING.test(name),
  )
  const env = {
    ...environmentFrom(process.env, null).shell,
    ...Object.fromEntries(settings),
    ANABRANCH_HOME: home,
  }
  // The build puts every entry and chunk in one folder.
  const entry = fileURLToPath(new URL(/* @vite-ignore */ './owner.js', import.meta.url))
  const child = spawn(process.execPath, [entry], {
    cwd: '/',
    env,
    detached: true,
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  })
  let said = ''
  child.stderr?.on('data', (chunk) => {
    said += chunk
  })
  const [report] = await Promise.race([once(child, 'message'), once(child, 'close').then(() => [])])
  child.stderr?.destroy()
  if (child.connected) child.disconnect()
  child.unref()

  const outcome = report as OwnerReport | undefined
  if (outcome && 'started' in outcome) return
  const { code, message, hint } = outcome?.error ?? {
    code: 'server-failed',
    message: `The server could not start. ${said.trim().slice(0, 2000)}`,
    hint: 'Run `npm run setup && npm run build` in the Anabranch folder.',
  }
  throw new AnabranchError(code, message, { hint, kind: 'unavailable' })
}
