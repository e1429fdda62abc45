import { execFile } from 'node:child_process'
import { accessSync, constants, realpathSync, statSync } from 'node:fs'
import { delimiter, isAbsolute, join, resolve } from 'node:path'
import { promisify } from 'node:util'
import { AnabranchError, EXTERNAL_AGENTS, type ExternalAgent } from '@anabranch/core'
import type { Variables } from '../log/session.ts'

export interface Program {
  readonly agent: ExternalAgent
  readonly path: string
  readonly version: string
  /** Anabranch's tests ran this very version. */
  readonly isTested: boolean
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK)
    return statSync(path).isFile()
  } catch {
    return false
  }
}

/** The program that the variable names, or else the first on PATH. It is not run. */
export function findProgram(agent: ExternalAgent, variables: Variables): string {
  const { title, command, variable, package: name } = EXTERNAL_AGENTS[agent]
  const given = variables[variable]?.trim()
  const folders = (variables.PATH ?? '').split(delimiter).filter(isAbsolute)
  const candidates = given?.includes('/') ? [resolve(given)] : folders.map((at) => join(at, given || command))
  const path = candidates.find(isExecutable)
  if (path) return path
  throw new AnabranchError(
    'agent-not-found',
    given ? `${variable} names ${given}, which is not a program.` : `${title} is not installed.`,
    {
      hint: `Install it with \`npm install -g ${name}\`, or set ${variable} to the program's path.`,
      kind: 'not-found',
    },
  )
}

/** By the file and its time, since an update replaces the program in place. */
const versions = new Map<string, string>()

/** Finds the program, and asks it for its version. */
export async function probeProgram(agent: ExternalAgent, variables: Variables): Promise<Program> {
  const { title, variable, testedVersion } = EXTERNAL_AGENTS[agent]
  const path = findProgram(agent, variables)
  const key = `${agent} ${realpathSync(path)} ${statSync(path).mtimeMs}`
  const unusable = (fault: string, cause?: unknown) =>
    new AnabranchError('agent-unusable', `${path} ${fault}`, {
      hint: `Check that it runs in a terminal, or set ${variable} to the path of ${title}.`,
      kind: 'unavailable',
      cause,
    })
  let version = versions.get(key)
  if (!version) {
    const asking = promisify(execFile)(path, ['--version'], { env: variables, timeout: 30_000 })
    const { stdout } = await asking.catch((error: unknown) => {
      throw unusable('failed when it was asked for its version.', error)
    })
    version = stdout.toLowerCase().includes(title.toLowerCase())
      ? /\d+\.\d+\.\d+/.exec(stdout)?.[0]
      : undefined
    if (!version) throw unusable(`does not name itself as a version of ${title}.`)
    versions.set(key, version)
  }
  return { agent, path, version, isTested: version === testedVersion }
}
