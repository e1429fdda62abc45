import { tempFolder } from '@anabranch/testkit'
import { BEST, openSite } from '../../workspace/src/suite/project.fixture.ts'
import { standIns } from './testing/index.ts'

/** A worker as a plain child process needs this machine's bubblewrap. */
export const HAS_SANDBOX = BEST.name === 'overlay'

export const PROJECT = {
  '.gitignore': '.env\nnode_modules\nout\n',
  '.env': 'A=1\n',
  'node_modules/dep': 'for the host',
  'package.json': '{}',
}

/** It leaves a different number each time that it runs. */
export const SETUP = {
  command: 'mkdir -p node_modules; od -An -N8 -tx8 /dev/urandom >> node_modules/installed',
  timeoutMs: 30_000,
  isManifest: (path) => path === 'package.json',
}

export const placed = (placement) => ({
  placement: { image: null, pods: null, sendIgnored: null, setup: null, ...placement },
})

export const codesOf = ({ notices }) => notices.map(({ code }) => code)

/** A run whose workers are started by stand-ins for Podman and kubectl. */
export async function beginWithStandIns(project = PROJECT, { env, limits, ...options } = {}) {
  const tools = standIns()
  const site = await openSite('worker', { limits, workers: { env: { ...tools.env, ...env }, ...options } })
  return {
    tools,
    site,
    branch: await site.begin(typeof project === 'string' ? project : tempFolder(project)),
  }
}
