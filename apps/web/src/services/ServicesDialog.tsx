import { type Branch, type BranchId, describeService, type Service } from '@anabranch/core'
import { useState } from 'react'
import { useApi } from '../data/queries.ts'
import { useBranch } from '../state/open-run.ts'
import { closeOverlay } from '../state/overlay.ts'
import { Dialog } from '../ui/Dialog.tsx'
import { LiveOutput } from '../ui/LiveOutput.tsx'
import { revealUnseen, terminalText } from '../ui/safe-text.ts'
import { ErrorNote } from '../ui/states.tsx'
import { useServices } from './data.ts'
import { StopService } from './TipServices.tsx'

function Log({ branch, service }: { branch: BranchId; service: Service }) {
  const input = { params: { branch, service: service.name } }
  const { data, error } = useApi('fresh', 'GET /branches/:branch/services/:service/log', input, {
    refetchInterval: 1000,
    keepPrevious: true,
  })
  if (service.status === 'idle')
    return (
      <p className="text-muted">It is not running now, and starts again when the branch next needs it.</p>
    )
  if (error) return <ErrorNote error={error} />
  const text = terminalText(data?.text ?? '')
  return <LiveOutput label={`Log of ${service.name}`} text={text} />
}

function Services({ branch, first }: { branch: Branch; first: string }) {
  const services = useServices(branch)
  const [chosen, choose] = useState(first)
  const shown = services.find(({ name }) => name === chosen)
  return (
    <div className="flex flex-col gap-2">
      <ul>
        {services.map((service) => (
          <li key={service.name} className="flex h-7 items-center gap-2">
            <button
              type="button"
              aria-pressed={service === shown}
              className="flex min-w-0 flex-1 gap-3 rounded-sm text-left hover:underline aria-pressed:font-semibold"
              onClick={() => choose(service.name)}
            >
              <span className="shrink-0 font-mono">{service.name}</span>
              <span className="shrink-0 font-normal text-muted">{describeService(service)}</span>
              <span className="truncate font-mono font-normal text-muted">
                {revealUnseen(service.command)}
              </span>
            </button>
            <StopService branch={branch} service={service} />
          </li>
        ))}
      </ul>
      {shown && <Log key={shown.name} branch={branch.id} service={shown} />}
    </div>
  )
}

export function ServicesDialog({ branch: id, service }: { branch: BranchId; service: string }) {
  const branch = useBranch(id)
  return (
    <Dialog title={`Services of ${branch?.label ?? 'a deleted branch'}`} size="large" onClose={closeOverlay}>
      {branch && <Services branch={branch} first={service} />}
    </Dialog>
  )
}
