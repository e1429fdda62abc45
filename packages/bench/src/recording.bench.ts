// What recording adds to a tool call of the real Claude Code and Codex, in a project of 10,000 files.
import { EXTERNAL_AGENT_NAMES, EXTERNAL_AGENTS, type ExternalAgent } from '@anabranch/core'
import {
  AGENT_MODELS,
  agentVariables,
  installPinnedAgents,
  pinnedAgent,
  removeTempFolders,
  startModelServer,
  tempFolder,
} from '@anabranch/testkit'
import { realProject } from './files/project.ts'
import { runProgram, SHELLS, UNATTENDED } from './harness/agents.ts'
import { BIN, serveBuilt } from './harness/built.ts'
import { formatMs, median, printTable } from './harness/measure.ts'

const CALLS = 20
const ROUNDS = 2

installPinnedAgents()
const { folder, paths } = realProject(10_000)
const model = await startModelServer({ models: AGENT_MODELS, respond: () => 'Done.' })
const env = { ...agentVariables(model, { project: folder }), ANABRANCH_HOME: tempFolder() }
const server = await serveBuilt(folder, env)

/** The times from one request to the next, between which a command changes one file. */
async function timeCalls(agent: ExternalAgent, program: string, lead: string[]): Promise<number[]> {
  const arrivals: number[] = []
  model.respond = () => {
    const count = arrivals.push(performance.now())
    return count > CALLS ? 'Done.' : SHELLS[agent](`echo more >> '${paths[count * 400]}'`)
  }
  await runProgram(program, [...lead, ...UNATTENDED[agent], 'Go'], folder, env)
  return arrivals.slice(1).map((time, index) => time - (arrivals[index] ?? time))
}

const rows = [
  ['A call that edits one file', 'Alone', 'Recorded', 'Added', 'Target', 'Calls with their files'],
]
for (const agent of EXTERNAL_AGENT_NAMES) {
  const alone: number[] = []
  const recorded: number[] = []
  let exact = 0
  for (let round = 0; round < ROUNDS; round++) {
    alone.push(...(await timeCalls(agent, pinnedAgent(agent), [])))
    recorded.push(...(await timeCalls(agent, process.execPath, [BIN, 'record', agent, '--'])))
    const [run] = await server.client.call('GET /runs')
    const { steps } = await server.client.call('GET /runs/:run/graph', { params: { run: run?.id ?? '' } })
    exact += steps.filter(({ kind, detail }) => kind === 'tool' && detail.changes?.files === 1).length
  }
  const times = [median(alone), median(recorded), median(recorded) - median(alone)].map(formatMs)
  rows.push([EXTERNAL_AGENTS[agent].title, ...times, '50 ms', `${exact} of ${CALLS * ROUNDS}`])
}
printTable(rows)
await server.stop()
await model.close()
removeTempFolders()
