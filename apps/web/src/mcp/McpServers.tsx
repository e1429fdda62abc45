import { counted, MCP_FILE } from '@anabranch/core'
import { Plug } from 'lucide-react'
import { client } from '../data/client.ts'
import { useApi } from '../data/queries.ts'
import { useAction } from '../ui/action.ts'
import { Button } from '../ui/Button.tsx'
import { revealUnseen } from '../ui/safe-text.ts'
import { ErrorNote } from '../ui/states.tsx'

/** A project's MCP servers, in full, since approving them lets them run. */
export function McpServers({ project }: { project: string }) {
  const { data, refetch } = useApi('fresh', 'GET /mcp', { query: { project } })
  const approved = data?.state === 'approved'
  const toggle = useAction((digest: string) =>
    (approved
      ? client.call('POST /mcp/revoke', { body: { project } })
      : client.call('POST /mcp/approve', { body: { project, digest } })
    ).finally(refetch),
  )
  if (!data?.digest) return <ErrorNote error={data?.problem} onRetry={refetch} />
  const { digest, servers } = data
  return (
    <section aria-label="MCP servers" className="flex flex-col gap-2 rounded-md border bg-surface p-3">
      <div className="flex items-center gap-3">
        <div className="flex-1">
          <h2 className="flex items-center gap-2 font-semibold">
            <Plug className={approved ? 'text-muted' : 'text-attention'} />
            {counted(servers.length, 'MCP server')} in {MCP_FILE}
          </h2>
          <p className="text-sm text-muted">
            {approved
              ? 'Approved. New runs get their tools.'
              : 'Nothing starts until you approve. Servers run with your rights, outside any sandbox.'}
          </p>
        </div>
        <Button busy={toggle.pending} onClick={() => toggle.run(digest)}>
          {approved ? 'Revoke' : 'Approve'}
        </Button>
      </div>
      {servers.map(({ name, target, given }) => (
        <div key={name} className="rounded bg-canvas px-2 py-1.5 wrap-anywhere">
          <p className="font-medium">{revealUnseen(name)}</p>
          {!approved && (
            <pre className="whitespace-pre-wrap">{revealUnseen([target, ...given].join('\n'))}</pre>
          )}
        </div>
      ))}
    </section>
  )
}
