import { execFileSync } from 'node:child_process'
import { dirname, join } from 'node:path'
import { type AgentName, type Branch, type ExternalAgent, isActive } from '@anabranch/core'
import {
  AGENT_MODELS,
  agentVariables,
  call,
  pinnedAgent,
  startModelServer,
  tempFolder,
  until,
} from '@anabranch/testkit'
import { realPodman, standIns } from '@anabranch/workers/testing'
import { diskOf } from '../files/site.ts'
import { runProgram, SHELLS, UNATTENDED } from '../harness/agents.ts'
import { serveBuilt } from '../harness/built.ts'
import { timed } from '../harness/measure.ts'
import { attempt, hasPassed, install, READING } from './project.ts'

export type RunnerName = 'overlay' | 'directory' | 'container'

const FIVE = [1, 2, 3, 4, 5]
const PATIENCE = { timeoutMs: 30 * 60_000 }

/** No way may inherit another's unwritten data. */
function settled(work: () => Promise<unknown>) {
  execFileSync('sync')
  return timed(work)
}

/** A model that answers at once. It reads the project unless it has done so, and then does what `Try N` asks. */
async function startModel(agent: AgentName) {
  const shell = SHELLS[agent]
  let passed = 0
  const model = await startModelServer({
    models: AGENT_MODELS,
    respond({ prompts, blocks, toolResults }) {
      const output = toolResults.map(({ text }) => text).join('\n')
      const unfinished = /Process running with session ID (\d+)/.exec(output)?.[1]
      if (unfinished) return call('write_stdin', { session_id: Number(unfinished), yield_time_ms: 30_000 })
      const calls = blocks.filter(({ type }) => type === 'tool_use').length
      if (calls === 0) return READING.map((path) => shell(`cat ${path}`))
      const task = prompts.map(({ text }) => /Try way (\d+)/.exec(text)?.[1]).findLast(Boolean)
      if (task && calls === READING.length) return shell(attempt(Number(task)))
      if (task && !hasPassed(output)) throw new Error(`The tests did not pass: ${output}`)
      if (task) passed++
      return 'Done.'
    },
  })

  /** Times five attempts, and counts the input tokens of all their requests. */
  async function measure(work: () => Promise<unknown>) {
    passed = 0
    model.requests.length = 0
    const ms = await settled(work)
    if (passed !== FIVE.length) throw new Error(`${passed} passed. ${JSON.stringify(model.rejections)}`)
    const usages = model.requests.map(({ usage }) => usage)
    return {
      ms,
      newTokens: usages.reduce((sum, { input, cacheWrite }) => sum + input + cacheWrite, 0),
      cachedTokens: usages.reduce((sum, { cacheRead }) => sum + cacheRead, 0),
    }
  }
  return { model, measure }
}

export const containers = realPodman()

/** A new server, a run that has read the project, and then rounds of five forks of its head. */
export async function forks(project: string, runner: RunnerName, agent: AgentName, rounds: number) {
  const { model, measure } = await startModel(agent)
  const home = tempFolder()
  const { PATH: _, ...engine } = (containers ?? standIns()).env
  const env = {
    ...agentVariables(model, { project }),
    ...engine,
    ANABRANCH_HOME: home,
    ANABRANCH_RUNNER: runner,
  }
  const disk = () => diskOf(home, ...(runner === 'container' ? [dirname(engine.ANABRANCH_ENGINE)] : []))
  const { client, stop } = await serveBuilt(project, env)
  async function rest(branches: Branch[]) {
    const params = { run: branches[0]?.run ?? '' }
    await until(async () => (await client.call('GET /runs/:run', { params })).running === 0, PATIENCE)
    const all = await client.call('GET /runs/:run/branches', { params })
    const failed = all.find((branch) => isActive(branch) || branch.result?.verdict !== 'done')
    if (failed) throw new Error(`A branch did not end well: ${JSON.stringify(failed.result)}`)
  }
  try {
    const [empty, began] = [disk(), performance.now()]
    const options = { autoApprove: true, budgetUsd: 1000 }
    const root = await client.call('POST /runs', {
      body: { prompt: 'Read the notes.', project, agent, options },
    })
    await rest([root])
    const runMs = performance.now() - began
    const before = disk()
    const five = (round: number) =>
      measure(async () => {
        const variants = FIVE.map((index) => ({ prompt: `Try way ${round * 10 + index}.` }))
        await rest(
          await client.call('POST /steps/:step/forks', { params: { step: root.id }, body: { variants } }),
        )
      })
    const first = await five(0)
    const bytes = disk() - before
    const later: number[] = []
    for (let round = 1; round < rounds; round++) later.push((await five(round)).ms)
    // Its volume would count toward the next one's disk.
    if (runner === 'container') await client.call('DELETE /runs/:run', { params: { run: root.run } })
    return { ...first, bytes, later, runMs, runBytes: before - empty }
  } finally {
    // An orderly stop would spend its time removing what the next step removes anyway.
    await stop(process.env.PROFILE || runner === 'container' ? 'SIGINT' : 'SIGKILL')
    await model.close()
  }
}

export const COPIES = {
  worktree: async (project: string, folder: string) => {
    await runProgram('git', ['worktree', 'add', '--quiet', '--detach', folder], project, process.env)
    await install(folder)
  },
  'cp -a': (project: string, folder: string) => runProgram('cp', ['-a', project, folder], '/', process.env),
}

/** Five runnable copies, made at once. Links to pnpm's store take no disk. */
export async function copies(project: string, copy: (project: string, folder: string) => Promise<unknown>) {
  const parent = tempFolder()
  const folders = FIVE.map((index) => join(parent, `${index}`))
  const before = diskOf(project)
  const ms = await settled(() => Promise.all(folders.map((folder) => copy(project, folder))))
  return { folders, ms, bytes: diskOf(project, parent) - before }
}

export const testsAlone = (folders: string[]) =>
  settled(() =>
    Promise.all(folders.map((folder) => runProgram('bash', ['-c', attempt(0)], folder, process.env))),
  )

/** A new session of the program alone in each copy. Each reads all the files in one reply, which is its best case. */
export async function sessions(folders: string[], agent: ExternalAgent) {
  const { model, measure } = await startModel(agent)
  const env = agentVariables(model)
  const session = (folder: string, index: number) =>
    runProgram(pinnedAgent(agent), [...UNATTENDED[agent], `Read the notes. Try way ${index}.`], folder, env)
  // As the forks' parent does, an earlier session has set up the home and cached the program's own prompt.
  await runProgram(pinnedAgent(agent), [...UNATTENDED[agent], 'Read the notes.'], folders[0] ?? '', env)
  return measure(() => Promise.all(folders.map(session))).finally(model.close)
}
