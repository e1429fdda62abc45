import { counted } from '@anabranch/core'
import { filled, listItems } from '../composer/variants.ts'
import { client } from '../data/client.ts'
import { useDraft } from '../data/drafts.ts'
import { stepTitle } from '../data/run-graph.ts'
import { closeOverlay } from '../state/overlay.ts'
import type { Selection } from '../state/selection.ts'
import { attempt } from '../ui/action.ts'
import { FormDialog } from '../ui/FormDialog.tsx'
import { Field, TextArea } from '../ui/fields.tsx'
import { showToast } from '../ui/toasts.ts'

export function OnboardingDialog({ step, branch }: Selection) {
  const [text, setText, clearText] = useDraft(`onboard:${branch.run}`, '')
  const tasks = filled((listItems(text) ?? text.split('\n')).map((prompt) => ({ prompt })))

  async function start() {
    showToast('The interview is starting.', { hint: 'The tasks start when it is over.' })
    // The draft stays until the tasks have started, so a failed interview loses nothing.
    attempt(() =>
      client
        .call('POST /steps/:step/onboarding', { params: { step: step.id }, body: { tasks } })
        .then(clearText),
    )
  }

  return (
    <FormDialog
      title="Onboard fresh agents"
      description={`One fresh agent interviews a fork of “${stepTitle(step)}”, and is then forked once per task. Each task starts from that briefing, not from the whole conversation.`}
      size="medium"
      onClose={closeOverlay}
      submit={start}
      ready={tasks.length > 0}
      submitLabel={`Onboard for ${counted(tasks.length, 'task')}`}
    >
      <Field label="Tasks, one to a line">
        <TextArea className="min-h-32" value={text} onChange={setText} />
      </Field>
    </FormDialog>
  )
}
