import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { type Client, watchEvents } from '@anabranch/client'
import { type Activity, type BranchId, isActive, type RunId, type StepId } from '@anabranch/core'
import { readFiles, seededRandom, startModelServer, tempFolder, until } from '@anabranch/testkit'
import { serveBuilt } from '../harness/built.ts'
import { APPLIED_FILES, act, IMPORTED_STEPS, scriptFor } from './workload.ts'

const MOST_STEPS_BEFORE_KILL = 16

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
export async function killRepeatedly(
  options: { kills: number; seed: number; runner?: string },
  report: KillReport,
) {
  const random = seededRandom(options.seed)
  const tag = `crash-${randomUUID()}`
  const ledger = join(tempFolder({ ledger: '' }), 'ledger')
  const model = await startModelServer({ respond: scriptFor(ledger, tag) })
  const project = tempFolder({ 'README.md': 'A project.\n', '.gitignore': 'cache\n' })
  const home = tempFolder()
  const env = { ANABRANCH_HOME: home, ANABRANCH_RUNNER: options.runner, ...model.env }
  const reported = new Map<StepId, RunId | null>()
  const deleted = new Set<RunId>()
  let leftovers: string[] = []

  async function checkPromises(client: Client) {
    await until(() => !execFileSync('ps', ['-A', '-ww', '-o', 'args=']).includes(tag))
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
      assert.ok(title === 'work' || steps.length === IMPORTED_STEPS, 'An import is half done.')
      for (const { id } of steps) if (reported.delete(id)) report.stepsChecked++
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
    assert.deepEqual(model.rejections, [])
  }

  try {
    for (let kill = 0; kill <= options.kills; kill++) {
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
        const scene = { client: server.client, project, random, deleted, doing: [] }
        let killed = false
        const actors = Promise.all([1, 2, 3].map(() => act(scene, () => killed)))
        // Counted in steps, so that a slow machine gets as far as a fast one.
        const steps = 1 + Math.floor(random.next() * MOST_STEPS_BEFORE_KILL)
        await Promise.race([actors, until(() => reported.size >= steps)])
        await sleep(random.next() * 150)

        for (const name of new Set([...scene.doing, ...activities.values()]))
          if (name) report.during[name] = (report.during[name] ?? 0) + 1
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
