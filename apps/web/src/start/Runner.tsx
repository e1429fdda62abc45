import type { RunnerInfo } from '@anabranch/core'
import { ShieldAlert, ShieldCheck } from 'lucide-react'
import { useApi } from '../data/queries.ts'
import { Button } from '../ui/Button.tsx'
import { CopyBox } from '../ui/CopyButton.tsx'
import { Popover } from '../ui/Popover.tsx'

// A restarted server may have another runner, and a reconnection refreshes this topic.
export const useRunner = (): RunnerInfo | undefined => useApi('models', 'GET /status', {}).data?.runner

/** Which runner is in use, why, and how to get the better one. */
export function RunnerBadge() {
  const runner = useRunner()
  if (!runner) return null
  const Icon = runner.sandboxed ? ShieldCheck : ShieldAlert
  const trigger = (
    <Button variant="ghost" size="small">
      <Icon className={runner.sandboxed ? 'text-done' : 'text-attention'} />
      {runner.sandboxed ? 'Sandboxed' : 'No sandbox'}
    </Button>
  )
  return (
    <Popover
      label="How commands run"
      align="end"
      className="flex w-90 flex-col gap-1.5 p-3"
      trigger={trigger}
    >
      <p className="font-semibold">Commands use the {runner.name} runner</p>
      <p>
        {runner.sandboxed
          ? "Each runs in a sandbox, where it can change only its own branch's files."
          : "Each runs in its branch's own copy of the folder, but nothing keeps it there. So it waits for your approval."}
      </p>
      <p className="wrap-anywhere text-muted">{runner.reason}</p>
      {runner.hint && <p className="wrap-anywhere">{runner.hint}</p>}
      {runner.commands?.map((command) => (
        <CopyBox key={command} text={command} label="Copy the command" />
      ))}
      {!runner.sandboxed && <Offer />}
    </Popover>
  )
}

/** Asked for only once the popover is open, since an engine can be slow to answer. */
function Offer() {
  const offer = useApi('fresh', 'GET /status/offer', {}).data?.offer
  return offer && <p className="wrap-anywhere">{offer}</p>
}
