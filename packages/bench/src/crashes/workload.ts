import { join } from 'node:path'
import type { Client } from '@anabranch/client'
import { type AgentName, type Branch, isActive, type RunId } from '@anabranch/core'
import {
  call,
  pause,
  type Random,
  type ReceivedRequest,
  type Respond,
  say,
  tempFolder,
} from '@anabranch/testkit'
import { SHELLS } from '../harness/agents.ts'

export const APPLIED_FILES = 40
export const IMPORTED_STEPS = 600
const MOST_RUNNING = 3

const NO_SERVICE = 'The service is not back.'
const AWAIT_TICK = `rm -f tick; for _ in $(seq 600); do [ -e tick ] && break; sleep 0.1; done; [ -e tick ] || echo '${NO_SERVICE}'`
export const RECORDED_CALLS = 3

function shellFor({ toolNames }: ReceivedRequest) {
  if (toolNames.includes('bash')) return SHELLS.builtin
  return toolNames.includes('Bash') ? SHELLS['claude-code'] : SHELLS.codex
}

/**
 * Each turn streams, runs a command that rewrites many files with one mark, and answers. With `services`, a
 * branch first starts one, and each of its later commands must find it at work.
 */
export function scriptFor(ledger: string, tag: string, services: boolean): Respond {
  let commands = 0
  const ticker = `sh -c 'echo ticking; while :; do : > tick; sleep 0.2; done' ${tag}`
  const isStart = (result: unknown) => JSON.stringify(result).includes('Service ticker: running')
  return (request) => {
    const { prompt, replies, toolResults, blocks } = request
    const shell = shellFor(request)
    if (prompt.startsWith('Listen'))
      return replies < RECORDED_CALLS ? [pause(40), shell(`echo ${replies} > said`)] : 'Done.'
    if (toolResults.some(({ text }) => text.includes(NO_SERVICE))) throw new Error(NO_SERVICE)
    if (services && !blocks.some((block) => block.type === 'tool_result' && isStart(block)))
      return call('bash', { command: ticker, background: true, name: 'ticker', ready: 'ticking' })
    if (replies > 0 && !toolResults.some(isStart)) return say('It is ', pause(30), 'done.')
    const mark = `${tag}-${++commands}`
    const files = `mkdir -p out; i=0; while [ $i -lt ${APPLIED_FILES} ]; do echo ${mark} > out/$i; i=$((i+1)); done`
    // The sleep would outlive a command that was not cleaned up after. In a sandbox the ledger is out of reach.
    const command = `echo ${mark} 2>/dev/null >> '${ledger}'; sh -c 'sleep 600; :' ${tag} >/dev/null 2>&1 & ${files}; echo ${mark} > cache; ${services ? AWAIT_TICK : 'sleep 0.05'}`
    return [say('Working ', pause(40), 'on it.'), shell(command)]
  }
}

export interface Scene {
  client: Client
  project: string
  agent: AgentName
  random: Random
  /** The actions under way, by name. */
  doing: string[]
  deleted: Set<RunId>
}

async function pickBranches({ client, random }: Scene): Promise<Branch[]> {
  const runs = (await client.call('GET /runs')).filter((run) => run.title === 'work')
  if (runs.length === 0) return []
  return random.shuffle(
    await client.call('GET /runs/:run/branches', { params: { run: random.pick(runs).id } }),
  )
}

const ACTIONS: Record<string, (scene: Scene, branches: Branch[]) => Promise<unknown> | undefined> = {
  run: ({ client, project, agent }) =>
    client.call('POST /runs', { body: { prompt: 'work', project, agent, options: { autoApprove: true } } }),
  fork: ({ client }, [from]) =>
    from &&
    client.call('POST /steps/:step/forks', {
      params: { step: from.head },
      body: { variants: [{ prompt: 'a' }, { prompt: 'b' }] },
    }),
  merge({ client }, branches) {
    const [target, source] = branches.filter((branch) => !isActive(branch))
    if (!target || !source) return undefined
    return client.call('POST /branches/:branch/merges', {
      params: { branch: target.id },
      body: { sources: [source.id], prefer: source.id },
    })
  },
  apply({ client }, branches) {
    const done = branches.find((branch) => branch.result && branch.changes?.files)
    return (
      done &&
      client.call('POST /steps/:step/apply', { params: { step: done.head }, body: { prefer: 'branch' } })
    )
  },
  import({ client, random }) {
    const chat = Array.from({ length: IMPORTED_STEPS }, (_, n) => ({
      role: n % 2 ? 'assistant' : 'user',
      content: `said ${random.next()}`,
    }))
    const paths = [join(tempFolder({ 'chat.json': JSON.stringify(chat) }), 'chat.json')]
    return client.call('POST /imports', { body: { paths, project: null } })
  },
  async collect({ client, random, deleted }) {
    const runs = await client.call('GET /runs')
    if (runs.length > 2) {
      const { id } = random.pick(runs)
      deleted.add(id)
      await client.call('DELETE /runs/:run', { params: { run: id } })
    }
    await client.call('POST /storage/collect')
  },
}

/** Acts at random until the server is gone. Actors get in each other's way, so a refusal is no fault; a 500 is. */
export async function act(scene: Scene, isOver: () => boolean): Promise<void> {
  while (!isOver()) {
    let name = scene.random.pick(Object.keys(ACTIONS))
    try {
      const runs = await scene.client.call('GET /runs')
      const running = runs.reduce((sum, run) => sum + run.running, 0)
      if (running >= MOST_RUNNING && (name === 'run' || name === 'fork')) name = 'apply'
      const work = ACTIONS[name]?.(scene, await pickBranches(scene))
      scene.doing.push(name)
      await Promise.resolve(work).finally(() => scene.doing.splice(scene.doing.indexOf(name), 1))
    } catch (error) {
      if (!isOver() && (error as { kind?: string }).kind === 'internal') throw error
    }
    await new Promise((resolve) => setTimeout(resolve, 60))
  }
}
