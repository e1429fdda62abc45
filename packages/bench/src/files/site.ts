import { execFileSync, spawnSync } from 'node:child_process'
import { setTimeout as sleep } from 'node:timers/promises'
import { type Branch, type Files, newBranchId } from '@anabranch/core'
import { startHarness } from '@anabranch/engine/testing'
import { tempFolder } from '@anabranch/testkit'
import { EMPTY_TREE, stageObjects } from '@anabranch/trees'
import { openWorkspace } from '@anabranch/workspace'
import { medianOf } from '../harness/measure.ts'

/** A file with several links counts once, and one that is being removed may not count. */
export const diskOf = (...folders: string[]) =>
  1024 *
  Number(
    /(\d+)\s+\S+\s*$/.exec(
      spawnSync('du', ['-skc', ...folders], { encoding: 'utf8', stdio: ['ignore', 'pipe', 'ignore'] }).stdout,
    )?.[1],
  )

/** No round may inherit another's unwritten data. */
export function settledMedian(rounds: number, measure: (round: number) => Promise<number>) {
  let round = 0
  return medianOf(rounds, async () => {
    await sleep(100)
    execFileSync('sync')
    return measure(round++)
  })
}

/** What a trial finds on this machine. */
export async function bestRunner() {
  const workspace = await openWorkspace({ home: tempFolder(), objects: stageObjects() })
  await workspace.close()
  return workspace.runner
}

export type Site = Awaited<ReturnType<typeof openSite>>

/** An engine whose model runs nothing, and branches that run commands on its runs' files. */
export async function openSite(runner: 'overlay' | 'directory') {
  const app = await startHarness({ runner, respond: () => 'Done.' })
  const { workspace, store } = app.kernel

  function branchOf({ run, head }: Branch) {
    const project = store.runs.find(run)?.project as string
    const scope = { run, project, branch: newBranchId() }
    const steps: Files[] = [store.steps.get(head)]
    const last = () => steps.at(-1) as Files
    return {
      release: () => workspace.release(scope),
      async sh(command: string, timeoutMs = 60_000) {
        const request = { command, timeoutMs, network: false, variables: app.environment.shell }
        const outcome = await workspace.run(scope, last(), request)
        if (outcome.exitCode) throw new Error(`${command} failed: ${outcome.output}`)
        steps.push(outcome.files)
        return outcome
      },
      async update() {
        const { tree } = await workspace.snapshotFolder(project, EMPTY_TREE)
        steps.push(await workspace.refreshIgnored(scope, { ...last(), tree }))
      },
      /** Keeps every step. */
      async collect() {
        await workspace.release(scope)
        await workspace.collect(
          run,
          steps.flatMap(({ layers }) => layers ?? []),
        )
      },
    }
  }

  return {
    home: app.home,
    runner,
    run: (project: string) => app.run('Go.', { project }),
    branchOf,
    fork(parent: Branch, command: string, timeoutMs?: number) {
      const branch = branchOf(parent)
      return branch.sh(command, timeoutMs).finally(branch.release)
    },
    async exec({ head }: Branch, command: string) {
      const { execs } = app.engine
      let exec = await execs.start({ steps: [head], command })
      while (!exec.ended) exec = await execs.read(exec.id, exec.cursor)
      if (exec.targets[0]?.exitCode !== 0) throw new Error(`${command} failed.`)
      await execs.forget(exec.id)
    },
    close: app.close,
  }
}
