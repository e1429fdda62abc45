// From a click to five forks that have each run the project's tests, beside five copies with fresh sessions.
// FILES sets the project's size, ROUNDS how often to fork, and WAYS picks rows, as in WAYS=overlay/codex,worktree.
import { loadavg } from 'node:os'
import { agentTitle, counted, EXTERNAL_AGENT_NAMES, formatBytes } from '@anabranch/core'
import { installPinnedAgents, removeTempFolders } from '@anabranch/testkit'
import { diskOf } from './files/site.ts'
import { testedProject } from './five-forks/project.ts'
import {
  COPIES,
  containers,
  copies,
  forks,
  type RunnerName,
  sessions,
  testsAlone,
} from './five-forks/ways.ts'
import { formatMs, median } from './harness/measure.ts'
import { filesUnder } from './harness/real-source.ts'

const FILES = Number(process.env.FILES ?? 10_000)
const ROUNDS = Number(process.env.ROUNDS ?? 3)
const WAYS = process.env.WAYS?.split(',') ?? ['']
const AGENTS = ['builtin', ...EXTERNAL_AGENT_NAMES] as const

const isWanted = (way: string) => WAYS.some((part) => way.includes(part))
const tokensOf = (counts: { newTokens: number; cachedTokens: number }) =>
  [counts.newTokens, counts.cachedTokens].map((count) => count.toLocaleString('en-US'))

/** Each row takes a while, so it is printed when it is known. */
const printRow = (cells: string[]) => console.log(`| ${[...cells, loadavg()[0]?.toFixed(1)].join(' | ')} |`)

async function ours(project: string, runner: RunnerName) {
  // Claude Code and Codex run only locally.
  for (const agent of runner === 'container' ? AGENTS.slice(0, 1) : AGENTS) {
    if (!isWanted(`${runner}/${agent}`)) continue
    const { ms, later, bytes, runMs, runBytes, ...tokens } = await forks(project, runner, agent, ROUNDS)
    const once = `The run: ${formatMs(runMs)}, ${formatBytes(runBytes)}`
    const times = [ms, median(later)].map(formatMs)
    printRow([runner, agentTitle(agent), ...times, formatBytes(bytes), ...tokensOf(tokens), once])
  }
}

async function peer(project: string, name: keyof typeof COPIES) {
  if (!isWanted(`copies/${name}`)) return
  const { folders, ms, bytes } = await copies(project, COPIES[name])
  const row = (agent: string, workMs: number, tokens = ['', '']) =>
    printRow([
      name,
      agent,
      formatMs(ms + workMs),
      '',
      formatBytes(bytes),
      ...tokens,
      `Copying: ${formatMs(ms)}`,
    ])
  row('None', await testsAlone(folders))
  for (const agent of name === 'worktree' ? EXTERNAL_AGENT_NAMES : []) {
    const measured = await sessions(folders, agent)
    row(agentTitle(agent), measured.ms, tokensOf(measured))
  }
}

installPinnedAgents()
try {
  const project = await testedProject(FILES)
  const installed = `${project}/node_modules`
  const ignored = `${counted([...filesUnder(installed)].length, 'file')}, ${formatBytes(diskOf(installed))}`
  console.log(`${counted(FILES, 'tracked file')}, and in node_modules ${ignored}.`)
  console.log(
    `The container is ${containers ? "Podman's" : 'a plain child process; ANABRANCH_TEST_PODMAN names a real one'}.\n`,
  )
  const head = ['Files', 'Agent', 'First five', 'Later fives', 'Disk', 'New tokens', 'Cached', 'Also', 'Load']
  console.log(`| ${head.join(' | ')} |\n|${' --- |'.repeat(head.length)}`)
  await ours(project, 'overlay')
  await peer(project, 'worktree')
  await peer(project, 'cp -a')
  await ours(project, 'container')
  await ours(project, 'directory')
} finally {
  removeTempFolders()
}
