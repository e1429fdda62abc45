import type { BranchId, ConflictDetail, FileResolution, Merge, MergeConflict } from '@anabranch/core'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { ArrowLeft, Check, Pencil, Sparkles } from 'lucide-react'
import { client } from '../data/client.ts'
import { useDraft } from '../data/drafts.ts'
import { useBranch } from '../state/open-run.ts'
import { useFormAction } from '../ui/action.ts'
import { Button } from '../ui/Button.tsx'
import { Dialog } from '../ui/Dialog.tsx'
import { TextArea } from '../ui/fields.tsx'
import { revealUnseen } from '../ui/safe-text.ts'
import { ErrorNote, Loading, Note } from '../ui/states.tsx'
import { describeKind } from './ConflictList.tsx'
import { draftKey, showMerge } from './data.ts'
import { HunkList } from './HunkList.tsx'
import { assemble, type FileDraft, hunksOf, resolutionOf, withEndingsOf } from './hunks.ts'
import { FileProposal } from './Proposal.tsx'
import { useLabels } from './SideHeading.tsx'
import { WholeFileChoice } from './WholeFileChoice.tsx'

interface ResolverProps {
  merge: Merge
  conflict: MergeConflict
  /** To another conflict, or with null back to the review. */
  onGo(path: string | null): void
}

const UNDECIDED: FileDraft = { hunks: [], whole: null }

function useDetail({ id, proposal }: Merge, { path, key }: MergeConflict) {
  const agent = useBranch(proposal?.branch)
  const { data, error } = useQuery({
    queryKey: ['fixed', 'conflict', id, key, agent?.id, agent?.result && agent.head],
    queryFn: ({ signal }) =>
      client.call('GET /merges/:merge/conflict', { params: { merge: id }, query: { path }, signal }),
    placeholderData: keepPreviousData,
  })
  return { agent, error, detail: data?.key === key ? data : undefined }
}

function TakeEverywhere({ side, onTake }: { side: BranchId; onTake(): void }) {
  return (
    <Button size="small" className="max-w-72" onClick={onTake}>
      <span className="truncate">Take every hunk from {useLabels([side])}</span>
    </Button>
  )
}

interface FileToolsProps {
  conflict: ConflictDetail
  draft: FileDraft
  onChange(draft: FileDraft): void
}

function FileTools({ conflict: { segments, sides, editable }, draft, onChange }: FileToolsProps) {
  if (draft.whole !== null) {
    return (
      <Button size="small" className="self-start" onClick={() => onChange({ ...draft, whole: null })}>
        Drop this text
      </Button>
    )
  }
  if (!segments) return null
  const takeAll = (side: BranchId) => onChange({ ...draft, hunks: draft.hunks.map(() => ({ take: [side] })) })
  return (
    <div className="flex flex-wrap gap-2">
      {draft.hunks.length > 1 &&
        sides.map(({ branch }) => (
          <TakeEverywhere key={branch} side={branch} onTake={() => takeAll(branch)} />
        ))}
      {editable && (
        <Button
          size="small"
          icon={Pencil}
          onClick={() => onChange({ ...draft, whole: assemble(segments, draft.hunks) })}
        >
          Edit the whole file
        </Button>
      )}
    </div>
  )
}

function useResolving({ merge, conflict: { path, key }, onGo }: ResolverProps) {
  const params = { merge: merge.id }
  const goOn = async (changed: Merge) => onGo((await showMerge(changed)).conflicts[0]?.path ?? null)
  const { run, ...state } = useFormAction((work: () => Promise<unknown>) => work())
  return {
    ...state,
    resolve: (resolution: FileResolution) =>
      run(() =>
        client
          .call('POST /merges/:merge/resolutions', { params, body: { path, key, resolution, hold: true } })
          .then(goOn),
      ),
    accept: () =>
      run(() =>
        client.call('POST /merges/:merge/proposal/accept', { params, body: { path, hold: true } }).then(goOn),
      ),
    ask: (hunks?: FileDraft['hunks']) =>
      run(() => client.call('POST /merges/:merge/proposal', { params, body: { path, hunks } })),
  }
}

export function Resolver(props: ResolverProps) {
  const { merge, conflict, onGo } = props
  const { detail, agent, error } = useDetail(merge, conflict)
  const resolving = useResolving(props)
  const [saved, setDraft] = useDraft(draftKey(merge, conflict), UNDECIDED)
  const segments = detail?.segments ?? []
  const draft = { ...saved, hunks: hunksOf(segments).map((_, index) => saved.hunks[index] ?? null) }
  const resolution = detail && resolutionOf(segments, draft)
  const submit = () => resolution && !resolving.pending && resolving.resolve(resolution)
  const askAbout = (index: number) => resolving.ask(withEndingsOf(segments, draft).hunks.with(index, null))

  const hasLines = draft.hunks.length > 0 || draft.whole !== null
  const footer = (
    <>
      <Button icon={ArrowLeft} className="mr-auto" onClick={() => onGo(null)}>
        Back to the review
      </Button>
      {draft.hunks.length > 0 && draft.whole === null && (
        <p role="status" className="text-muted tabular-nums">
          {draft.hunks.filter(Boolean).length} of {draft.hunks.length} decided
        </p>
      )}
      {detail?.delegable && !hasLines && (
        <Button icon={Sparkles} onClick={() => resolving.ask()}>
          Ask an agent
        </Button>
      )}
      {hasLines && (
        <Button
          variant="primary"
          icon={Check}
          keys="Mod+Enter"
          busy={resolving.pending}
          disabled={!resolution}
          onClick={submit}
        >
          Mark resolved
        </Button>
      )}
    </>
  )
  return (
    <Dialog
      key={conflict.path}
      title={`Resolve ${revealUnseen(conflict.path)}`}
      description={`${describeKind(conflict)} · ${merge.resolved.length} of ${merge.resolved.length + merge.conflicts.length} settled`}
      size={conflict.kind === 'content' || conflict.kind === 'add-add' ? 'full' : 'large'}
      onClose={() => onGo(null)}
      onSubmit={submit}
      footer={footer}
    >
      <div className="flex flex-col gap-3">
        <div className="sticky top-0 z-2 bg-surface empty:hidden">
          <ErrorNote error={resolving.error ?? error} />
        </div>
        {!detail && !error && <Loading />}
        {detail && agent && draft.whole === null && (
          <FileProposal
            branch={agent}
            conflict={detail}
            onAccept={resolving.accept}
            onEdit={(whole) => setDraft({ ...draft, whole })}
          />
        )}
        {detail && !detail.editable && hasLines && (
          <Note>
            This file is not UTF-8, so it cannot be edited here. Taking a side keeps its bytes exactly.
          </Note>
        )}
        {detail && <FileTools conflict={detail} draft={draft} onChange={setDraft} />}
        {draft.whole !== null && (
          <TextArea
            aria-label="The whole file"
            dir="ltr"
            spellCheck={false}
            className="min-h-64 font-mono text-sm"
            value={draft.whole}
            onChange={(whole) => setDraft({ ...draft, whole })}
          />
        )}
        {detail && draft.whole === null && hasLines && (
          <HunkList
            conflict={detail}
            segments={segments}
            choices={draft.hunks}
            onChoose={(index, choice) => setDraft({ ...draft, hunks: draft.hunks.with(index, choice) })}
            onAsk={askAbout}
          />
        )}
        {detail && !hasLines && <WholeFileChoice conflict={detail} onChoose={resolving.resolve} />}
      </div>
    </Dialog>
  )
}
