import { spawnSync } from 'node:child_process'
import { existsSync, realpathSync } from 'node:fs'
import { json } from 'node:stream/consumers'
import type { Program } from '@anabranch/agents/launch'
import { connectToOwner, explorerUrl } from '@anabranch/client/node'
import {
  AnabranchError,
  EXTERNAL_AGENT_NAMES,
  EXTERNAL_AGENTS,
  type ExternalAgent,
  type HookEvent,
  type Recording,
  toAnabranchError,
} from '@anabranch/core'
import { Argument, type Command, Option } from 'commander'
import { runInTerminal } from '../invocation/agent-process.ts'
import { currentConnection } from '../invocation/connection.ts'
import { note, printResult, wantsJson } from '../terminal/output.ts'

/** Loaded when needed, so that other commands start quickly. */
const launcher = () => import('@anabranch/agents/launch')

/** The longest that an agent waits for the server to start. */
const RELAY_MS = 8000

const ownCommand = () => [process.execPath, realpathSync(process.argv[1] ?? '')]

const codexIn = (cwd: string, path: string) => ({ path, cwd, variables: process.env })

/** The arguments that add the recording's hooks to one process. */
async function hookArguments({ agent, path, version, isTested }: Program, recording: Recording) {
  const { claudeCodeHookArguments, codexHookArguments, writeHookScript } = await launcher()
  const { title, testedVersion } = EXTERNAL_AGENTS[agent]
  if (!isTested)
    note(`This is ${title} ${version}, and ${testedVersion} is tested. A step that is missed will say so.`)
  writeHookScript(recording, ownCommand(), false)
  if (agent === 'claude-code') return claudeCodeHookArguments(recording)
  const { args, isExact } = await codexHookArguments(
    codexIn(recording.attached?.folder ?? recording.project, path),
    recording,
  )
  if (!isExact)
    note(`${title} ${version} has no hook before a request, so files are exact only between turns.`)
  return args
}

function warn(lead: string, error: unknown) {
  const { message, hint } = toAnabranchError(error)
  note(`${lead} ${message}\n${hint}`)
}

/** Waits until the last step is stored. The server may be another one by now. */
async function finish(recording: Recording) {
  const { client, close } = await connectToOwner()
  const outcome = await client
    .call('DELETE /recordings/:recording', {
      params: { recording: recording.id },
    })
    .finally(close)
  if (wantsJson()) return printResult(outcome, String)
  for (const { message } of outcome.notices) note(message)
  note(
    outcome.branch
      ? `Recorded as branch ${outcome.branch} of run ${outcome.run}. To see and fork its steps, run \`anabranch\` here.`
      : 'Nothing was recorded.',
  )
}

/** `command` has the hooks' arguments already. */
async function runRecorded(
  recording: Recording,
  command: [string, ...string[]],
  cwd?: string,
): Promise<void> {
  const { RECORDING_VARIABLE } = await launcher()
  const { client } = await currentConnection()
  note(`Recording. Watch it at ${explorerUrl(client.address, { project: recording.project })}`)
  try {
    process.exitCode = await runInTerminal(command, {
      cwd,
      env: { ...process.env, [RECORDING_VARIABLE]: recording.id },
    })
  } finally {
    await finish(recording).catch((error: unknown) => warn('The last steps are not stored yet.', error))
  }
}

async function record(agent: ExternalAgent, args: string[]) {
  const { probeProgram } = await launcher()
  const program = await probeProgram(agent, process.env)
  const prepared = await (async () => {
    const { client, environment } = await currentConnection()
    const body = { agent, project: process.cwd(), pid: process.pid, environment }
    const recording = await client.call('POST /recordings', { body })
    return { recording, hooks: await hookArguments(program, recording) }
  })().catch((error: unknown) => warn('This session is not recorded.', error))
  if (prepared) await runRecorded(prepared.recording, [program.path, ...prepared.hooks, ...args])
  else process.exitCode = await runInTerminal([program.path, ...args], { env: process.env })
}

