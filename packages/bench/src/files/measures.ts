import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { type Files, newBranchId, newRunId } from '@anabranch/core'
import { startHarness } from '@anabranch/engine/testing'
import { call, git, tempFolder } from '@anabranch/testkit'
import { median, timed } from '../harness/measure.ts'
import type { Project } from './project.ts'
import { diskOf, settledMedian as medianOf } from './site.ts'

const ROUNDS = 7
const REUSE_CHANGES = 20

const middlePaths = ({ paths }: Project, count: number) =>
  paths.slice(paths.length / 2, paths.length / 2 + count)

/** Leaves the project a repository with one commit. */
export async function measureGit(project: Project) {
  const { folder } = project
  const snapshot = (...options: string[]) =>
    timed(() => [git(folder, ...options, 'add', '-A'), git(folder, ...options, 'write-tree')])
  git(folder, 'init', '--quiet')
  const first = await medianOf(1, () => snapshot())
  git(folder, 'commit', '--quiet', '--message', 'Start')
  // Git reads a file again until its index is a clock tick newer.
  await sleep(1000)
  await snapshot()
  const unchanged = await medianOf(ROUNDS, () => snapshot())
  const worktrees = tempFolder()
  const fork = await medianOf(3, (round) =>
    timed(() => git(folder, 'worktree', 'add', '--detach', join(worktrees, `${round}`))),
  )
  const worktree = join(worktrees, '0')
  const forkBytes = diskOf(worktree)
  const change = (paths: readonly string[]) => {
    for (const path of paths) appendFileSync(join(worktree, path), 'edit\n')
    git(worktree, 'add', '-A')
    return git(worktree, 'write-tree')
  }
  const trees = [change([]), change(middlePaths(project, REUSE_CHANGES))]
  const reuse = await medianOf(ROUNDS, (round) =>
    timed(() => git(worktree, 'read-tree', '-u', '--reset', `${trees[round % 2]}`)),
  )
  const edit = await medianOf(ROUNDS, () => timed(() => change(middlePaths(project, 1))))
  return { first, unchanged, fork, forkBytes, edit, reuse }
}

export async function measureRunner(project: Project, runner: 'overlay' | 'directory') {
  const askedAt: number[] = []
  const app = await startHarness({
    runner,
    respond({ toolResults }) {
      askedAt.push(performance.now())
      return toolResults.length === 0 ? call('bash', { command: 'ls > "$RANDOM.txt"' }) : 'Done.'
    },
  })
  const { workspace } = app.kernel
  const snapshot = () => timed(() => workspace.begin(newRunId(), project.folder))
  const first = await medianOf(1, snapshot)
  const unchanged = await medianOf(ROUNDS, snapshot)
  const parent = await app.run('Go.', { project: project.folder })
  const cold = Math.max(...askedAt) - Math.min(...askedAt)
  const { run } = parent
  const newScope = () => ({ run, project: project.folder, branch: newBranchId() })
  const shell = async (
    scope: ReturnType<typeof newScope>,
    files: Files,
    command: string,
    onOutput?: () => void,
  ) => {
    const outcome = await workspace.run(scope, files, {
      command,
      onOutput,
      timeoutMs: 60_000,
      network: false,
      variables: app.environment.shell,
    })
    if (outcome.exitCode !== 0) throw new Error(`${command} failed: ${outcome.output}`)
    return outcome
  }
  const append = (count: number) =>
    middlePaths(project, count)
      .map((path) => `echo edit >> '${path}'`)
      .join('\n')

  /** From the call to fork until the model is sent the recorded result of the fork's command. */
  async function measureForks() {
    const reply = app.log(parent.id).find(({ kind }) => kind === 'reply')
    // A restart empties the store's log, and removes idle directories.
    await app.restart()
    const before = diskOf(app.home)
    const fork = await medianOf(ROUNDS, async () => {
      const start = performance.now()
      const [child] = await app.fork(`${reply?.id}`, [undefined])
      if (!child || app.log(child.id).some(({ detail }) => detail.failed))
        throw new Error("A fork's command failed.")
      return Math.max(...askedAt) - start
    })
    await app.restart()
    return { fork, forkBytes: (diskOf(app.home) - before) / ROUNDS }
  }

  /** What a command that edits one file costs beyond the time that its process lives. */
  async function measureEdits(start: Files) {
    const scope = newScope()
    let files = start
    const wholes: number[] = []
    const edit = await medianOf(ROUNDS, async () => {
      const began = performance.now()
      const outcome = await shell(scope, files, append(1))
      const whole = performance.now() - began
      if (outcome.files.tree === files.tree) throw new Error('An edit was not recorded.')
      files = outcome.files
      wholes.push(whole)
      return whole - outcome.durationMs
    })
    await workspace.release(scope)
    return { edit, wholeEdit: median(wholes) }
  }

  /** Until a new branch's command prints, on a tree that differs from the last branch's. */
  async function measureReuse(start: Files) {
    const editor = newScope()
    const { tree } = (await shell(editor, start, append(REUSE_CHANGES))).files
    await workspace.release(editor)
    return medianOf(ROUNDS, async (round) => {
      const [scope, began] = [newScope(), performance.now()]
      let printed = 0
      await shell(scope, round % 2 ? { ...start, tree } : start, 'echo', () => {
        printed = performance.now()
      })
      await workspace.release(scope)
      return printed - began
    })
  }

  try {
    const files = app.kernel.store.steps.get(parent.head)
    return {
      first,
      unchanged,
      cold,
      ...(await measureEdits(files)),
      reuse: await measureReuse(files),
      ...(await measureForks()),
    }
  } finally {
    await app.close()
  }
}
