import { type Branch, type Graph, headline, type Step, type StepId } from '@anabranch/core'
import { stateOf } from './exported.ts'
import { html, type Markup } from './markup.ts'

const ROW = 28
const LABELS = 210
const WIDTH = 860
const WIDEST_GAP = 44
/** Steps closer than this are drawn as a line alone. */
const NARROWEST_GAP = 5

/** The run at a glance: a row for each branch, with links to its steps. */
export function mapHtml({ branches, steps }: Graph): Markup {
  const rows = new Map(branches.map((branch, index) => [branch.id, (index + 0.5) * ROW]))
  const byId = new Map(steps.map((step) => [step.id, step]))
  const columns = new Map<StepId | null, number>()
  let last = 1
  for (const step of steps) {
    const before = [step.parent, step.base, ...step.merged].map((id) => columns.get(id) ?? -1)
    columns.set(step.id, Math.max(...before) + 1)
    last = Math.max(last, columns.get(step.id) ?? 0)
  }
  const gap = Math.min(WIDEST_GAP, (WIDTH - LABELS - 12) / last)
  const x = (step: Step) => Math.round(LABELS + (columns.get(step.id) ?? 0) * gap)
  const y = (step: Step) => rows.get(step.branch) ?? ROW / 2

  function edge(fromId: StepId | null, to: Step): string {
    const from = fromId && byId.get(fromId)
    if (!from || (x(from) === x(to) && y(from) === y(to))) return ''
    const middle = (x(from) + x(to)) / 2
    const curve = y(from) === y(to) ? 'L' : `C${middle} ${y(from)} ${middle} ${y(to)} `
    return `M${x(from)} ${y(from)}${curve}${x(to)} ${y(to)}`
  }

  const lines = steps.map((step) => edge(step.parent, step)).join('')
  const joins = steps.flatMap((step) => [step.base, ...step.merged].map((id) => edge(id, step))).join('')
  const dots = (gap < NARROWEST_GAP ? [] : steps).map((step) => {
    const radius = Math.min(step.kind === 'tool' ? 3 : 4.5, gap / 2.2).toFixed(1)
    return html`<a href="#${step.id}" tabindex="-1"><circle class="${step.kind}" cx="${x(step)}" cy="${y(step)}" r="${radius}"><title>${step.alias ?? step.name}</title></circle></a>`
  })
  const label = (branch: Branch) => {
    const top = rows.get(branch.id) ?? 0
    return html`<a href="#${branch.id}"><circle class="${stateOf(branch)}" cx="6" cy="${top}" r="3.5"/><text x="16" y="${top + 4}">${headline(`${branch.number} ${branch.label}`, 28)}</text></a>`
  }
  return html`<nav aria-label="Branches"><svg viewBox="0 0 ${WIDTH} ${branches.length * ROW}"><path d="${lines}"/><path class="join" d="${joins}"/>${dots}${branches.map(label)}</svg></nav>`
}
