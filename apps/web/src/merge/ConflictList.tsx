import type { BranchId, Merge, MergeChoices, MergeConflict } from '@anabranch/core'
import { Blend, CircleCheck, Sparkles, TriangleAlert } from 'lucide-react'
import { client } from '../data/client.ts'
import { useBranch } from '../state/open-run.ts'
import { selectBranch } from '../state/view.ts'
import { ActionButton, Button } from '../ui/Button.tsx'
import { Checkbox, Select } from '../ui/fields.tsx'
import { revealUnseen } from '../ui/safe-text.ts'
import { ProposalStatus } from './Proposal.tsx'

const KINDS: Record<string, string> = {
  content: 'different edits to the same lines',
  'add-add': 'added twice, differently',
  'edit-delete': 'edited and deleted',
  'rename-delete': 'moved and deleted',
  'rename-rename': 'moved to different places',
  'file-directory': 'a file and a folder',
  binary: 'different binary versions',
  'too-large': 'too large to merge by line',
  symlink: 'different link targets',
  type: 'a file and a link',
  mode: 'executable on one side only',
}

export const describeKind = ({ kind }: MergeConflict) => KINDS[kind] ?? kind

export const SETTLED_BY = {
  rule: 'settled by the rule',
  agent: 'settled by an agent',
  person: 'settled by you',
}

interface ConflictListProps {
  merge: Merge
  onResolve(path: string): void
  onChange(choices: MergeChoices): void
  /** The review is over, since the work goes on in a new branch. */
  onLeave(): void
}

function PreferOption({ id }: { id: BranchId }) {
  return <option value={id}>Prefer {useBranch(id)?.label}</option>
}

export function ConflictList({ merge, onResolve, onChange, onLeave }: ConflictListProps) {
  const sides = [merge.target, ...merge.sources.map(({ branch }) => branch)]
  const ask = () => client.call('POST /merges/:merge/proposal', { params: { merge: merge.id }, body: {} })
  const combine = async () => {
    const sources = [...new Set(merge.conflicts.flatMap(({ branches }) => branches))]
    const { id } = await client.call('POST /combinations', { body: { sources } })
    onLeave()
    selectBranch(id, { reveal: true })
  }
  const rows = [...merge.conflicts.map((conflict) => ({ ...conflict, by: null })), ...merge.resolved]
  if (rows.length === 0) return null
  const canDelegate = merge.conflicts.some(({ delegable }) => delegable)
  return (
    <section aria-label="Conflicts" className="flex flex-col gap-2">
      <h3 className="font-semibold">Conflicts</h3>
      <ul className="divide-y rounded-md border">
        {rows
          .sort((a, b) => (a.path < b.path ? -1 : 1))
          .map((row) => (
            <li key={row.path} className="flex items-center gap-2 py-1.5 pr-1.5 pl-2.5">
              {row.by ? <CircleCheck className="text-done" /> : <TriangleAlert className="text-attention" />}
              <div className="min-w-0 flex-1">
                <code className="wrap-anywhere">{revealUnseen(row.path)}</code>
                <p className="text-sm text-muted">
                  {row.by ? SETTLED_BY[row.by] : describeKind(row)}
                  {merge.drafted?.includes(row.path) && ' · edited, and not marked resolved'}
                </p>
              </div>
              <Button
                size="small"
                aria-label={`${row.by ? 'Change' : 'Resolve'} ${row.path}`}
                onClick={() => onResolve(row.path)}
              >
                {row.by ? 'Change' : 'Resolve'}
              </Button>
            </li>
          ))}
      </ul>
      <div
        hidden={merge.conflicts.length === 0 && !merge.prefer && !merge.takeAll}
        className="flex flex-wrap items-center gap-2"
      >
        <Select
          aria-label="Rule"
          className="h-7! max-w-52"
          value={merge.prefer ?? ''}
          onChange={(prefer) => onChange({ prefer: prefer || null })}
        >
          <option value="">Prefer no side</option>
          {sides.map((id) => (
            <PreferOption key={id} id={id} />
          ))}
        </Select>
        {(canDelegate || merge.takeAll) && (
          <Checkbox checked={merge.takeAll ?? false} onChange={(takeAll) => onChange({ takeAll })}>
            Keep every side's lines
          </Checkbox>
        )}
        {canDelegate && (
          <>
            <ActionButton icon={Sparkles} action={ask}>
              Ask an agent
            </ActionButton>
            <ActionButton
              icon={Blend}
              title="For drafts that cannot merge by line: a new branch writes one version from them"
              action={combine}
            >
              Combine instead
            </ActionButton>
          </>
        )}
      </div>
      <ProposalStatus merge={merge} onResolve={onResolve} />
    </section>
  )
}
