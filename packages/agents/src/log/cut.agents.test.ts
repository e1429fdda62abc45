import { execFile } from 'node:child_process'
import { readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { openCalls } from '@anabranch/conversation'
import {
  AGENT_MODELS,
  agentVariables,
  call,
  hasPinnedAgents,
  pause,
  removeTempFolders,
  scripted,
  startModelServer,
  tempFolder,
  think,
} from '@anabranch/testkit'
import { stageObjects } from '@anabranch/trees'
import { afterEach, describe, expect, it, onTestFinished } from 'vitest'
import { probeProgram } from '../program/find.ts'
import { draftOfLogged } from './append.ts'
import { cutLog } from './cut.ts'
import { agentFolder, writeSession } from './session.ts'
import { readSideFiles } from './side-files.ts'
import { splitLog } from './split.ts'
import { readNewEntries } from './tail.ts'

afterEach(removeTempFolders)

const PROGRAMS = {
  'claude-code': {
    shell: (command) => call('Bash', { command }),
    start: ['--allowedTools', 'Bash', '-p'],
    resume: ({ id, entries }) => ['--resume', id, '--resume-session-at', entries.at(-1).uuid, '-p'],
  },
  codex: {
    shell: (cmd) => call('exec_command', { cmd }),
    start: ['exec', '--skip-git-repo-check', '-s', 'danger-full-access'],
    resume: ({ id }) => ['exec', '--skip-git-repo-check', '-s', 'danger-full-access', 'resume', id],
  },
}

describe.skipIf(!hasPinnedAgents()).each(Object.keys(PROGRAMS))('the log of %s', (agent) => {
  it('splits into steps, and resumes from a cut in the middle of a turn with the prefix cached', async () => {
    const { shell, start, resume } = PROGRAMS[agent]
    const first = [think('Hm.'), 'Two.', shell('echo one'), pause(300), shell('seq 1 20000')]
    const respond = scripted({ 'Do it': [first, shell('echo three'), 'Done.'], 'Another way': ['Forked.'] })
    const model = await startModelServer({ models: AGENT_MODELS, respond })
    onTestFinished(() => model.close())
    const cwd = tempFolder()
    const variables = agentVariables(model, { project: cwd })
    const program = await probeProgram(agent, variables)
    expect(program.isTested).toBe(true)
    async function run(...args) {
      const running = promisify(execFile)(program.path, args, { cwd, env: variables })
      running.child.stdin.end()
      await running
    }
    await run(...start, 'Do it')

    const folder = join(agentFolder(agent, variables), agent === 'codex' ? 'sessions' : 'projects')
    const file = join(
      folder,
      readdirSync(folder, { recursive: true }).find((name) => name.endsWith('.jsonl')),
    )
    const { steps } = splitLog(agent, readNewEntries(file, 0).entries)
    expect(steps.map(({ kind }) => kind).join(' ')).toBe('prompt reply tool tool reply tool reply')
    const objects = stageObjects()
    const history = []
    for (const step of steps) {
      const parent = history.at(-1) ?? null
      const options = { agent, first: !parent, project: cwd, sideFiles: readSideFiles(file, step.entries) }
      const record = draftOfLogged(objects, parent ? openCalls(parent) : [], step, options)
      history.push({ record, parent, content: () => record.content })
    }
    rmSync(folder, { recursive: true })

    for (const [step, shared] of [
      [history[3], model.requests[1]],
      [history[2], model.requests[0]],
    ]) {
      const log = cutLog(objects, step, agent)
      expect(log.files.length).toBe(agent === 'claude-code' && step === history[3] ? 1 : 0)
      await run(...resume(writeSession(log, { variables, cwd })), 'Another way')
      const { usage, body } = model.requests.at(-1)
      const inherited = shared.usage.input + shared.usage.cacheRead + shared.usage.cacheWrite
      expect(usage.cacheRead).toBeGreaterThan(inherited * 0.95)
      expect(JSON.stringify(body)).not.toContain('echo three')
      expect(JSON.stringify(body).includes('Not run: the conversation')).toBe(step === history[2])
    }
    expect(model.rejections).toEqual([])
  })
})
