import { createHash } from 'node:crypto'
import {
  agentTitle,
  type Branch,
  counted,
  formatSpend,
  formatUsd,
  type Graph,
  type Run,
  type Step,
  type StepId,
} from '@anabranch/core'
import { stateOf } from './exported.ts'
import { mapHtml } from './html-map.ts'
import { STYLE } from './html-style.ts'
import { html, Markup } from './markup.ts'

/** The page has no script, loads nothing and sends nothing. */
function policy(): string {
  const style = createHash('sha256').update(STYLE).digest('base64')
  return `default-src 'none'; style-src 'sha256-${style}'; img-src data:; base-uri 'none'; form-action 'none'`
}

function costs(run: Run): string[] {
  if (run.scripted) return ['scripted demo']
  const imported = run.importedSpend ? [`imported log: ${formatUsd(run.importedSpend.costUsd)}`] : []
  return run.importedSpend && run.costUsd === 0 ? imported : [formatSpend(run), ...imported]
}

function opening(graph: Graph): Markup {
  const { run, branches, steps } = graph
  const day = new Date(run.createdAt).toISOString().slice(0, 10)
  const facts = [
    day,
    counted(branches.length, 'branch', 'branches'),
    counted(steps.length, 'step'),
    ...costs(run),
  ]
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${new Markup(policy())}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>${run.title}</title>
<style>${new Markup(STYLE)}</style>
</head>
<body>
<header id="top"><h1 dir="auto">${run.title}</h1><p class="note">${facts.join(' · ')}</p></header>
${mapHtml(graph)}
<main>
`
}

function branchOpening(branch: Branch, from: Step | undefined, head: Step | undefined): Markup {
  const model = head?.detail.imported
    ? 'imported, without files'
    : branch.model.model || agentTitle(branch.agent)
  const link = from && html`<a href="#${from.id}">${from.alias ?? from.name}</a>`
  return html`<section id="${branch.id}">
<header><h2><span class="number">${branch.number}</span> ${branch.label}</h2><span class="note">${model}</span><span class="state ${stateOf(branch)}">${stateOf(branch)}</span><a class="state" href="#top">Top</a></header>
${link && html`<p class="note">${branch.forkedFrom ? 'Forked after' : 'Started by'} ${link}</p>`}
`
}

/** A summary that only repeats the last reply is left out. */
function branchClosing({ result }: Branch, head: Step | undefined): Markup {
  const check = result?.check
  const parts = [
    result &&
      (head?.kind === 'tool' || result.reason) &&
      html`<p class="plain" dir="auto">${result.summary}</p>`,
    check && html`<p class="plain"><code>${check.command}</code> passed ${check.passes} of ${check.runs}</p>`,
  ].filter((part) => part instanceof Markup)
  return html`${parts.length > 0 && html`<div class="result"><h3>Result</h3>${parts}</div>`}</section>\n`
}

/** Gives each step to one branch: its own, or if that is gone, the first that has it in its history. */
function stepsByBranch({ branches, steps }: Graph, byId: ReadonlyMap<StepId | null, Step>) {
  const own = new Map(branches.map((branch) => [branch.id, [] as Step[]]))
  const heirs = new Map<StepId | null, Step[] | undefined>(
    branches.map(({ id, head }) => [head, own.get(id)]),
  )
  for (const step of steps.toReversed()) {
    const list = own.get(step.branch) ?? heirs.get(step.id)
    list?.push(step)
    if (byId.has(step.parent)) heirs.set(step.parent, list)
  }
  for (const list of own.values()) list.reverse()
  return own
}

/** A run as one page. `render` gives `htmlSteps` of some steps, in pieces. */
export async function* htmlPage(graph: Graph, render: (steps: readonly Step[]) => AsyncIterable<string>) {
  const byId = new Map<StepId | null, Step>(graph.steps.map((step) => [step.id, step]))
  const own = stepsByBranch(graph, byId)
  yield opening(graph).text
  for (const branch of graph.branches) {
    const steps = own.get(branch.id) ?? []
    const from = byId.get(branch.forkedFrom ?? steps[0]?.base ?? null)
    yield branchOpening(branch, from, byId.get(branch.head)).text
    yield* render(steps)
    yield branchClosing(branch, byId.get(branch.head)).text
  }
  yield '</main>\n<footer>A read-only copy of a run, exported from Anabranch.</footer>\n</body>\n</html>\n'
}
