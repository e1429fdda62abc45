import type { DevCommand, Hash, ObjectStore, RunRecord } from '@anabranch/core'
import { headOf, type Records } from '@anabranch/graph'
import { entryAt, fileAt, isLarge } from '@anabranch/trees'
import * as z from 'zod'
import type { PreviewsDeps } from './previews.ts'

/** A run with no project keeps a command of its own. */
const nameOf = (run: RunRecord) => `dev-command:${run.project ?? run.id}`

export function devCommandOf({ store }: Records, run: RunRecord): DevCommand | null {
  const saved = store.preferences.get<DevCommand>(nameOf(run))
  return saved && { ...saved, restart: saved.restart ?? false }
}

export function saveDevCommand({ store }: Records, run: RunRecord, command: DevCommand | null): void {
  store.preferences.set(nameOf(run), command)
}

const manifestSchema = z.object({ scripts: z.object({ dev: z.string().min(1) }) })
const LOCK_FILES = { 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn', 'bun.lock': 'bun', 'bun.lockb': 'bun' }

function devScriptIn(objects: ObjectStore, tree: Hash): string | undefined {
  const file = fileAt(objects, tree, 'package.json')
  if (!file || file.leftOut || isLarge(file)) return
  try {
    return manifestSchema.parse(JSON.parse(Buffer.from(objects.read(file.hash)).toString())).scripts.dev
  } catch {
    // A manifest that has no such script, or does not parse, has nothing to offer.
    return
  }
}

/** The command for the `dev` script of the project, or else of a branch that has added one. */
export function suggestDevCommand(deps: PreviewsDeps, run: RunRecord): string | null {
  const { objects, branches } = deps.store
  const heads = branches.ofRun(run.id).flatMap(({ id, hidden }) => (hidden ? [] : headOf(deps, id).tree))
  for (const tree of new Set([run.start.tree, ...heads])) {
    const script = devScriptIn(objects, tree)
    if (!script) continue
    const manager = Object.entries(LOCK_FILES).find(([name]) => entryAt(objects, tree, name))?.[1] ?? 'npm'
    // These two do not read PORT, which branches that share a network need.
    const needsPort = !deps.workspace.can.privateNetwork && /^(vite|astro)\b[^&|;]*$/.test(script)
    return `${manager} run dev${needsPort ? `${manager === 'npm' ? ' --' : ''} --port $PORT` : ''}`
  }
  return null
}
