// Drives the built command, so `npm run build` comes first.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { pathWithoutAgents, removeTempFolders, startModelServer, tempFolder, until } from '@anabranch/testkit'
import { onTestFinished } from 'vitest'

export const BIN = fileURLToPath(new URL('../../../bin/anabranch.js', import.meta.url))

const AS_TERMINAL = ['--import', 'data:text/javascript,process.stdin.isTTY=process.stderr.isTTY=true']

export function isAlive(pid) {
  try {
    return (
      process.kill(pid, 0) &&
      !/\) Z /.test(process.platform === 'linux' ? readFileSync(`/proc/${pid}/stat`, 'utf8') : '')
    )
  } catch {
    return false
  }
}

/** A project, a data folder and a model server. `run(args)` gives `{ status, stdout, stderr }`; `json(args)` adds `value`. */
export async function commandLine({ files = {}, project = tempFolder(files), env: extra = {}, ...server }) {
  const model = await startModelServer(server)
  const home = tempFolder()
  const base = {
    PATH: pathWithoutAgents(),
    HOME: tempFolder(),
    ANABRANCH_HOME: home,
    ANABRANCH_RUNNER: 'directory',
    ...model.env,
    ...extra,
  }
  const children = []

  /** With `terminal`, the command takes its input and its standard error for a terminal's. */
  function start(args, { env = {}, cwd = project, terminal = false, input } = {}) {
    const child = spawn(process.execPath, [...(terminal ? AS_TERMINAL : []), BIN, ...args], {
      cwd,
      env: { ...base, ...env },
      stdio: [terminal || input !== undefined ? 'pipe' : 'ignore', 'pipe', 'pipe'],
    })
    if (input !== undefined) child.stdin.end(input)
    const output = { stdout: '', stderr: '' }
    for (const name of ['stdout', 'stderr']) {
      child[name].setEncoding('utf8').on('data', (text) => {
        output[name] += text
      })
    }
    children.push(child)
    return { child, output, ended: once(child, 'close').then(([status]) => ({ status, ...output })) }
  }

  const run = (args, options) => start(args, options).ended

  async function json(args, options) {
    const outcome = await run(['--json', ...args], options)
    return { ...outcome, value: JSON.parse(outcome.stdout) }
  }

  /** Starts `serve`, which makes every later command of the test quicker too. */
  async function serve(args = ['--port', '0'], options = {}) {
    const started = start(['serve', '--no-open', '--json', ...args], options)
    await until(() => started.output.stdout.includes('\n'))
    return { ...started, ...JSON.parse(started.output.stdout) }
  }

  function ownerPid() {
    try {
      return JSON.parse(readFileSync(join(home, 'owner.json'), 'utf8')).pid
    } catch {
      return undefined
    }
  }

  onTestFinished(async () => {
    for (const child of children) child.kill()
    const pid = ownerPid()
    if (pid && isAlive(pid) && !children.some((child) => child.pid === pid)) process.kill(pid)
    await until(() => !pid || !isAlive(pid))
    await model.close()
    removeTempFolders()
  })
  return { model, home, project, env: base, start, run, json, serve, ownerPid }
}
