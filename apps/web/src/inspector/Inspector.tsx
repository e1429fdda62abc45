import { Link } from 'lucide-react'
import { Composer } from '../composer/Composer.tsx'
import { ContextMeter } from '../models/ContextMeter.tsx'
import { useEditing } from '../state/editing.ts'
import { usePanel } from '../state/inspector-panel.ts'
import { useBranch } from '../state/open-run.ts'
import { type Selection, selectedId } from '../state/selection.ts'
import { linkToStep } from '../state/view.ts'
import { Transcript } from '../transcript/Transcript.tsx'
import { Boundary } from '../ui/Boundary.tsx'
import { CopyButton } from '../ui/CopyButton.tsx'
import { lazily, lazilyWithField } from '../ui/lazily.tsx'
import { StepIcon } from '../ui/StepIcon.tsx'
import { Loading } from '../ui/states.tsx'
import { StateIcon, stateOf } from '../ui/status.tsx'
import { shortLabel } from '../ui/step-work.ts'
import { Tabs } from '../ui/Tabs.tsx'

const ChangesTab = lazily('ChangesTab', () => import('./ChangesTab.tsx'), <Loading />)
const FilesTab = lazily('FilesTab', () => import('./files/FilesTab.tsx'), <Loading />)
const Previews = lazily('Previews', () => import('../previews/Previews.tsx'), <Loading />)
const TerminalTab = lazily('TerminalTab', () => import('../terminal/TerminalTab.tsx'), <Loading />)
const RequestTab = lazily('RequestTab', () => import('./RequestTab.tsx'), <Loading />)
const EditDialog = lazilyWithField('EditDialog', () => import('./edit/EditDialog.tsx'))

const TABS = [
  { value: 'transcript', label: 'Transcript' },
  { value: 'changes', label: 'Changes' },
  { value: 'files', label: 'Files' },
  { value: 'preview', label: 'Preview' },
  { value: 'terminal', label: 'Terminal' },
  { value: 'request', label: 'Request' },
] as const

function Heading({ step, branch, following }: Selection) {
  const title = following ? branch.label : shortLabel(step, 38)
  return (
    <header className="shrink-0 px-4 pt-3 pb-2.5">
      <div className="flex items-center gap-2">
        {following ? <StateIcon state={stateOf(branch)} /> : <StepIcon step={step} />}
        <h2 title={following ? title : step.name} className="min-w-0 flex-1 truncate text-lg font-semibold">
          <bdi>{title}</bdi>
        </h2>
        <CopyButton
          icon={Link}
          label="Copy a link to this step"
          text={linkToStep(branch.run, step.id)}
          className="-mr-1.25"
        />
      </div>
      <div className="mt-1 flex gap-1.5 whitespace-nowrap text-muted [&>*+*]:before:mr-1.5 [&>*+*]:before:content-['·'] [&>button]:before:mr-0!">
        <bdi className="truncate">{following ? `branch ${branch.number}` : branch.label}</bdi>
        <span className="tabular-nums">step {step.depth.toLocaleString('en-US')}</span>
        <ContextMeter step={step} branch={branch} />
      </div>
    </header>
  )
}

/** The panel beside the graph, with the composer at its foot. */
export function Inspector(selection: Selection) {
  const { step, following } = selection
  const { tab, sent } = usePanel()
  const editing = useEditing()
  const branch = useBranch(following ? null : step.branch) ?? selection.branch
  return (
    <>
      <Heading step={step} branch={branch} following={following} />
      <Tabs
        label="Views of the step"
        tabs={TABS}
        value={tab}
        onChange={(next) => usePanel.setState({ tab: next })}
      >
        <Boundary key={tab}>
          {tab === 'transcript' && (
            <Transcript
              key={`${selectedId(selection)} ${sent}`}
              to={step.id}
              after={branch.forkedFrom}
              live={following ? branch.id : undefined}
              opensAt={following ? 'end' : 'step'}
            />
          )}
          {tab === 'changes' && <ChangesTab step={step} branch={branch} following={following} />}
          {tab === 'files' && <FilesTab step={step} branch={branch} />}
          {tab === 'preview' && (
            <Previews
              key={branch.run}
              run={branch.run}
              branches={[branch]}
              step={step.id === branch.head ? undefined : step.id}
            >
              {(pane) => pane(branch, branch.label)}
            </Previews>
          )}
          {tab === 'terminal' && <TerminalTab step={step} branch={branch} following={following} />}
          {tab === 'request' && <RequestTab step={step} />}
        </Boundary>
      </Tabs>
      <Composer {...selection} />
      <Boundary>{editing && <EditDialog {...editing} />}</Boundary>
    </>
  )
}
