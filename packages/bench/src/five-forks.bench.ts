// From a click to five forks that have each run the project's tests, beside five copies with fresh sessions.
// FILES sets the project's size, ROUNDS how often to fork, and WAYS picks rows, as in WAYS=overlay/codex,worktree.
import { agentTitle, counted, EXTERNAL_AGENT_NAMES, formatBytes } from '@anabranch/core'
import { installPinnedAgents, removeTempFolders } from '@anabranch/testkit'
import { diskOf } from './files/site.ts'
import { testedProject } from './five-forks/project.ts'
import { COPIES, containers, copies, forks, sessions, testsAlone } from './five-forks/ways.ts'
import { formatMs, median, printTable } from './harness/measure.ts'
import { filesUnder } from './harness/real-source.ts'

const FILES = Number(process.env.FILES ?? 10_000)
const ROUNDS = Number(process.env.ROUNDS ?? 3)
const WAYS = process.env.WAYS?.split(',') ?? ['']
const AGENTS = ['builtin', ...EXTERNAL_AGENT_NAMES] as const

const isWanted = (way: string) => WAYS.some((part) => way.includes(part))
const tokensOf = (counts: { newTokens: number; cachedTokens: number }) =>
  [counts.newTokens, counts.cachedTokens].map((count) => count.toLocaleString('en-US'))

async function ours(project: string) {
  const rows = [['Forks', 'First five', 'Later fives', 'Disk', 'New tokens', 'Cached', 'The run before them']]
  for (const runner of ['overlay', 'directory', 'container'] as const) {
    // Claude Code and Codex run only locally.
    for (const agent of runner === 'container' ? AGENTS.slice(0, 1) : AGENTS) {
      if (!isWanted(`${runner}/${agent}`)) continue
      const { ms, later, bytes, runMs, runBytes, ...tokens } = await forks(project, runner, agent, ROUNDS)
      console.error(`${runner}/${agent}: ${formatMs(ms)}`)
      const run = `${formatMs(runMs)}, ${formatBytes(runBytes)}`
      const times = [ms, median(later)].map(formatMs)
      rows.push([`${runner}, ${agentTitle(agent)}`, ...times, formatBytes(bytes), ...tokensOf(tokens), run])
    }
  }
  printTable(rows)
}

async function peers(project: string) {
  const rows = [['Copies', 'In all', 'Copying', 'Disk', 'New tokens', 'Cached']]
  for (const [name, copy] of Object.entries(COPIES)) {
    if (!isWanted(`copies/${name}`)) continue
    const { folders, ms, bytes } = await copies(project, copy)
    const row = (label: string, workMs: number, tokens = ['', '']) =>
      rows.push([`${name}, ${label}`, formatMs(ms + workMs), formatMs(ms), formatBytes(bytes), ...tokens])
    row('no agent', await testsAlone(folders))
    for (const agent of name.includes('worktree') ? EXTERNAL_AGENT_NAMES : []) {
      const measured = await sessions(folders, agent)
      row(agentTitle(agent), measured.ms, tokensOf(measured))
    }
  }
  printTable(rows)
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
  await ours(project)
  await peers(project)
} finally {
  removeTempFolders()
}