async function install(agent: ExternalAgent, isInstalled: boolean) {
  const { client, environment } = await currentConnection()
  const { findProgram, hasInstalledHooks, installHooks, removeHooks, trustInstalledHooks, writeHookScript } =
    await launcher()
  const { title } = EXTERNAL_AGENTS[agent]
  const recording = await client.call('POST /recordings', {
    body: { agent, project: process.cwd(), environment },
  })
  const { id, project } = recording
  const trust = async () =>
    agent !== 'codex' || trustInstalledHooks(codexIn(project, findProgram(agent, process.env)), isInstalled)
  if (isInstalled) {
    writeHookScript(recording, ownCommand(), true)
    const file = installHooks(recording)
    if (!(await trust().catch((error: unknown) => warn('Codex does not trust the hooks yet.', error))))
      note(
        'Start Codex here, trust this folder, and then trust the hooks with /hooks. Until then it runs none.',
      )
    return printResult(
      { agent, project, file, installed: true },
      () => `Every ${title} session in ${project} is now recorded, through hooks in ${file}.`,
    )
  }
  const wasInstalled = hasInstalledHooks(agent, project)
  if (wasInstalled)
    await trust().catch((error: unknown) => warn('Codex still lists the hooks as trusted.', error))
  const file = removeHooks(recording)
  await client.call('DELETE /recordings/:recording', { params: { recording: id } })
  printResult(
    { agent, project, file, installed: false },
    () => `${title} sessions in ${project} ${wasInstalled ? 'are no longer' : 'were not being'} recorded.`,
  )
}

/** Hides nothing and confines nothing: it only shows another folder at one path. */
const SAME_SYSTEM = ['--dev-bind', '/', '/']

async function attach(step: string, args: string[]) {
  const { agentFolder, probeProgram } = await launcher()
  const { client, environment } = await currentConnection()
  const bwrap = process.env.ANABRANCH_BWRAP || 'bwrap'
  const isMounted = spawnSync(bwrap, [...SAME_SYSTEM, '/bin/sh', '-c', ':']).status === 0
  const agentFolders = {
    'claude-code': agentFolder('claude-code', process.env),
    codex: agentFolder('codex', process.env),
  }
  const body = { pid: process.pid, environment, agentFolders, isMounted }
  const recording = await client.call('POST /steps/:step/attach', { params: { step }, body })
  const { agent, project } = recording
  const { folder = project, session: id = '' } = recording.attached ?? {}
  const program = await probeProgram(agent, process.env)
  // Codex takes its own arguments, such as `exec`, before `resume`, and a prompt after the session.
  const isExec = agent === 'codex' && args[0] === 'exec'
  const resume = agent === 'codex' ? [...(isExec ? ['exec'] : []), 'resume', id] : ['--resume', id]
  const command: [string, ...string[]] = [
    program.path,
    ...(await hookArguments(program, recording)),
    ...resume,
    ...args.slice(Number(isExec)),
  ]
  if (isMounted && existsSync(project) && project !== folder) {
    note(
      `The step's files are in ${folder}, which the agent sees as ${project}. Your own folder is not touched.`,
    )
    command.unshift(bwrap, ...SAME_SYSTEM, '--bind', folder, project, '--chdir', project)
  } else {
    note(`The step's files are in ${folder}.`)
    if (project !== folder)
      note(`Without bubblewrap the agent is only told so. Refuse any call that names ${project}.`)
  }
  await runRecorded(recording, command, folder)
}

/** What a hook runs when curl cannot carry its event. */
async function relay(recording: string, late: boolean) {
  if (!late) setTimeout(() => process.exit(0), RELAY_MS).unref()
  const event = (await json(process.stdin)) as HookEvent
  const { client, environment } = await currentConnection()
  const body = { event, late, environment }
  await client.call('POST /recordings/:recording/events', { params: { recording }, body })
}

export function addRecordCommands(program: Command) {
  program
    .command('record')
    .description('run your own Claude Code or Codex here, and record it so that any step can be forked')
    .addArgument(new Argument('<agent>').choices(EXTERNAL_AGENT_NAMES))
    .argument('[args...]', 'for the agent, after `--`')
    .addOption(
      new Option('--install', 'record every session of that agent in this project').conflicts('remove'),
    )
    .option('--remove', 'stop doing so')
    .action((agent: ExternalAgent, args: string[], options: { install?: boolean; remove?: boolean }) => {
      if (!options.install && !options.remove) return record(agent, args)
      if (args.length === 0) return install(agent, options.install === true)
      throw new AnabranchError(
        'usage',
        '--install and --remove start no agent, so they take no arguments for it.',
        {
          hint: `Run \`anabranch record ${agent} --install\`, and then start the agent as always.`,
        },
      )
    })
  program
    .command('attach')
    .description("go on from a step in its agent's own terminal interface, and record that as a branch")
    .argument('<step>')
    .argument('[args...]', 'for the agent, after `--`')
    .action(attach)
  program
    .command('hook', { hidden: true })
    .argument('<recording>')
    .option('--late')
    .action((recording: string, { late = false }: { late?: boolean }) => relay(recording, late))
}
