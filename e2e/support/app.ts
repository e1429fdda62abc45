// The built product, served by its own command, against the strict model server.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'
import { createClient } from '@anabranch/client'
import { isActive } from '@anabranch/core'
import { startModelServer, tempFolder, until } from '@anabranch/testkit'

const BIN = fileURLToPath(new URL('../../bin/anabranch.js', import.meta.url))

/** `env` overrides the server's variables: `{ ANTHROPIC_API_KEY: '' }` takes its key away. `home` may be filled beforehand. */
export async function startApp({
  files = {},
  project = tempFolder(files),
  home = tempFolder(),
  env = {},
  ...modelOptions
} = {}) {
  const model = await startModelServer({ respond: () => 'Done.', ...modelOptions })
  const variables = {
    PATH: process.env.PATH,
    HOME: tempFolder(),
    ANABRANCH_HOME: home,
    ANABRANCH_RUNNER: 'directory',
    ...model.env,
    ...(typeof env === 'function' ? env(model) : env),
  }
  let server = null

  async function start(port) {
    const args = [BIN, 'serve', '--json', '--no-open', '--port', port]
    server = spawn(process.execPath, args, {
      cwd: project,
      env: variables,
      stdio: ['ignore', 'pipe', 'inherit'],
    })
    const [line] = await once(createInterface(server.stdout), 'line')
    const { error, ...address } = JSON.parse(line)
    if (error) throw new Error(error.message)
    return address
  }

  async function stop(signal = 'SIGINT') {
    if (server.exitCode !== null || server.signalCode !== null) return
    server.kill(signal)
    await once(server, 'exit')
  }

  const address = await start('0')
  const client = createClient(address)
  const rest = ({ id }) =>
    until(async () => {
      const branch = await client.call('GET /branches/:branch', { params: { branch: id } })
      return !isActive(branch) && branch
    })
  const startRun = (prompt, body = {}) =>
    client.call('POST /runs', {
      body: { prompt, project, ...body, options: { autoApprove: true, ...body.options } },
    })
  /** A variant is a prompt, or `{ prompt, label }`. */
  const startFork = (step, variants, body = {}) =>
    client.call('POST /steps/:step/forks', {
      params: { step },
      body: {
        variants: variants.map((variant) => (typeof variant === 'string' ? { prompt: variant } : variant)),
        ...body,
      },
    })

  return {
    ...address,
    model,
    variables,
    home,
    project,
    client,
    rest,
    startRun,
    startFork,
    run: async (...input) => rest(await startRun(...input)),
    fork: async (...input) => Promise.all((await startFork(...input)).map(rest)),
    log: (branch) => client.call('GET /branches/:branch/log', { params: { branch } }),
    /** The explorer's link to a run. */
    urlOf: (run) => `${new URL(address.url).origin}/#token=${address.token}&run=${run}`,
    stop,
    /** Starts it again on the same port. */
    start: () => start(new URL(address.url).port),
    async close() {
      await stop()
      await model.close()
    },
  }
}
