import { isUtf8 } from 'node:buffer'
import { execFileSync } from 'node:child_process'
import { newBranchId, newRunId } from '@anabranch/core'
import { openStore } from '@anabranch/store'
import { removeTempFolders, tempFolder } from '@anabranch/testkit'
import { EMPTY_TREE, readNote, stageObjects, walkFiles } from '@anabranch/trees'
import { expect, onTestFinished } from 'vitest'
import { openWorkspaceWithWorkers } from '../../../workers/src/index.ts'
import { realPodman, standIns } from '../../../workers/src/testing/index.ts'
import { openWorkspace } from '../open.ts'
import { findProgram } from '../shell/variables.ts'

export const BWRAP = process.env.ANABRANCH_BWRAP || findProgram('bwrap', process.env.PATH)

/** The real bubblewrap behind a script that makes every overlay mount fail, as on an old kernel. */
export function bubblewrapWithoutOverlays() {
  const content = `#!/bin/bash\nexec '${BWRAP}' "\${@/-t overlay/-t no-overlay}"\n`
  return `${tempFolder({ bwrap: { content, executable: true } })}/bwrap`
}

/** A real build from before 0.11, which cannot mount overlays itself. */
export const OLD_BWRAP = process.env.ANABRANCH_OLD_BWRAP

async function bestRunner() {
  const workspace = await openWorkspace({ home: tempFolder(), objects: stageObjects() })
  await workspace.close()
  removeTempFolders()
  return workspace.runner
}

/** What a trial run finds on this machine. */
export const BEST = await bestRunner()

const confined = [
  ...(BEST.name === 'overlay' ? ['overlay'] : []),
  ...(BEST.sandboxed ? ['sandboxed directory'] : []),
]

/** The runners that the suite covers, as far as this machine can run them. */
export const runners = {
  all: ['directory', ...confined],
  confined,
  main: ['directory', ...confined.slice(0, 1)],
  withWorker: BEST.name === 'overlay',
}

/** The worker runs in a real container where there is a Podman for the tests, and otherwise as a plain child process. */
export const andWorker = (names) => (runners.withWorker ? [...names, 'worker'] : names)

/** A worker has its image's programs and a disk of its own, and is shown nothing else of this machine. */
export const isLocal = (runner) => runner !== 'worker'

/** In the shape that the testkit's `readFiles` gives. */
export function filesOfTree(objects, tree) {
  const specs = [...walkFiles(objects, tree)].map(([path, entry]) => {
    if (entry.leftOut) return [path, { leftOut: readNote(objects, entry).reason }]
    const { type, hash } = entry
    const bytes = Buffer.from(objects.read(hash))
    const content = isUtf8(bytes) ? bytes.toString() : bytes
    return [
      path,
      { file: content, executable: { content, executable: true }, symlink: { symlink: content } }[type],
    ]
  })
  return Object.fromEntries(specs)
}

/** A workspace on a real store, which closes with the test. */
export async function openSite(runner, { home = tempFolder(), variables: extra, limits, workers } = {}) {
  const store = openStore(home)
  const { objects } = store
  const variables = { PATH: process.env.PATH, HOME: tempFolder(), ...extra }
  const env = runner === 'worker' ? (realPodman() ?? standIns()).env : undefined
  const open = (name) => {
    if (name === 'worker')
      return openWorkspaceWithWorkers({ home, objects, limits, env, runner: 'container', ...workers })
    const choices = {
      'sandboxed directory': () => ({ bubblewrap: bubblewrapWithoutOverlays() }),
      'old overlay': () => ({ bubblewrap: OLD_BWRAP }),
    }
    const choice = choices[name]?.() ?? { runner: name }
    return openWorkspace({ home, objects, limits, ...choice })
  }
  const site = { home, objects, variables, workspace: await open(runner), begin, branchOf, reopen }
  onTestFinished(async () => {
    await site.workspace.close()
    store.close()
    removeTempFolders()
  })

  async function reopen(name = runner) {
    await site.workspace.close()
    site.workspace = await open(name)
  }

  /** The root branch of a new run. A null folder is a run with no project. */
  async function begin(project, options) {
    const run = newRunId()
    const empty = { files: { tree: EMPTY_TREE, layers: null }, notices: [] }
    const { files, notices } = project
      ? await site.workspace.begin(run, project, { variables, ...options })
      : empty
    return Object.assign(branchOf({ run, project }, files), { notices })
  }

  function branchOf({ run, project }, files) {
    const branch = {
      site,
      project,
      files,
      scope: { run, project, branch: newBranchId() },
      async run(command, options) {
        const request = { command, variables, timeoutMs: 50_000, network: false, ...options }
        const outcome = await site.workspace.run(branch.scope, branch.files, request)
        branch.files = outcome.files
        return outcome
      },
      /** The output of a command, every part of which must succeed. */
      async sh(command, options) {
        const { exitCode, output } = await branch.run(`set -e; ${command}`, options)
        expect(exitCode, `${command}\n${output}`).toBe(0)
        return output.trimEnd()
      },
      view: () => site.workspace.view(branch.scope, branch.files, variables),
      checkout: () => site.workspace.checkout(branch.scope, branch.files, { variables, network: false }),
      read: async (path) => Buffer.from((await branch.view().read(path)).bytes).toString(),
      async write(path, text) {
        branch.files = (await branch.view().write(path, Buffer.from(text))).files
      },
      tracked: () => filesOfTree(objects, branch.files.tree),
      fork: (from = branch.files) => branchOf(branch.scope, from),
      release: () => site.workspace.release(branch.scope),
    }
    return branch
  }

  return site
}

/** The root branch of a run on a folder, or on a new one with these files. */
export async function begin(runner, project, options) {
  const site = await openSite(runner, options)
  return site.begin(project === null || typeof project === 'string' ? project : tempFolder(project))
}

/** A command that never ends, and a way to count its processes from outside any sandbox. */
export function sleeper() {
  const command = `sleep 600.${String(Math.random()).slice(2, 12)}`
  const processes = () => execFileSync('ps', ['-A', '-o', 'args='], { encoding: 'utf8' }).split('\n')
  return { command, count: () => processes().filter((args) => args.trim() === command).length }
}

export const isRoot = () => process.getuid() === 0
