import { relative } from 'node:path'
import { isCallerError } from '@anabranch/core'
import type { BranchHandle } from '@anabranch/graph'
import type { Host } from './session/host.ts'
import type { Action } from './session/session.ts'

/** What may be read in the agent's own folder: instructions, skills and long outputs, but not its login. */
const READABLE =
  /^(CLAUDE\.md|(skills|plugins|commands|agents|rules|plans|projects\/[^/]+\/(memory|[^/]+\/tool-results))(\/.*)?)$/

const isWithin = (folder: string, path: string) => path !== '' && !/^\.\.(\/|$)/.test(relative(folder, path))

async function mayTouch(host: Host, given: string, writes: boolean): Promise<boolean> {
  const path = await host.resolve(given)
  const isLogin = isWithin(host.ownFolder, path) || path.startsWith(`${host.home}/.claude.json`)
  if (isLogin) return !writes && READABLE.test(relative(host.ownFolder, path))
  if (isWithin(host.folder, path) || isWithin(await host.resolve(host.folder), path)) return true
  // A sandbox's /tmp is private to the branch, unless the user's home or the agent's folder lies in it.
  const holdsShown = [host.home, host.ownFolder].some(
    (shown) => isWithin(shown, path) || isWithin(path, shown),
  )
  return host.confined && isWithin('/tmp', path) && !holdsShown
}

/** The refusal for a file that the user has hidden. Other read errors are left for the tool to report. */
const hiddenAt = (branch: BranchHandle, path: string) =>
  branch
    .view(branch.head().record)
    .read(path)
    .then(
      () => undefined,
      (error: unknown) =>
        isCallerError(error) && error.code === 'hidden-file' ? `${error.message} ${error.hint}` : undefined,
    )

/** Why a call may not run at all, in words for the model. */
export async function refusalOf(
  branch: BranchHandle,
  host: Host,
  action: Action,
): Promise<string | undefined> {
  switch (action.kind) {
    case 'refused':
      return action.reason
    case 'external':
      return branch.record().options.plan
        ? `${action.tool} may change things, and is refused in plan mode.`
        : undefined
    case 'fetch':
      if (!URL.canParse(action.url)) return 'That is not a URL.'
      return branch.checkUrl(new URL(action.url)).then(
        () => undefined,
        (error: unknown) => {
          if (isCallerError(error)) return `${error.message} ${error.hint}`
          throw error
        },
      )
    case 'edit':
    case 'read':
      if (action.kind === 'edit' && branch.record().options.plan)
        return 'Edits are refused in plan mode, which changes nothing.'
      for (const path of action.paths) {
        if (!(await mayTouch(host, path, action.kind === 'edit')))
          return `${path} is outside your files, which are in ${host.folder}. Use a shell command if you need it.`
        const hidden = await hiddenAt(branch, path.replace(`${host.folder}/`, ''))
        if (hidden) return hidden
      }
      return undefined
    default:
      return undefined
  }
}
