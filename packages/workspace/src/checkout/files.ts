import type { Files, Notice } from '@anabranch/core'
import { EMPTY_TREE } from '@anabranch/trees'
import type { Context } from '../api/context.ts'
import type { Scope } from '../api/types.ts'
import { EMPTY_HOME, isOnlyScaffolding } from '../layers/homes.ts'
import type { FileWrite, Parts } from '../layers/parts.ts'
import { type Captured, MISSING_LAYER, type Runner, type Volumes } from '../layers/runner.ts'
import { untrackedOfStack } from '../layers/stacks.ts'
import type { UntrackedFiles } from '../project/untracked.ts'
import { type Applied, applyEdits, untrackedEdits, withoutApplied } from './live-edits.ts'

type Part = keyof Volumes

export type VolumeFiles = Pick<Parts, Part>

const PARTS = ['project', 'home'] as const

const NOTHING: ReadonlySet<string> = new Set()

/** A checkout's two volumes as one. */
export function checkoutFiles(context: Context, runner: Runner, scope: Scope, volumes: Volumes) {
  const applied: Record<Part, Applied> = { project: new Map(), home: new Map() }
  let lacksLayers = false

  const scaffoldingOf = (part: Part) => (part === 'home' ? volumes.home.scaffolding : NOTHING)

  const untrackedOf = async (part: Part, files: Files): Promise<UntrackedFiles> =>
    part === 'project'
      ? runner.untrackedOf(scope, files)
      : untrackedOfStack(context.objects, runner.homes.load(scope.run, files) ?? EMPTY_HOME, EMPTY_TREE)

  /** Where processes changed nothing, the files keep their name, so that callers see nothing to record. */
  function settle(part: Part, shown: Files, { files, changes }: Captured): Files {
    const own = changes && withoutApplied(changes, applied[part])
    if (lacksLayers || files.tree !== shown.tree || !own || !isOnlyScaffolding(own, scaffoldingOf(part)))
      return files
    volumes[part].assume(shown)
    return shown
  }

  return {
    async show(parts: VolumeFiles, signal?: AbortSignal): Promise<Notice[]> {
      const showing = PARTS.map((part) => volumes[part].show(parts[part], signal))
      // After a failure the volumes are closed, which neither may be while it is still being mounted.
      await Promise.allSettled(showing)
      const notices = (await Promise.all(showing)).flat()
      lacksLayers ||= notices.includes(MISSING_LAYER)
      return notices
    },

    /** See `Volume.capture`. */
    async capture(shown: VolumeFiles, quiet: boolean) {
      const [saveProject, saveHome] = [
        await volumes.project.capture(quiet),
        await volumes.home.capture(quiet),
      ]
      return async (): Promise<VolumeFiles & { notices: readonly Notice[] }> => {
        const [project, home] = [await saveProject(), await saveHome()]
        const files = quiet
          ? { project: project.files, home: home.files }
          : { project: settle('project', shown.project, project), home: settle('home', shown.home, home) }
        lacksLayers = false
        for (const part of PARTS) applied[part].clear()
        return { ...files, notices: project.notices }
      }
    },

    /** Writes what differs, and leaves the rest. `writes` lists the untracked files that do, where that is known. */
    async apply(from: VolumeFiles, to: VolumeFiles, writes: readonly FileWrite[] | null) {
      for (const part of PARTS) {
        const target = await untrackedOf(part, to[part])
        const written = writes?.filter((write) => write.part === part)
        const untracked =
          from[part].layers === to[part].layers
            ? []
            : (written?.map(({ path }) => ({ path, source: target.locate(path) })) ??
              (await untrackedEdits(await untrackedOf(part, from[part]), target)))
        // Removing a mount point would take its mount from the programs that run.
        const kept = untracked.filter(({ path, source }) => source !== null || !scaffoldingOf(part).has(path))
        const trees = [from[part].tree, to[part].tree] as const
        await applyEdits(context.objects, volumes[part].place(), { trees, untracked: kept }, applied[part])
        volumes[part].assume(to[part])
      }
    },

    inUse: () => PARTS.flatMap((part) => volumes[part].inUse()),

    async close() {
      for (const part of PARTS) await volumes[part].close()
    },
  }
}
