import { existsSync, readdirSync, realpathSync, rmSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { homedir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { text } from 'node:stream/consumers'
import type { Mask } from '@anabranch/commands'
import type { Environment } from '@anabranch/core'
import { type Checkout, type ExtraMount, type Process, pathTranslator } from '@anabranch/workspace'
import { agentFolder } from '../../log/session.ts'
import type { Program } from '../../program/find.ts'
import { openRelay, type RelayHandler } from './relay.ts'

/** Where a sandbox shows the relay's folder. */
const RELAY_AT = '/run/anabranch-agent'

/** What an agent's program is started with. Its commands get none of it but the shell's. */
export const variablesOf = ({ shell, mcp, agents }: Environment): Record<string, string> => ({
  ...mcp,
  ...shell,
  ...agents,
})

/** A program from npm finds its binary in a package beside it, and Codex's binary has its helpers in `../codex-*`. */
function installationOf(path: string): string[] {
  const packages = /^.*?\/node_modules(?=\/)/.exec(path)?.[0]
  if (packages) return [packages]
  const helpers = [dirname(path), dirname(dirname(path))].flatMap((folder) =>
    readdirSync(folder).flatMap((name) => (name.startsWith('codex-') ? join(folder, name) : [])),
  )
  return [path, ...helpers]
}

const realOf = (path: string) => (existsSync(path) ? realpathSync(path) : path)

interface HostOptions {
  program: Program
  checkout: Checkout
  confined: boolean
  mask: Mask
  project: string | null
  environment: Environment
  /** Project files whose content is replaced for the agent's process, though not for its commands. */
  replaced: readonly [path: string, text: string][]
  /** Runs a command as the branch's own, and gives its exit status. */
  runCommand: RelayHandler
}

export type Host = Awaited<ReturnType<typeof openHost>>

/**
 * The place where an agent's program runs: on the branch's files, but with the user's home and network, which its
 * login, hooks and MCP servers need. What the model asks for must not run there.
 */
export async function openHost(options: HostOptions) {
  const { program, checkout, confined, project, environment, runCommand, mask } = options
  const variables = variablesOf(environment)
  const home = realOf(variables.HOME ?? homedir())
  const ownFolder = realOf(agentFolder(program.agent, variables))
  const path = realpathSync(program.path)
  let onRelay = runCommand
  const relay = await openRelay((request) => onRelay(request))
  const relayAt = confined ? RELAY_AT : relay.folder
  const installation: ExtraMount[] = [...installationOf(path), process.execPath].map((path) => ({ path }))
  const mounts: ExtraMount[] = [
    { path: home, writable: true },
    { path: ownFolder, writable: true },
    { path: relay.folder, at: relayAt },
    ...installation,
  ]
  for (const [index, [inProject, content]] of options.replaced.entries()) {
    const file = join(relay.folder, `replaced-${index}`)
    await writeFile(file, content, { mode: 0o600 })
    mounts.push({ path: file, at: join(realOf(checkout.folder), inProject) })
  }
  const processes: Process[] = []
  const kept = (child: Process) => {
    processes.push(child)
    return child
  }

  return {
    program,
    variables,
    home,
    ownFolder,
    confined,
    mask,
    folder: checkout.folder,
    /** Where the record has the project. */
    project: project ?? checkout.folder,
    /** Points the project's paths at the checkout, where that lies elsewhere. */
    translate: confined ? (given: string) => given : pathTranslator(project, checkout.folder),
    relayCommand: relay.command(relayAt),
    onRelay(handler: RelayHandler) {
      onRelay = handler
    },
    /** Gives the path at which the program finds the script. */
    async writeScript(name: string, source: string) {
      await writeFile(join(relay.folder, name), source, { mode: 0o700 })
      return join(relayAt, name)
    },
    removeScript: (name: string) => rmSync(join(relay.folder, name), { force: true }),
    start: async (args: string[], added: Record<string, string> = {}) =>
      kept(
        await checkout.spawn({
          argv: [path, ...args],
          // The mark tells hooks that record the user's sessions that this one is recorded already.
          variables: { ...variables, ...added, ANABRANCH_DRIVEN: '1' },
          network: true,
          mounts,
        }),
      ),
    /** Starts the program as one of the branch's own commands, with neither its login nor its network. */
    startConfined: async (args: string[]) =>
      kept(await checkout.spawn({ argv: [path, ...args], mounts: installation })),
    /** Where a path leads for the program. A command may have made any part of it a symlink. */
    async resolve(given: string): Promise<string> {
      const absolute = given.replace(/^~(?=\/|$)/, () => home)
      if (!confined) return resolve(checkout.folder, absolute)
      const argv = ['/usr/bin/env', 'realpath', '-mz', '--', absolute] as const
      const child = await checkout.spawn({ argv, mounts, variables: { PATH: '/usr/bin:/bin' } })
      child.stderr.resume()
      return (await text(child.stdout)).slice(0, -1)
    },
    async close() {
      await Promise.all(processes.map((child) => child.kill()))
      await relay.close()
    },
  }
}
