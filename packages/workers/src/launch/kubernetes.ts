import { setTimeout as sleep } from 'node:timers/promises'
import { AnabranchError } from '@anabranch/core'
import * as z from 'zod'
import { type Launcher, WORKER_FOLDER, WORKER_USER, type WorkerSpec } from './launcher.ts'
import { type Argv, outputOf, type ProcessEnv } from './programs.ts'

const START_SECONDS = 600
/** A cluster that grows on demand takes a while to make room. */
const UNSCHEDULED_MS = 180_000
const POLL_MS = 500

// The pod lasts as long as its worker, which exits when it stops hearing from the server.
const KEEP_ALIVE = `trap exit TERM
waited=0
until [ -s ${WORKER_FOLDER}/pid ]; do [ $((waited += 1)) -lt 120 ] || exit; sleep 1; done
while kill -0 "$(cat ${WORKER_FOLDER}/pid)"; do sleep 1; done`

/** Security contexts, tightest first. The empty one is a pod's default, which the baseline standard allows. */
const CONFINEMENTS = [
  { seccompProfile: { type: 'RuntimeDefault' } },
  {},
  { appArmorProfile: { type: 'Unconfined' } },
]

const manifestOf = (
  name: string,
  { image, mountPoints }: WorkerSpec,
  slots: number,
  confinement: number,
) => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name, labels: { 'app.kubernetes.io/name': 'anabranch-worker' } },
  spec: {
    restartPolicy: 'Never',
    terminationGracePeriodSeconds: 2,
    automountServiceAccountToken: false,
    enableServiceLinks: false,
    volumes: ['files', 'empty'].map((name) => ({ name, emptyDir: {} })),
    containers: [
      {
        name: 'worker',
        image,
        command: ['sh', '-c', KEEP_ALIVE],
        volumeMounts: [
          { name: 'files', mountPath: '/tmp' },
          ...mountPoints.map((mountPath) => ({ name: 'empty', mountPath })),
        ],
        resources: { requests: { cpu: `${slots * 250}m`, memory: `${slots * 256}Mi` } },
        securityContext: {
          runAsNonRoot: true,
          runAsUser: WORKER_USER,
          runAsGroup: WORKER_USER,
          allowPrivilegeEscalation: false,
          readOnlyRootFilesystem: true,
          capabilities: { drop: ['ALL'] },
          ...CONFINEMENTS[confinement],
        },
      },
    ],
  },
})

const causeSchema = z.object({ reason: z.string().default(''), message: z.string().default('') })
const podSchema = z.object({
  status: causeSchema.extend({
    phase: z.string(),
    conditions: z.array(causeSchema).default([]),
    containerStatuses: z
      .array(
        z.object({
          state: z.object({ waiting: causeSchema.optional(), terminated: causeSchema.optional() }),
        }),
      )
      .default([]),
  }),
})

async function untilRunning(get: () => Promise<Buffer>, signal: AbortSignal) {
  for (const began = Date.now(); ; await sleep(POLL_MS, undefined, { signal })) {
    const { status } = podSchema.parse(JSON.parse((await get()).toString()))
    if (status.phase === 'Running') return
    const { waiting, terminated } = status.containerStatuses[0]?.state ?? {}
    const unscheduled = status.conditions.find(({ reason }) => reason === 'Unschedulable')
    const { reason, message } = terminated ?? waiting ?? unscheduled ?? status
    const hasFailed = status.phase !== 'Pending' || /Err|BackOff|Invalid/.test(reason)
    if (hasFailed || Date.now() - began > (unscheduled ? UNSCHEDULED_MS : START_SECONDS * 1000))
      throw new Error(`its pod is ${[status.phase, reason, message].filter(Boolean).join(': ')}`)
  }
}

/** Starts pods in the context that is current now, and keeps to that one. */
export async function podLauncher(env: ProcessEnv, spec: WorkerSpec, slots: number): Promise<Launcher> {
  const view = ['config', 'view', '--minify', '--output', 'jsonpath={.current-context}{"\\n"}{..namespace}']
  const current = await outputOf(['kubectl', ...view], { env }).catch((error: Error) => {
    throw new AnabranchError('no-cluster', `There is no cluster to use: ${error.message}.`, {
      hint: 'Install kubectl, and choose a context with `kubectl config use-context NAME`.',
      kind: 'unavailable',
    })
  })
  const [context = '', namespace] = current.toString().split('\n')
  const kubectl = (...args: string[]): Argv => [
    'kubectl',
    `--context=${context}`,
    `--namespace=${namespace || 'default'}`,
    ...args,
  ]
  return {
    confinements: CONFINEMENTS.length,
    mayShareProc: true,
    hint: `Check that you may create, exec into and delete pods in the context ${context}, and that it can pull ${spec.image}.`,
    launch: (name, confinement) => ({
      async create(signal) {
        const input = JSON.stringify(manifestOf(name, spec, slots, confinement))
        await outputOf(kubectl('create', '--filename', '-'), { env, input })
        await untilRunning(
          () => outputOf(kubectl('get', 'pod', name, '--output', 'json'), { env, signal }),
          signal,
        )
      },
      enter: kubectl('exec', '--stdin', name, '--container', 'worker', '--'),
      remove: kubectl('delete', 'pod', name, '--ignore-not-found', '--wait=false', '--request-timeout=20s'),
    }),
  }
}
