import { type Branch, describeService, type Service } from '@anabranch/core'
import { clsx } from 'clsx'
import { Square } from 'lucide-react'
import { openOverlay } from '../state/overlay.ts'
import { useAction } from '../ui/action.ts'
import { IconButton } from '../ui/Button.tsx'
import { stopService, useServices } from './data.ts'

const SHOWN = 2

const isLive = ({ status }: Service) => status === 'running' || status === 'idle'

export function StopService({ branch, service }: { branch: Branch; service: Service }) {
  const stop = useAction(() => stopService(branch.id, service.name))
  if (!isLive(service)) return null
  return (
    <IconButton
      icon={Square}
      label={`Stop ${service.name}`}
      className="-mx-1 *:size-2.5 *:fill-current"
      disabled={stop.pending}
      onClick={() => stop.run()}
    />
  )
}

export function TipServices({ branch }: { branch: Branch }) {
  const services = useServices(branch).filter(({ status }) => status !== 'stopped')
  const showLog = (service: string) => openOverlay({ kind: 'services', branch: branch.id, service })
  const [next, ...others] = services.slice(SHOWN)
  if (services.length === 0) return null
  return (
    <ul aria-label="Services" className="-mb-1 border-t pt-1 text-xs">
      {services.slice(0, SHOWN).map((service) => (
        <li key={service.name} className="flex h-5 items-center gap-1.5">
          <button
            type="button"
            title="Show its log"
            className="flex min-w-0 flex-1 items-center gap-1.5 rounded-sm hover:underline"
            onClick={() => showLog(service.name)}
          >
            <span
              className={clsx(
                'size-1.5 shrink-0 rounded-full',
                service.status === 'running' ? 'bg-done' : service.exitCode ? 'bg-failed' : 'bg-muted',
              )}
            />
            <span className="truncate font-mono">{service.name}</span>
            <span className="ml-auto max-w-1/2 shrink-0 truncate text-muted">{describeService(service)}</span>
          </button>
          <StopService branch={branch} service={service} />
        </li>
      ))}
      {next && (
        <li>
          <button
            type="button"
            className="rounded-sm text-muted hover:underline"
            onClick={() => showLog(next.name)}
          >
            {others.length + 1} more
          </button>
        </li>
      )}
    </ul>
  )
}
