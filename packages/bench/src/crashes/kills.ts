import assert from 'node:assert/strict'
import { randomUUID } from 'node:crypto'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { type Client, createClient, watchEvents } from '@anabranch/client'
import { findOwner } from '@anabranch/client/node'
import {
  type Activity,
  type AgentName,
  type BranchId,
  type ExternalAgent,
  isActive,
  type RunId,
  type StepId,
} from '@anabranch/core'
import {
  AGENT_MODELS,
  agentVariables,
  readFiles,
  seededRandom,
  startModelServer,
  tempFolder,
  until,
} from '@anabranch/testkit'
import { standIns } from '@anabranch/workers/testing'
import { runProgram, UNATTENDED } from '../harness/agents.ts'
import { BIN, serveBuilt } from '../harness/built.ts'
import { descendantsOf, processes } from './processes.ts'
import { APPLIED_FILES, act, IMPORTED_STEPS, RECORDED_CALLS, scriptFor } from './workload.ts'

const MOST_STEPS_BEFORE_KILL = 16

const RECORDED_STEPS = `prompt ${'reply tool '.repeat(RECORDED_CALLS)}reply`

export interface Setting {
  /** By default the sandbox, where there is one. A container is a stand-in around the real worker. */
  runner?: 'directory' | 'container'
  services?: boolean
  /** The agent that the server drives. */
  agent?: AgentName
  /** An agent that works under `anabranch record`, in place of the other actions. */
  recorded?: ExternalAgent
}

export interface KillReport {
  /** How many kills fell while each thing was under way. */
  during: Record<string, number>
  stepsChecked: number
  resumed: number
}

/**
 * Kills a busy server with SIGKILL again and again on one data folder, and throws at the first
 * broken promise. The seed fixes the actions and delays; where a kill lands also depends on the machine.
 */
