import { AnabranchError, type RunnerInfo } from '@anabranch/core'
import type { Context } from './api/context.ts'
import { plainLauncher, sandboxLauncher } from './directory/launch.ts'
import { directoryRunner } from './directory/runner.ts'
import type { Runner } from './layers/runner.ts'
import { overlayRunner } from './overlay/runner.ts'
import { appArmorCommands } from './sandbox/apparmor.ts'
import { openSandbox } from './sandbox/sandbox.ts'
import { findProgram, SYSTEM_PATH } from './shell/variables.ts'
import { hasOwnOverlays, tryBinding, tryOverlay } from './trial.ts'

export interface RunnerChoice {
  /** By default `ANABRANCH_RUNNER`, and otherwise the best that works here. */
  readonly runner?: 'overlay' | 'directory'
  /** The path of `bwrap`. By default `ANABRANCH_BWRAP`, and otherwise the one on PATH. */
  readonly bubblewrap?: string
}

type Shortfall = { reason: string; hint: string; commands?: string[] }

const INSTALL = 'Install bubblewrap and util-linux, from your distribution or from conda-forge.'

function runnerFromEnvironment(): RunnerChoice['runner'] {
  const name = process.env.ANABRANCH_RUNNER?.trim()
  // With containers, this machine's best runner still keeps what file tools write before a first command.
  if (!name || name === 'container') return undefined
  if (name === 'overlay' || name === 'directory') return name
  throw new AnabranchError(
    'invalid-setting',
    `ANABRANCH_RUNNER is ${JSON.stringify(name)}, which is not a runner.`,
    {
      hint: 'Set it to overlay, directory or container, or unset it.',
    },
  )
}

function findBubblewrap(named = process.env.ANABRANCH_BWRAP): string | Shortfall {
  if (process.platform !== 'linux') {
    return {
      reason: 'The sandbox needs Linux.',
      hint: 'For a sandbox, start Docker or Podman and set ANABRANCH_RUNNER=container.',
    }
  }
  const program = named || findProgram('bwrap', `${process.env.PATH}:${SYSTEM_PATH}`)
  return program ?? { reason: 'Bubblewrap is not installed.', hint: INSTALL }
}

function shortfallOf(failure: string, program: string): Shortfall {
  const reason = `A trial run of bubblewrap failed (${failure}).`
  if (/unknown option|ENOENT/i.test(failure)) return { reason, hint: INSTALL }
  const commands = appArmorCommands(program)
  if (commands && /permi/i.test(failure)) {
    const hint =
      'AppArmor keeps bubblewrap from using namespaces. These commands allow it, for every program that starts bubblewrap. Then restart Anabranch.'
    return { reason, hint, commands }
  }
  if (/overlay/i.test(failure)) {
    return {
      reason,
      hint: 'Overlays need Linux 5.11 or later, and ANABRANCH_HOME on a local disk such as ext4, XFS or Btrfs.',
    }
  }
  return {
    reason,
    hint: 'Allow unprivileged user namespaces. In a container that takes a looser seccomp profile.',
  }
}

/** Picks a runner by trying it. */
export async function chooseRunner(
  context: Context,
  { runner: forced = runnerFromEnvironment(), bubblewrap }: RunnerChoice,
): Promise<{ runner: Runner; info: RunnerInfo }> {
  const unconfined = (shortfall: Shortfall) => ({
    runner: directoryRunner(context, plainLauncher),
    info: { name: 'directory', sandboxed: false, ...shortfall } as const,
  })
  if (forced === 'directory') {
    const hint = 'Unset ANABRANCH_RUNNER to have the best runner chosen.'
    return unconfined({ reason: 'The directory runner was asked for.', hint })
  }

  const program = findBubblewrap(bubblewrap)
  const failure = typeof program === 'string' ? await tryOverlay(context, program) : null
  const shortfall = typeof program === 'string' ? failure && shortfallOf(failure, program) : program
  if (shortfall && forced) {
    throw new AnabranchError(
      'runner-unavailable',
      `The overlay runner cannot run here. ${shortfall.reason}`,
      {
        hint: [`${shortfall.hint} Or unset ANABRANCH_RUNNER.`, ...(shortfall.commands ?? [])].join('\n'),
        kind: 'unavailable',
      },
    )
  }
  if (typeof program !== 'string') return unconfined(program)
  if (!shortfall) {
    const sandbox = openSandbox(context, { program, hasOverlays: await hasOwnOverlays(program) })
    const reason = 'A trial run of bubblewrap with an overlay succeeded.'
    return {
      runner: overlayRunner(context, sandbox),
      info: { name: 'overlay', sandboxed: true, reason, hint: null },
    }
  }

  const unbound = await tryBinding(context, program)
  if (unbound !== null) return unconfined(shortfallOf(unbound, program))
  const sandbox = openSandbox(context, { program, hasOverlays: false })
  const reason = `Bubblewrap confines commands here, but cannot mount overlays (${failure}).`
  return {
    runner: directoryRunner(context, sandboxLauncher(sandbox)),
    info: { name: 'directory', sandboxed: true, ...shortfall, reason },
  }
}
