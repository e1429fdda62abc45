// What people call runs, branches and steps: `1.2`, a label, `1.2@5`, an alias. The server knows only ids.
import { dirname } from 'node:path'
import type { Client } from '@anabranch/client'
import { AnabranchError, type Branch, counted, headline, type Run } from '@anabranch/core'
import { isWholeId } from './ids.ts'

const BRANCH_NUMBER = /^\d+(\.\d+)*$/

/** The nearest folder, from this one upwards, that has runs. */
export async function projectAround(client: Client, folder: string): Promise<string | null> {
  if ((await client.call('GET /runs', { query: { project: folder } })).length > 0) return folder
  return folder === dirname(folder) ? null : projectAround(client, dirname(folder))
}

/** The most recently changed first. Outside any project, they are the runs that have none. */
export async function runsHere(client: Client): Promise<Run[]> {
  const project = await projectAround(client, process.cwd())
  const runs = await client.call('GET /runs', { query: { project: project ?? undefined } })
  return runs.filter((run) => run.project === project)
}

function onlyOne<T>(name: string, matches: readonly T[], nameOf: (match: T) => string): T | undefined {
  if (matches.length <= 1) return matches[0]
  throw new AnabranchError(
    'ambiguous-name',
    `"${headline(name)}" could be ${matches.map(nameOf).join(' or ')}.`,
    {
      hint: 'Give one of those.',
    },
  )
}

function branchNamed(branches: readonly Branch[], name: string): Branch | undefined {
  const labelled = branches.filter(({ label }) => label === name)
  const inUse = labelled.filter(({ archived }) => !archived)
  return (
    branches.find(({ number }) => number === name) ??
    onlyOne(name, inUse.length > 0 ? inUse : labelled, ({ number }) => number)
  )
}

function once<T>(load: () => Promise<T>) {
  let loading: Promise<T> | undefined
  return () => (loading ??= load())
}

/** Names in the run `chosen`, or else in the project's latest. Whatever is no name is left for the server, as an id. */
export function namesIn(client: Client, chosen: string | undefined) {
  const runs = once(() => runsHere(client))

  async function runId(given: string): Promise<string> {
    const titled = isWholeId(given) ? [] : (await runs()).filter(({ title }) => title === given)
    return onlyOne(given, titled, ({ id }) => id)?.id ?? given
  }

  const findRun = once(async () =>
    chosen === undefined
      ? (await runs()).find(({ archived }) => !archived)
      : client.call('GET /runs/:run', { params: { run: await runId(chosen) } }),
  )

  async function run(): Promise<Run> {
    const found = await findRun()
    if (found) return found
    throw new AnabranchError('unknown-run', 'This folder has no run, or only archived ones.', {
      hint: 'Start one with `anabranch run "…"`, or give --run with an id from `anabranch runs`.',
      kind: 'not-found',
    })
  }

  const branches = once(async () =>
    client.call('GET /runs/:run/branches', { params: { run: (await run()).id } }),
  )
  const graph = once(async () => client.call('GET /runs/:run/graph', { params: { run: (await run()).id } }))

  async function stepAt(branch: string, depth: number, given: string): Promise<string> {
    const log = await client.call('GET /branches/:branch/log', { params: { branch } })
    const step = log.find((each) => each.depth === depth)
    if (step) return step.id
    throw new AnabranchError('unknown-step', `There is no step "${headline(given)}".`, {
      hint: `That branch has ${counted(log.length, 'step')}. List them with \`anabranch log ${branch}\`.`,
      kind: 'not-found',
    })
  }

  /** The id of a branch or a step. `wanted` only words the error. */
  async function id(given: string, wanted: 'branch' | 'step'): Promise<string> {
    if (isWholeId(given)) return given
    const isNumber = BRANCH_NUMBER.test(given)
    const hasRun = isNumber || (await findRun())
    const branch = hasRun && branchNamed(await branches(), given)
    if (branch) return branch.id
    if (isNumber) {
      const { title } = await run()
      throw new AnabranchError(`unknown-${wanted}`, `There is no branch ${given} in "${headline(title)}".`, {
        hint: 'See its branches with `anabranch graph`, or choose another run with --run. A step is named as in 1.2@5.',
        kind: 'not-found',
      })
    }
    const [, within, depth] = /^(.+)@(\d+)$/s.exec(given) ?? []
    if (within) return stepAt(await id(within, 'branch'), Number(depth), given)
    const aliased = hasRun ? (await graph()).steps.filter(({ alias }) => alias === given) : []
    return onlyOne(given, aliased, (step) => step.id)?.id ?? given
  }

  return { run, runId, id, branches }
}
