import { join } from 'node:path'
import type { Context } from '../api/context.ts'
import { removeAll } from '../disk/entries.ts'
import { randomName } from '../disk/paths.ts'
import { homeStacks } from '../layers/homes.ts'
import type { Runner } from '../layers/runner.ts'
import { untrackedOfStack } from '../layers/stacks.ts'
import { layerWith } from '../layers/written.ts'
import { FIRST_ORIGIN, loadOrigin, untrackedOfOrigin } from '../project/origin.ts'
import { CONFINED, type Sandbox } from '../sandbox/sandbox.ts'
import { homeOverlay } from './home.ts'
import { layersNaming, mountPlans, stackNames } from './plans.ts'
import { projectOverlay } from './volume.ts'
import { whiteoutMaker } from './whiteouts.ts'

/** Mounts each checkout over its branch's frozen layers, and keeps what is written there as one more. */
export function overlayRunner(context: Context, sandbox: Sandbox): Runner {
  const plans = mountPlans(context)
  const homes = homeStacks(context, 'overlay', whiteoutMaker)
  const { settled } = plans

  return {
    can: CONFINED,
    homes,
    renamesDirectories: false,

    async open(scope) {
      const host = await sandbox.open(scope)
      return {
        host,
        project: projectOverlay(context, scope, host.namespace, plans),
        home: homeOverlay(context, scope, host.namespace, homes),
      }
    },

    async untrackedOf({ run }, files) {
      const stack = await plans.findStack(run, [...stackNames(files.layers), FIRST_ORIGIN])
      return stack
        ? untrackedOfStack(context.objects, stack, files.tree)
        : untrackedOfOrigin(context, loadOrigin(context, run))
    },

    async writeUntracked({ run }, files, write) {
      const plan = await plans.planFor(run, files)
      try {
        const layers = [...plan.layers, await layerWith(write, plan, join(plan.folder, 'written'))]
        const { name } = await plans.freeze(run, plan, { name: randomName(), tree: files.tree, layers })
        return { tree: files.tree, layers: layersNaming(name) }
      } finally {
        await removeAll(plan.folder)
      }
    },

    async adopt({ run }, origin, tree) {
      const { stack } = await plans.build(run, { name: origin.name, origin, tree })
      return layersNaming(stack.name)
    },

    prepare: async (run, files, signal) => void (await plans.stackOf(run, files, signal)),
    abandon: settled,
    settled,
    dropIdle: settled,
    forgetSnapshots: settled,
    close: () => settled().then(sandbox.close),
  }
}
