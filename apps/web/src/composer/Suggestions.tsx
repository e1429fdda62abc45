import { Check, Plus } from 'lucide-react'
import { useApi } from '../data/queries.ts'
import { useRun } from '../state/open-run.ts'

/** In the demo, the prompts that its script can answer. */
export function useSuggestions() {
  const scripted = useRun()?.scripted
  const { data } = useApi('fixed', 'GET /demo', scripted ? {} : null)
  return (scripted && data?.forks) || []
}

export function Suggestions({
  chosen,
  onToggle,
}: {
  chosen: readonly string[]
  onToggle(prompt: string): void
}) {
  const suggestions = useSuggestions()
  if (suggestions.length === 0) return null
  return (
    <fieldset aria-label="Scripted forks" className="flex min-w-0 flex-wrap items-center gap-1 text-sm">
      <span className="text-muted">Try</span>
      {suggestions.map(({ label, prompt }) => (
        <button
          key={label}
          type="button"
          title={prompt}
          aria-pressed={chosen.includes(prompt)}
          onClick={() => onToggle(prompt)}
          className="inline-flex h-6 items-center gap-1 rounded-full border pr-2 pl-1.5 transition-colors hover:bg-hover aria-pressed:border-accent aria-pressed:text-accent"
        >
          {chosen.includes(prompt) ? <Check className="size-3" /> : <Plus className="size-3 text-muted" />}
          {label}
        </button>
      ))}
    </fieldset>
  )
}
