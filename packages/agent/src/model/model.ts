import { replyDraft } from '@anabranch/conversation'
import { AnabranchError } from '@anabranch/core'
import type { BranchHandle, Driver } from '@anabranch/graph'
import type { Provider } from '@anabranch/models'
import { requestAt } from '../context/context.ts'
import { admitModel } from './access.ts'
import { askModel } from './ask.ts'
import { compactOnRequest } from './compaction.ts'
import type { ModelRegistry } from './registry.ts'
import { takeTurn } from './turn.ts'

/** What the loop needs of a model. */
export interface Model extends Required<Pick<Driver, 'admit' | 'ask'>> {
  /** Records the next reply, or a summary that makes room for it. */
  takeTurn(branch: BranchHandle, signal: AbortSignal): Promise<void>
  compact(branch: BranchHandle, signal: AbortSignal): Promise<void>
}

/** A model behind a server. */
export const remoteModel = (models: ModelRegistry): Model => ({
  async admit({ inherited, selection, environment }) {
    const choice = await admitModel(models, environment, selection, inherited, Boolean(inherited.serverTools))
    const same =
      choice.provider === inherited.provider &&
      choice.model === inherited.model &&
      choice.effort === inherited.effort
    return same ? inherited : { ...inherited, effort: undefined, ...choice }
  },
  takeTurn: (branch, signal) => takeTurn(models, branch, signal),
  ask: (branch, question, signal) => askModel(models, { branch, signal, ...question }),
  compact: (branch, signal) => compactOnRequest(models, branch, signal),
})

const refuse = (message: string) => async (): Promise<never> => {
  throw new AnabranchError('scripted-run', message, {
    hint: 'Connect a model under Settings, and start a run of your own.',
  })
}

/** A script has no usage and no price, so nothing is billed. */
export const scriptedModel = (script: Provider): Model => ({
  admit: async ({ inherited, selection: { model = inherited.model } }) =>
    model === inherited.model ? inherited : refuse("This run's model is a script, and cannot be changed.")(),
  async takeTurn(branch, signal) {
    const { head, settings } = branch.record()
    branch.show('writing')
    const onDelta = (_kind: string, text: string) => branch.stream(text)
    branch.append(
      replyDraft((await script.stream(requestAt(branch, head, settings), { signal, onDelta })).blocks),
    )
  },
  ask: refuse("This run's model is a script, and has no answer to that."),
  compact: refuse("This run's model is a script, and cannot write a summary."),
})
