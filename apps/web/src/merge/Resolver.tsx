import type {
  BranchId,
  ConflictDetail,
  FileDraft,
  FileResolution,
  Merge,
  MergeConflict,
} from '@anabranch/core'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { ArrowLeft, Check, Pencil, Sparkles, Undo2 } from 'lucide-react'
import { client } from '../data/client.ts'
import { PlainText } from '../diff/PlainText.tsx'
import { useBranch } from '../state/open-run.ts'
import { attempt, useFormAction } from '../ui/action.ts'
import { Button } from '../ui/Button.tsx'
import { Dialog } from '../ui/Dialog.tsx'
import { TextArea } from '../ui/fields.tsx'
import { restoreEndings, withLineFeeds } from '../ui/line-endings.ts'
import { revealUnseen } from '../ui/safe-text.ts'
import { ErrorNote, Loading, Note } from '../ui/states.tsx'
import { describeKind, SETTLED_BY } from './ConflictList.tsx'
import { conflictKey, showMerge } from './data.ts'
import { hasUnsentEdits, sendEdits, useEdit } from './edits.ts'
import { HunkList } from './HunkList.tsx'
import { assemble, draftOf, keepingTyped, resolutionOf, restoringTyped, withEndingsOf } from './hunks.ts'
import { FileProposal } from './Proposal.tsx'
import { useLabels } from './SideHeading.tsx'
import { WholeFileChoice } from './WholeFileChoice.tsx'

interface ResolverProps {
  merge: Merge
  conflict: MergeConflict
  /** To another conflict, or with null back to the review. */
  onGo(path: string | null): void
}

function useDetail({ id, proposal }: Merge, { path, key }: MergeConflict) {
  const agent = useBranch(proposal?.branch)
  const { data, error } = useQuery({
    queryKey: [...conflictKey(id, key), agent?.id, agent?.result && agent.head],
    queryFn: ({ signal }) =>
      client.call('GET /merges/:merge/conflict', { params: { merge: id }, query: { path }, signal }),
    placeholderData: keepPreviousData,
    gcTime: 0,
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
  const restore = draft.replaced?.whole && (
    <Button size="small" icon={Undo2} onClick={() => onChange(restoringTyped(draft, 'whole'))}>
      Restore my whole file
    </Button>
  )
  if (draft.whole !== null) {
    return (
      <div className="flex gap-2">
        <Button size="small" onClick={() => onChange({ ...draft, whole: null })}>
          Drop this text
        </Button>
        {restore}
      </div>
    )
  }
  if (!segments) return restore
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
          onClick={() =>
            onChange({ ...draft, whole: assemble(segments, withEndingsOf(segments, draft).hunks) })
          }
        >
          Edit the whole file
        </Button>
      )}
      {restore}
    </div>
  )
}

/** How the file stands, where its hunks and its text cannot show that. */
function ResolutionNotes({
  by,
  conflict: { resolution, earlierText },
}: {
  by: keyof typeof SETTLED_BY | undefined
  conflict: ConflictDetail
}) {
  const outcome =
    resolution &&
    ('delete' in resolution
      ? ': it is removed'
      : 'base64' in resolution
        ? ', with bytes that cannot be shown here'
        : '')
  return (
    <>
      {by && resolution && (
        <Note>
          This file is {SETTLED_BY[by]}
          {outcome}. A change here takes the place of that.
        </Note>
      )}
      {earlierText.length > 0 && (
        <Note tone="attention">
          <details>
            <summary className="cursor-pointer">
              The conflict has changed since you typed in it. Show that text
            </summary>
            {earlierText.map((text) => (
              <PlainText key={text} text={text} className="mt-2 rounded-md border bg-surface px-2 py-1.5" />
            ))}
          </details>
        </Note>
      )}
    </>
  )
}

function useResolving({ merge, conflict: { path, key }, onGo }: ResolverProps) {
  const params = { merge: merge.id }
  const showNextConflict = async (changed: Merge) =>
    onGo((await showMerge(changed)).conflicts[0]?.path ?? null)
  const { run: start, ...state } = useFormAction((work: () => Promise<unknown>) =>
    sendEdits(merge).then(work),
  )
  const run = (work: () => Promise<unknown>) => state.pending || start(work)
  return {
    ...state,
    resolve: (resolution: FileResolution) =>
      run(() =>
        client
          .call('POST /merges/:merge/resolutions', { params, body: { path, key, resolution, hold: true } })
          .then(showNextConflict),
      ),
    accept: () =>
      run(() =>
        client
          .call('POST /merges/:merge/proposal/accept', { params, body: { path, hold: true } })
          .then(showNextConflict),
      ),
    ask: (hunks?: FileDraft['hunks']) =>
      run(() => client.call('POST /merges/:merge/proposal', { params, body: { path, hunks } })),
    /** The review shows the file as the server has it, so the server gets the last edit first. */
    goBack() {
      if (!hasUnsentEdits(merge)) return onGo(null)
      attempt(() => sendEdits(merge).finally(() => onGo(null)))
    },
  }
}

export function Resolver(props: ResolverProps) {
  const { merge, conflict } = props
  const { detail, agent, error } = useDetail(merge, conflict)
  const resolving = useResolving(props)
  const [unsent, edit] = useEdit<FileDraft>(merge, conflict)
  const segments = detail?.segments ?? []
  const shown = detail && (unsent ? { ...detail, resolution: null, draft: unsent } : detail)
  const draft = shown ? draftOf(shown) : { hunks: [], whole: null }
  const setDraft = (next: FileDraft) => edit(keepingTyped(draft, next))
  const resolution = shown && (shown.resolution ?? resolutionOf(segments, draft))
  const submit = () => resolution && resolving.resolve(resolution)
  const askAbout = (index: number) => resolving.ask(withEndingsOf(segments, draft).hunks.with(index, null))

  const hasLines = draft.hunks.length > 0 || draft.whole !== null
  const footer = (
    <>
      <Button icon={ArrowLeft} className="mr-auto" onClick={resolving.goBack}>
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
      onClose={resolving.goBack}
      onSubmit={submit}
      footer={footer}
    >
      <div className="flex flex-col gap-3">
        <div className="sticky top-0 z-2 bg-surface empty:hidden">
          <ErrorNote error={resolving.error ?? error} />
        </div>
        {!detail && !error && <Loading />}
        {shown && (
          <ResolutionNotes by={merge.resolved.find(({ key }) => key === conflict.key)?.by} conflict={shown} />
        )}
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
            value={withLineFeeds(draft.whole)}
            onChange={(typed) => setDraft({ ...draft, whole: restoreEndings(draft.whole ?? '', typed) })}
          />
        )}
        {detail && draft.whole === null && hasLines && (
          <HunkList
            conflict={detail}
            segments={segments}
            draft={draft}
            onChange={setDraft}
            onAsk={askAbout}
          />
        )}
        {shown && !hasLines && <WholeFileChoice conflict={shown} onChoose={resolving.resolve} />}
      </div>
    </Dialog>
  )
}
