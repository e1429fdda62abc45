// Snapshots, forks and edits on a real tree, beside git.

import { counted, formatBytes, newRunId } from '@anabranch/core'
import { removeTempFolders, tempFolder } from '@anabranch/testkit'
import { stageObjects } from '@anabranch/trees'
import { openWorkspace } from '@anabranch/workspace'
import { measureGit, measureRunner } from './files/measures.ts'
import { realProject } from './files/project.ts'
import { formatMs, formatRatio, printTable } from './harness/measure.ts'

type Figures = Awaited<ReturnType<typeof measureRunner>>

/** From source, a worker thread first compiles its TypeScript, which the built product does not. */
async function warmThreads() {
  const workspace = await openWorkspace({ home: tempFolder(), objects: stageObjects() })
  await workspace.begin(newRunId(), realProject(1500).folder)
  await workspace.close()
  return workspace.runner
}

async function compareWithGit() {
  const best = await warmThreads()
  const project = realProject(10_000)
  console.log(`${counted(project.paths.length, 'file')}, ${formatBytes(project.bytes)}\n`)
  const git = await measureGit(project)
  const directory = await measureRunner(project, 'directory')
  const overlay = best.name === 'overlay' ? await measureRunner(project, 'overlay') : null
  if (!overlay) console.log(`The overlay runner was left out. ${best.reason}\n`)

  const row = (
    label: string,
    key: keyof Figures,
    peer: keyof typeof git,
    target?: { ratio: number; of: Figures | null },
  ) => {
    const format = key === 'forkBytes' ? formatBytes : formatMs
    const cell = (figures: Figures | null) =>
      figures ? `${format(figures[key])} (${formatRatio(git[peer] / figures[key])})` : ''
    const verdict =
      target?.of && `${target.ratio}×: ${git[peer] / target.of[key] >= target.ratio ? 'met' : 'MISSED'}`
    return [label, format(git[peer]), cell(overlay), cell(directory), verdict ?? '']
  }
  printTable([
    ['', 'git', 'Overlay (git ÷ it)', 'Directory (git ÷ it)', 'Target'],
    row('Fork and its first command; `worktree add`', 'fork', 'fork', { ratio: 20, of: overlay }),
    row('Disk for that fork, once at rest', 'forkBytes', 'forkBytes', { ratio: 100, of: overlay }),
    row("A run's very first command; `worktree add`", 'cold', 'fork'),
    row('Recording a one-file edit; `add -A`, `write-tree`', 'edit', 'edit', { ratio: 5, of: overlay }),
    row('The same, with running the command', 'wholeEdit', 'edit'),
    row('First snapshot', 'first', 'first', { ratio: 1.5, of: overlay ?? directory }),
    row('Second run on the folder', 'unchanged', 'unchanged', { ratio: 0.25, of: overlay ?? directory }),
    row('Reused directory, until it prints; `read-tree -u`', 'reuse', 'reuse', { ratio: 1, of: directory }),
  ])
}

await compareWithGit().finally(removeTempFolders)
