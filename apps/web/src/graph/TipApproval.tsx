import type { AnswerApproval, Approval, Branch } from '@anabranch/core'
import { ChevronDown } from 'lucide-react'
import { answerApproval } from '../state/branch-actions.ts'
import { useGraphPart } from '../state/open-run.ts'
import { useAction } from '../ui/action.ts'
import { Button } from '../ui/Button.tsx'
import { Menu, MenuItem } from '../ui/Menu.tsx'
import { revealUnseen } from '../ui/safe-text.ts'

export function ApprovalBody({ branch, approval }: { branch: Branch; approval: Approval }) {
  const hasProject = useGraphPart((graph) => graph.run.project !== null)
  const answer = useAction((decision: AnswerApproval['decision']) =>
    answerApproval(branch, { decision, call: approval.call }),
  )
  const more = (
    <Button size="small" aria-label="More ways to allow" className="px-1!" disabled={answer.pending}>
      <ChevronDown />
    </Button>
  )
  return (
    <>
      {/* All of the command can be read here: nobody should allow what was cut off. */}
      <pre
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
        tabIndex={0}
        className="nowheel max-h-32 cursor-text overflow-auto rounded bg-canvas px-1.5 py-1 whitespace-pre-wrap wrap-anywhere select-text"
      >
        {revealUnseen(approval.command)}
      </pre>
      <p className="text-xs text-muted">
        {approval.tool ? 'An MCP call. A fork does not undo it.' : 'It would run outside a sandbox.'}
      </p>
      <div className="flex gap-1">
        <Button size="small" variant="primary" disabled={answer.pending} onClick={() => answer.run('once')}>
          Allow once
        </Button>
        <Menu trigger={more} align="start">
          <MenuItem
            hint={`${approval.tool ? 'This tool' : 'Any command or MCP call'}, in any of its branches`}
            onSelect={() => answer.run('run')}
          >
            Allow for this run
          </MenuItem>
          <MenuItem
            hint={`${approval.tool ? 'This tool' : 'This exact command'}, in this project`}
            disabled={!hasProject}
            onSelect={() => answer.run('always')}
          >
            Always allow
          </MenuItem>
        </Menu>
        <Button size="small" className="ml-auto" disabled={answer.pending} onClick={() => answer.run('deny')}>
          Deny
        </Button>
      </div>
    </>
  )
}
