import { type Branch, type CheckOutcome, hasPassed, type Step } from '@anabranch/core'
import { stateOf } from './describe.ts'
import { type Span, type Style, styled, type Text, unstyled } from './output.ts'

const STATES: Record<ReturnType<typeof stateOf>, [mark: string, style: Style]> = {
  done: ['●', 'green'],
  ended: ['●', 'green'],
  failed: ['×', 'red'],
  blocked: ['?', 'yellow'],
  waiting: ['?', 'yellow'],
  interrupted: ['■', 'yellow'],
  stopped: ['■', 'dim'],
  queued: ['◌', 'cyan'],
  running: ['▶', 'cyan'],
}

export const dim = (text: string) => styled('dim', text)
export const bold = (text: string) => styled('bold', text)

/** Whatever can be typed back as a name has one colour. */
export const nameText = (name: string) => styled('magenta', name)

export const stateText = (branch: Branch) => styled(STATES[stateOf(branch)][1], stateOf(branch))

export function stateMark(branch: Branch): Span {
  const [mark, style] = STATES[stateOf(branch)]
  return styled(style, mark)
}

export function checkText(check: CheckOutcome | undefined, lead = 'check '): Span {
  if (!check) return ''
  const { passes, runs } = check
  const outcome = runs > 1 ? `passed ${passes} of ${runs}` : passes === 1 ? 'passed' : 'failed'
  return styled(hasPassed(check) ? 'green' : 'red', lead + outcome)
}

/** Cuts a line off at the edge, since a wrapped one would break what is drawn beside it. */
export function clipped(line: readonly Span[], width: number): Span[] {
  if (line.map(unstyled).join('').length <= width) return [...line]
  let room = width - 1
  const kept = line.map((span) => {
    const text = unstyled(span).slice(0, Math.max(room, 0))
    room -= text.length
    return typeof span === 'string' ? text : { ...span, text }
  })
  return [...kept, dim('…')]
}

export function patchText(patch: string): Text {
  let inHeader = true
  return patch
    .replace(/\n$/, '')
    .split(/(?<=\n)/)
    .map((line) => {
      inHeader = line.startsWith('diff ') || (inHeader && !line.startsWith('@@'))
      const style = inHeader
        ? 'bold'
        : ({ '+': 'green', '-': 'red', '@': 'cyan' } as const)[line[0] as string]
      return style ? styled(style, line) : line
    })
}

/** What `step` is called on the command line, while its branch exists. */
export const stepName = (step: Step, branch: Pick<Branch, 'number'> | undefined) =>
  branch ? `${branch.number}@${step.depth}` : step.id
