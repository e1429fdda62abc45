import { counted, MCP_FILE } from '@anabranch/core'
import { Plug } from 'lucide-react'
import { client } from '../data/client.ts'
import { useApi } from '../data/queries.ts'
import { ActionButton } from '../ui/Button.tsx'
import { Card } from '../ui/Card.tsx'
import { revealUnseen } from '../ui/safe-text.ts'
import { ErrorNote } from '../ui/states.tsx'

/** A project's MCP servers, in full, since approving them lets them run. */
export function McpServers({ project }: { project: string }) {
  const { data, refetch } = useApi('fresh', 'GET /mcp', { query: { project } })
  const approved = data?.state === 'approved'
  const toggle = (digest: string) =>
    (approved
      ? client.call('POST /mcp/revoke', { body: { project } })
      : client.call('POST /mcp/approve', { body: { project, digest } })
    ).finally(refetch)
  if (!data?.digest) return <ErrorNote error={data?.problem} onRetry={refetch} />
  const { digest, servers, notices = [] } = data
  return (
    <Card
      label="MCP servers"
      icon={Plug}
      attention={!approved}
      title={`${counted(servers.length, 'MCP server')} in ${MCP_FILE}`}
      description={
        approved
          ? 'Approved. New runs get their tools.'
          : 'Nothing starts until you approve. Servers run with your rights, outside any sandbox.'
      }
      button={<ActionButton action={() => toggle(digest)}>{approved ? 'Revoke' : 'Approve'}</ActionButton>}
    >
      {servers.map(({ name, target, given }) => (
        <div key={name} className="rounded bg-canvas px-2 py-1.5 wrap-anywhere">
          <p className="font-medium">{revealUnseen(name)}</p>
          {!approved && (
            <pre className="whitespace-pre-wrap">{revealUnseen([target, ...given].join('\n'))}</pre>
          )}
        </div>
      ))}
      {notices.map(({ message }) => (
        <p key={message} className="text-sm text-attention wrap-anywhere">
          {revealUnseen(message)}
        </p>
      ))}
    </Card>
  )
}
