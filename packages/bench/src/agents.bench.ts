// Forks of the real Claude Code and Codex, beside each program's own resume of the same log.
import { cutLog, writeSession } from '@anabranch/agents'
import {
  agentTitle,
  EXTERNAL_AGENT_NAMES,
  type ExternalAgent,
  type StepId,
  type Usage,
} from '@anabranch/core'
import { startHarness } from '@anabranch/engine/testing'
import {
  AGENT_MODELS,
  agentVariables,
  hasPinnedAgents,
  pinnedAgent,
  type Respond,
  removeTempFolders,
  tempFolder,
} from '@anabranch/testkit'
import { runProgram, SHELLS, UNATTENDED } from './harness/agents.ts'
import { formatMs, formatRatio, median, printTable } from './harness/measure.ts'

const ROUNDS = 7
const CALLS = 5

const RESUME = {
  'claude-code': (id: string) => ['-p', '--resume', id],
  codex: (id: string) => [...UNATTENDED.codex, 'resume', id],
}

const sent = ({ input, cacheRead, cacheWrite }: Usage) => input + cacheRead + cacheWrite

async function measure(agent: ExternalAgent): Promise<string[]> {
  let askedAt = 0
  const respond: Respond = ({ text }) => {
    askedAt = performance.now()
    const turn = h.model.requests.length
    return turn > CALLS || text.includes('Another way')
      ? 'Done.'
      : SHELLS[agent](`seq ${turn} 2000 | tee ${turn}.txt`)
  }
  const [home, project] = [tempFolder(), tempFolder()]
  let env: Record<string, string> = {}
  const h = await startHarness({
    respond,
    project,
    models: AGENT_MODELS,
    runner: process.platform === 'linux' ? 'overlay' : 'directory',
    variables: (model) => (env = agentVariables(model, { project, home })),
  })
  const root = await h.run('Count', { agent })
  const step = h.log(root.id).findLast(({ kind }) => kind === 'tool')?.id as StepId
  const inherited = Math.max(...h.model.requests.map(({ usage }) => sent(usage)))
  const log = cutLog(h.kernel.store.objects, h.kernel.history.at(step), agent)
  if (!log || root.result?.verdict !== 'done')
    throw new Error(`${agent} did not finish: ${root.result?.summary}`)

  async function untilAsked(work: () => Promise<unknown>) {
    const start = performance.now()
    await work()
    if (askedAt < start) throw new Error(`${agent} made no request.`)
    return askedAt - start
  }

  const [own, forked, shares]: [number[], number[], number[]] = [[], [], []]
  for (let round = 0; round < ROUNDS; round++) {
    forked.push(await untilAsked(() => h.fork(step, [`Another way, ${round}`])))
    shares.push(Math.min(1, (h.model.requests.at(-1)?.usage.cacheRead ?? 0) / inherited))
    const { id } = writeSession(log, { variables: env, cwd: project })
    const args = [...RESUME[agent](id), 'Another way']
    own.push(await untilAsked(() => runProgram(pinnedAgent(agent), args, project, env)))
  }
  await h.close()
  return [
    agentTitle(agent),
    formatMs(median(own)),
    formatMs(median(forked)),
    formatRatio(median(forked) / median(own)),
    inherited.toLocaleString('en-US'),
    `${(100 * Math.min(...shares)).toFixed(1)}%`,
  ]
}

if (hasPinnedAgents()) {
  const rows = [['Agent', 'Its own resume', 'A fork', 'Ratio', 'Inherited tokens', 'Read from cache']]
  for (const agent of EXTERNAL_AGENT_NAMES) rows.push(await measure(agent))
  removeTempFolders()
  console.log(`Time to the first request, the median of ${ROUNDS}, from a step in the middle of a turn.`)
  console.log('The programs are real. The server is simulated: it applies the documented cache rules.\n')
  printTable(rows)
}
