import { counted } from '@anabranch/core'
import { FileSymlink } from 'lucide-react'
import { client } from '../data/client.ts'
import { useApi } from '../data/queries.ts'
import { ActionButton } from '../ui/Button.tsx'
import { Card } from '../ui/Card.tsx'
import { revealUnseen } from '../ui/safe-text.ts'

/** Asks before a project's instructions may link to or import files outside it. */
export function OutsideFiles({ project }: { project: string }) {
  const { data, refetch } = useApi('fresh', 'GET /instructions', { query: { project } })
  const waits = Boolean(data?.waiting.length)
  const paths = (waits ? data?.waiting : data?.allowed) ?? []
  if (paths.length === 0) return null
  const toggle = () =>
    (waits
      ? client.call('POST /instructions/allow', { body: { project, paths } })
      : client.call('POST /instructions/revoke', { body: { project } })
    ).finally(refetch)
  return (
    <Card
      label="Instructions outside the project"
      icon={FileSymlink}
      attention={waits}
      title={`The instructions name ${counted(paths.length, 'file')} outside the project`}
      description={
        waits
          ? 'The model is sent none of this until you allow it.'
          : 'Allowed. New runs send this to the model.'
      }
      button={<ActionButton action={toggle}>{waits ? 'Allow' : 'Revoke'}</ActionButton>}
    >
      <pre className="rounded bg-canvas px-2 py-1.5 whitespace-pre-wrap wrap-anywhere">
        {paths.map(revealUnseen).join('\n')}
      </pre>
    </Card>
  )
}