export async function killRepeatedly(options: Setting & { kills: number; seed: number }, report: KillReport) {
  const { runner, services = false, agent = 'builtin', recorded } = options
  const random = seededRandom(options.seed)
  const tag = `crash-${randomUUID()}`
  const ledger = join(tempFolder({ ledger: '' }), 'ledger')
  const model = await startModelServer({ models: AGENT_MODELS, respond: scriptFor(ledger, tag, services) })
  const project = tempFolder({ 'README.md': 'A project.\n', '.gitignore': 'cache\ntick\n' })
  const home = tempFolder()
  const engine = standIns()
  const env = {
    ...agentVariables(model, { project }),
    ANABRANCH_ENGINE: engine.env.ANABRANCH_ENGINE,
    ANABRANCH_HOME: home,
    ANABRANCH_RUNNER: runner,
  }
  const reported = new Map<StepId, RunId | null>()
  const deleted = new Set<RunId>()
  let leftovers: string[] = []
  let orphans: string[] = []
  /** Runs of which `record` said that they were stored. */
  const whole = new Set<string>()

  /** The agent must end well, whatever becomes of the server. */
  async function record(program: ExternalAgent) {
    const args = [BIN, 'record', program, '--', ...UNATTENDED[program], 'Listen']
    const { stderr } = await runProgram(process.execPath, args, tempFolder(), env)
    const run = /Recorded as branch \S+ of run (\S+)\./.exec(stderr)?.[1]
    if (run) whole.add(run)
  }

  async function checkPromises(client: Client) {
    // A sandbox's command line is unique, and a child that it makes after the kill has it too.
    const sandboxes = orphans.flatMap((name) => / \S*bwrap .* --args .*/.exec(name)?.[0] ?? [])
    const survivors = () =>
      processes().filter(
        ({ name }) => orphans.includes(name) || [tag, ...sandboxes].some((part) => name.includes(part)),
      )
    await until(() => survivors().length === 0).catch(() => assert.deepEqual(survivors(), []))
    await until(() => engine.running().length === 0)
    await until(() => !leftovers.some(existsSync))
    const { damage } = await client.call('POST /storage/verify', { body: {} })
    assert.deepEqual(damage, [])
    const marks = existsSync(join(project, 'out')) ? Object.values(readFiles(join(project, 'out'))) : []
    assert.ok(
      marks.length === 0 || (marks.length === APPLIED_FILES && new Set(marks).size === 1),
      'An apply is half done.',
    )

    for (const { id: run, title } of await client.call('GET /runs')) {
      const { steps, branches } = await client.call('GET /runs/:run/graph', { params: { run } })
      for (const { id } of steps) if (reported.delete(id)) report.stepsChecked++
      if (title === 'Listen') {
        const kinds = steps.map(({ kind }) => kind).join(' ')
        assert.equal(kinds, whole.has(run) ? RECORDED_STEPS : RECORDED_STEPS.slice(0, kinds.length))
        continue
      }
      assert.ok(title === 'work' || steps.length === IMPORTED_STEPS, 'An import is half done.')
      assert.deepEqual(branches.filter(isActive), [])
      const interrupted = branches.filter(({ status }) => status === 'interrupted')
      await Promise.all(interrupted.map(({ id }) => resume(client, id)))
      report.resumed += interrupted.length
    }
    assert.deepEqual(
      [...reported].filter(([, run]) => !run || !deleted.has(run)),
      [],
      'Reported steps are gone.',
    )
    reported.clear()
    const started = readFileSync(ledger, 'utf8').split('\n')
    assert.equal(new Set(started).size, started.length, 'A command ran twice.')
    // Claude Code tries an undocumented parameter, and goes on without it.
    assert.deepEqual(
      model.rejections.filter(({ message }) => !message.startsWith('safeguards')),
      [],
    )
  }

  try {
    for (let kill = 0; kill <= options.kills; kill++) {
      // A `record` that lost its server starts one, which has to leave first.
      await until(() => isUnowned(home))
      const server = await serveBuilt(project, env)
      const over = new AbortController()
      try {
        await checkPromises(server.client)
        if (kill === options.kills) break
        const activities = new Map<BranchId, Activity['kind'] | undefined>()
        void watchEvents(server.client.address, {
          signal: over.signal,
          onEvent(event) {
            if (event.type === 'step') reported.set(event.value.id, event.run)
            if (event.type === 'activity') activities.set(event.branch, event.activity?.kind)
          },
        })
        const scene = { client: server.client, project, agent, random, deleted, doing: [] as string[] }
        let killed = false
        const session = async (program: ExternalAgent) => {
          scene.doing.push('recording')
          while (!killed) await record(program)
        }
        const actors = recorded
          ? session(recorded)
          : Promise.all([1, 2, 3].map(() => act(scene, () => killed)))
        // Counted in steps, so that a slow machine gets as far as a fast one.
        const steps = 1 + Math.floor(random.next() * MOST_STEPS_BEFORE_KILL)
        await Promise.race([actors, until(() => reported.size >= steps)])
        await sleep(random.next() * 150)

        for (const name of new Set([...scene.doing, ...activities.values()]))
          if (name) report.during[name] = (report.during[name] ?? 0) + 1
        orphans = descendantsOf(server.child.pid ?? 0)
        killed = true
        await server.stop('SIGKILL')
        await actors
        leftovers = temporaryFolders(home)
      } finally {
        over.abort()
        await server.stop()
      }
    }
  } finally {
    await model.close()
  }
}

async function isUnowned(home: string) {
  const owner = await findOwner(home)
  if (owner) await Promise.allSettled([createClient(owner).call('POST /handover')])
  return !owner
}

async function resume(client: Client, branch: BranchId) {
  await client.call('POST /branches/:branch/resume', { params: { branch }, body: {} })
  const rested = await until(async () => {
    const now = await client.call('GET /branches/:branch', { params: { branch } })
    return !isActive(now) && now
  })
  assert.equal(rested.result?.verdict, 'done', rested.result?.summary)
}

function temporaryFolders(home: string): string[] {
  const folders = ['files/checkouts', 'files/scratch'].map((name) => join(home, name)).filter(existsSync)
  return folders.flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
}
