import {
  type Branch,
  counted,
  formatSpend,
  type Graph,
  headline,
  latestChecks,
  type Step,
  splitChecks,
} from '@anabranch/core'
import { changesOf, costOf, outcomeOf } from '../terminal/describe.ts'
import { joined, type Span, screenWidth, styled, type Text, unstyled } from '../terminal/output.ts'
import {
  bold,
  checkText,
  clipped,
  dim,
  nameText,
  stateMark,
  stateText,
  stepName,
} from '../terminal/styles.ts'
import { drawLanes } from './lanes.ts'
import { type GraphView, graphNodes } from './nodes.ts'

/** Text lines up in one column, unless that would put it further out than this. */
const GUTTER = 13

const spaced = (spans: readonly Span[]) =>
  spans.filter(unstyled).flatMap((span, at) => (at === 0 ? [span] : ['  ', span]))

function tipLines(branch: Branch, head: Step, room: number): Span[][] {
  const { number, label, result, approval, archived } = branch
  // A merge or an edit after the last turn has other files than those that the result's check saw.
  const checks = latestChecks([head, { check: result?.filesChangedSince ? undefined : result?.check }])
  const check = result?.check ? splitChecks(checks, [result.check.command]).check : checks[0]
  const said = approval
    ? `Waits for approval: ${approval.command}`
    : (head.kind !== 'merge' && head.kind !== 'edit' && result?.summary) || head.name
  const facts = [
    stateText(branch),
    dim(result?.filesChangedSince ? 'files changed since' : ''),
    checkText(check),
    changesOf(branch.changes),
    dim(costOf(branch)),
    dim(archived ? 'archived' : ''),
  ]
  // On a narrow screen the label gives way first.
  const free =
    room -
    spaced([number, ...facts])
      .map(unstyled)
      .join('').length -
    2
  const shortLabel = headline(label, Math.max(10, Math.min(40, free)))
  return [spaced([nameText(number), bold(shortLabel), ...facts]), [dim(headline(said, 160))]]
}

export function drawGraph(graph: Graph, view: GraphView): Text {
  const { run } = graph
  const branches = new Map(graph.branches.map((branch) => [branch.id, branch]))
  const nodes = graphNodes(graph, view)
  const stepLine = (step: Step) =>
    spaced([
      nameText(stepName(step, branches.get(step.branch))),
      step.alias ? bold(step.alias) : step.name,
      styled(step.detail.failed ? 'red' : 'dim', outcomeOf(step)),
      checkText(step.check),
    ])

  const lanes = drawLanes(nodes)
  const widths = lanes.map(({ below, link }) => Math.max(below.length, link?.length ?? 0) + 1)
  const gutter = Math.min(
    GUTTER,
    widths.reduce((most, width) => Math.max(most, width), 0),
  )
  const rows = lanes.flatMap(({ left, right, link, below }, at): Span[][] => {
    const { step, tip } = nodes[at] as (typeof nodes)[number]
    const mark = tip ? stateMark(tip) : step.bookmarked ? styled('yellow', '★') : '○'
    const width = Math.max(gutter, widths[at] ?? 0)
    const [first = [], second] = tip ? tipLines(tip, step, screenWidth() - width) : [stepLine(step)]
    const row = [dim(left), mark, dim(` ${right}`.padEnd(width - left.length - 1)), ...first]
    if (second) return [row, [dim((link ?? below).trimEnd().padEnd(width)), ...second]]
    return link ? [row, [dim(link.trimEnd())]] : [row]
  })

  const hidden = view.archived ? 0 : graph.branches.filter(({ archived }) => archived).length
  const heading = spaced([
    bold(headline(run.title)),
    dim(run.id),
    counted(run.branches, 'branch', 'branches'),
    run.scripted ? 'scripted' : formatSpend(run),
  ])
  const footer = hidden > 0 ? [[dim(`${hidden} archived, which --archived shows`)]] : []
  return joined(
    [heading, [], ...rows, ...footer].map((line) => clipped(line, screenWidth())),
    '\n',
  )
}
