import { type AgentName, agentTitle, type Branch, type ModelSelection } from '@anabranch/core'
import { ChevronDown } from 'lucide-react'
import { Button } from '../ui/Button.tsx'
import { lazily } from '../ui/lazily.tsx'
import { Popover } from '../ui/Popover.tsx'
import { ModelPicker } from './ModelPicker.tsx'

const AgentChoices = lazily('AgentChoices', () => import('./AgentChoices.tsx'))

interface AgentPickerProps {
  /** Empty means the parent's, or else the built-in one. */
  agents: readonly AgentName[]
  model: ModelSelection
  onChange(agents: readonly AgentName[], model: ModelSelection): void
  parent?: Pick<Branch, 'agent' | 'model'>
  several?: boolean
}

/** Who does the work. Only the built-in agent's model is picked here: the others have their own settings. */
export function AgentPicker({ agents, model, onChange, parent, several }: AgentPickerProps) {
  const usual = parent?.agent ?? 'builtin'
  const chosen = agents.length > 0 ? agents : [usual]
  const name = chosen.map(agentTitle).join(', ')
  const trigger = (
    <Button variant="ghost" size="small" aria-label={`Agent: ${name}`}>
      {chosen.length > 1 ? `${chosen.length} agents` : name}
      <ChevronDown />
    </Button>
  )
  return (
    <div className="flex min-w-0 items-center">
      {parent?.model.provider !== 'demo' && (
        <Popover
          label="Choose an agent"
          align="end"
          className="flex w-80 flex-col gap-2 p-3"
          trigger={trigger}
        >
          <AgentChoices
            {...{ chosen, several }}
            onChange={(next) => onChange(next.join() === usual ? [] : next, {})}
          />
        </Popover>
      )}
      {chosen.join() === 'builtin' && (
        <ModelPicker
          value={model}
          inherited={usual === 'builtin' ? parent?.model : undefined}
          onChange={(next) => onChange(agents, next)}
        />
      )}
    </div>
  )
}
