import { AnabranchError, toAnabranchError } from '@anabranch/core'
import { type Launcher, WORKER_USER, type WorkerSpec } from './launcher.ts'
import { outputOf, type ProcessEnv } from './programs.ts'

export interface Engine {
  readonly program: string
  readonly kind: 'docker' | 'podman'
}

/** The first of Docker and Podman that answers. */
export async function findEngine(env: ProcessEnv): Promise<Engine> {
  const named = env.ANABRANCH_ENGINE?.trim()
  const failures: string[] = []
  for (const program of named ? [named] : ['docker', 'podman']) {
    try {
      // It fails unless the daemon or the virtual machine answers too.
      const version = await outputOf([program, 'version'], { env, timeout: 20_000 })
      return { program, kind: /podman/i.test(version.toString()) ? 'podman' : 'docker' }
    } catch (error) {
      failures.push(toAnabranchError(error).message)
    }
  }
  throw new AnabranchError('no-engine', `No container engine answers (${failures.join('; ')}).`, {
    hint: 'Install and start Docker or Podman, or name its program in ANABRANCH_ENGINE.',
    kind: 'unavailable',
  })
}

/** Each lets bubblewrap do one more thing that an engine forbids by default. None adds a capability. */
const RELAXATIONS = {
  podman: ['unmask=/proc/*', 'label=disable', 'apparmor=unconfined', 'seccomp=unconfined'],
  docker: ['systempaths=unconfined', 'seccomp=unconfined', 'apparmor=unconfined', 'label=disable'],
}

export function containerLauncher(
  { program, kind }: Engine,
  { image, mountPoints }: WorkerSpec,
  volume: string,
): Launcher {
  return {
    confinements: RELAXATIONS[kind].length + 1,
    mayShareProc: false,
    hint: `Check that \`${program} run --rm ${image} sh -c true\` works.`,
    launch: (name, confinement) => ({
      enter: [
        program,
        ...['run', '--rm', '--interactive', '--name', name, '--label', 'anabranch=worker'],
        ...['--user', `${WORKER_USER}:${WORKER_USER}`, '--cap-drop', 'ALL', '--read-only'],
        ...['no-new-privileges', ...RELAXATIONS[kind].slice(0, confinement)].flatMap((option) => [
          '--security-opt',
          option,
        ]),
        // The connection carries the project's files, and belongs in no log.
        ...['--log-driver', 'none', '--pids-limit', '-1', '--shm-size', '512m'],
        ...mountPoints.flatMap((path) => ['--tmpfs', path]),
        ...['--volume', `${volume}:/tmp`, '--entrypoint', '', image],
      ],
      remove: [program, 'rm', '--force', '--volumes', ...(kind === 'podman' ? ['--time', '0'] : []), name],
    }),
  }
}
