import { existsSync } from 'node:fs'
import { readdir, realpath, stat } from 'node:fs/promises'
import { dirname, isAbsolute, join, resolve } from 'node:path'
import { homeOf } from '@anabranch/agent'
import { suggestSetup } from '@anabranch/commands'
import { AnabranchError, type Environment, type Folder, type Projects, systemCode } from '@anabranch/core'
import {
  bindAll,
  defaultRunOptions,
  type Needs,
  rememberedSendIgnored,
  rememberedSetup,
} from '@anabranch/graph'

/** The real, absolute path of a folder as a person would type it. */
export async function resolveFolder(given: string, environment: Environment): Promise<string> {
  const path = given.replace(/^~(?=\/|$)/, () => homeOf(environment))
  const hint = 'Give the full path of a folder that exists, or work with no folder.'
  if (path === '' || path.includes('\0') || (!isAbsolute(path) && !environment.folder)) {
    throw new AnabranchError('missing-folder', `${JSON.stringify(given)} is not the full path of a folder.`, {
      hint,
    })
  }
  const full = resolve(environment.folder ?? '/', path)
  try {
    if ((await stat(full)).isDirectory()) return await realpath(full)
  } catch (cause) {
    if (systemCode(cause) === 'EACCES') throw cause
    throw new AnabranchError('missing-folder', `There is no folder ${full}.`, {
      hint,
      kind: 'not-found',
      cause,
    })
  }
  throw new AnabranchError('missing-folder', `${full} is a file, not a folder.`, { hint })
}

async function listFolders(deps: ProjectsDeps, given = '~'): Promise<Folder> {
  const path = await resolveFolder(given, deps.environment)
  const folders: string[] = []
  for (const entry of await readdir(path, { withFileTypes: true })) {
    if (entry.name.startsWith('.')) continue
    const target = entry.isSymbolicLink() ? await stat(join(path, entry.name)).catch(() => entry) : entry
    if (target.isDirectory()) folders.push(entry.name)
  }
  return {
    path,
    parent: path === '/' ? null : dirname(path),
    folders: folders.sort((a, b) => a.localeCompare(b)),
  }
}

async function setupOfProject(deps: ProjectsDeps, given: string) {
  const project = await resolveFolder(given, deps.environment)
  return {
    command: rememberedSetup(deps, project),
    suggested: suggestSetup((name) => existsSync(join(project, name))),
    sendIgnored: rememberedSendIgnored(deps, project),
  }
}

function listProjects(deps: ProjectsDeps): Projects {
  const recent = new Map<string, Projects['recent'][number]>()
  for (const { project, options } of deps.store.runs.list()) {
    // Permission to run commands unasked is given for one run, and must not carry over unseen.
    if (project && !recent.has(project))
      recent.set(project, {
        path: project,
        options: { ...options, autoApprove: false, sendIgnored: undefined },
      })
  }
  return {
    current: deps.environment.folder,
    defaults: defaultRunOptions(),
    recent: [...recent.values()].slice(0, 20),
  }
}

export type ProjectsDeps = Needs<'environment'>

/** The folders in which a run can start. */
export const createProjects = (deps: ProjectsDeps) => ({
  ...bindAll(deps, { listFolders, listProjects, setupOfProject }),
  close() {},
})
