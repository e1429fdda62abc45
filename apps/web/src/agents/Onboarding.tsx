import { counted } from '@anabranch/core'
import { UserRoundPlus } from 'lucide-react'
import { useState } from 'react'
import { filled, listItems } from '../composer/variants.ts'
import { client } from '../data/client.ts'
import { useDraft } from '../data/drafts.ts'
import { stepTitle } from '../data/run-graph.ts'
import { useCommands } from '../state/commands.ts'
import { currentGraph } from '../state/open-run.ts'
import { currentSelection, type Selection } from '../state/selection.ts'
import { attempt } from '../ui/action.ts'
import { Button } from '../ui/Button.tsx'
import { Dialog } from '../ui/Dialog.tsx'
import { Field, TextArea } from '../ui/fields.tsx'
import { showToast } from '../ui/toasts.ts'

/** The palette's command to onboard fresh agents from the selected step, and its dialog. */
export function Onboarding() {
  const [from, setFrom] = useState<Selection>()
  useCommands([
    {
      title: 'Onboard fresh agents for a list of tasks',
      icon: UserRoundPlus,
      when: () => currentGraph()?.run.scripted === false && currentSelection() !== undefined,
      run: () => setFrom(currentSelection()),
    },
  ])
  return from && <OnboardingDialog from={from} onClose={() => setFrom(undefined)} />
}

function OnboardingDialog({ from: { step, branch }, onClose }: { from: Selection; onClose(): void }) {
  const [text, setText, clearText] = useDraft(`onboard:${branch.run}`, '')
  const tasks = (listItems(text) ?? filled(text.split('\n'))).map((prompt) => ({ prompt }))

  function start() {
    if (tasks.length === 0) return
    onClose()
    showToast('The interview is starting.', { hint: 'The tasks start when it is over.' })
    // The draft stays until the tasks have started, so a failed interview loses nothing.
    attempt(() =>
      client
        .call('POST /steps/:step/onboarding', { params: { step: step.id }, body: { tasks } })
        .then(clearText),
    )
  }

  return (
    <Dialog
      title="Onboard fresh agents"
      description={`One fresh agent interviews a fork of “${stepTitle(step)}”, and is then forked once per task. Each task starts from that briefing, not from the whole conversation.`}
      size="medium"
      onClose={onClose}
      onSubmit={start}
      footer={
        <Button variant="primary" disabled={tasks.length === 0} onClick={start}>
          Onboard for {counted(tasks.length, 'task')}
        </Button>
      }
    >
      <Field label="Tasks, one to a line">
        <TextArea className="min-h-32" value={text} onChange={setText} />
      </Field>
    </Dialog>
  )
}
