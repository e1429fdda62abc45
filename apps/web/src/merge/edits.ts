// The server holds a merge's one draft. The browser holds an edit only until the server has it.
import type { ConflictDetail, FileDraft, Merge, MergeChoices, MergeConflict } from '@anabranch/core'
import pLimit from 'p-limit'
import { client } from '../data/client.ts'
import { readDraft, useDraft, writeDraft } from '../data/drafts.ts'
import { queryClient } from '../data/queries.ts'
import { attempt } from '../ui/action.ts'
import { conflictKey, showMerge } from './data.ts'

const PAUSE_MS = 300

const keyOf = ({ id }: Merge, conflict?: MergeConflict) => `merge:${id}:${conflict?.key ?? 'text'}`

/** Each conflict, and undefined for the text that the target is told. */
const partsOf = (merge: Merge) => [undefined, ...merge.conflicts, ...merge.resolved]

export async function saveFileDraft(merge: Merge, { path, key }: MergeConflict, draft: FileDraft) {
  const params = { merge: merge.id }
  await client.call('POST /merges/:merge/drafts', { params, body: { path, key, draft } })
  const shown = { queryKey: conflictKey(merge.id, key) }
  await queryClient.cancelQueries(shown)
  queryClient.setQueriesData<ConflictDetail>(
    shown,
    (detail) => detail && { ...detail, draft, resolution: null },
  )
  void queryClient.invalidateQueries(shown)
  return client.call('GET /merges/:merge', { params })
}

async function send(merge: Merge) {
  for (const conflict of partsOf(merge)) {
    const key = keyOf(merge, conflict)
    const edit = readDraft(key)
    if (edit === undefined) continue
    await showMerge(
      conflict
        ? await saveFileDraft(merge, conflict, edit as FileDraft)
        : await client.call('PATCH /merges/:merge', {
            params: { merge: merge.id },
            body: { text: edit as string },
          }),
    )
    if (readDraft(key) === edit) writeDraft(key, undefined)
  }
}

const oneAtATime = pLimit(1)
let timer: number | undefined

/** Resolves once the server has all that was typed. Await it before any other change to the merge. */
export const sendEdits = (merge: Merge) => oneAtATime(send, merge)

export async function changeMerge(merge: Merge, body: MergeChoices, signal?: AbortSignal): Promise<void> {
  await sendEdits(merge)
  await showMerge(await client.call('PATCH /merges/:merge', { params: { merge: merge.id }, body, signal }))
}

/** An edit that the server does not have yet, and how to make one. */
export function useEdit<Value>(
  merge: Merge,
  conflict?: MergeConflict,
): [Value | null, (value: Value) => void] {
  const [unsent, write] = useDraft<Value | null>(keyOf(merge, conflict), null)
  function edit(value: Value) {
    write(value)
    clearTimeout(timer)
    timer = window.setTimeout(() => attempt(() => sendEdits(merge)), PAUSE_MS)
  }
  return [unsent, edit]
}

export const hasUnsentEdits = (merge: Merge) =>
  partsOf(merge).some((part) => readDraft(keyOf(merge, part)) !== undefined)

export function dropEdits(merge: Merge): void {
  for (const part of partsOf(merge)) writeDraft(keyOf(merge, part), undefined)
}
