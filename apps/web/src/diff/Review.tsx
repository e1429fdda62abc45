import type { BranchId, ChangedFile, Changes } from '@anabranch/core'
import { MessageSquarePlus, Trash2, Undo2 } from 'lucide-react'
import { type KeyboardEvent, useRef } from 'react'
import { flushSync } from 'react-dom'
import { client } from '../data/client.ts'
import { type FileLine, isAt, useComments } from '../state/comments.ts'
import { ActionButton, IconButton } from '../ui/Button.tsx'
import { TextArea } from '../ui/fields.tsx'
import { matchesKeys } from '../ui/keys.ts'
import { showToast } from '../ui/toasts.ts'
import type { CodeRow } from './rows.ts'

/** A file's diff as the work of one branch, which takes the comments and loses the dropped hunks. */
export interface Reviewed {
  branch: BranchId
  file: ChangedFile
  between: Pick<Changes, 'from' | 'to'>
}

/** A diff is one stop for Tab, and the arrows go from line to line. */
function moveByArrows(event: KeyboardEvent<HTMLElement>) {
  const by = { ArrowUp: -1, ArrowDown: 1 }[event.key]
  if (!by) return
  event.preventDefault()
  const all = [
    ...(event.currentTarget.closest('.code')?.querySelectorAll<HTMLElement>('.code-comment') ?? []),
  ]
  all[all.indexOf(event.currentTarget) + by]?.focus()
}

/** The button in a line's margin and, under the line, its comment. */
export function LineComment({ branch, file, row, first }: Reviewed & { row: CodeRow; first: boolean }) {
  const [comments, setComments] = useComments(branch)
  const button = useRef<HTMLButtonElement>(null)
  const field = useRef<HTMLTextAreaElement>(null)
  const removed = row.kind === 'removed'
  const version = (removed ? file.before : file.after)?.hash
  if (!version) return null
  const fileLine: FileLine = { path: file.path, version, line: row.number, removed }
  const comment = comments.find((each) => isAt(each, fileLine))
  const others = comments.filter((each) => each !== comment)
  const write = (text: string) => setComments([...others, { ...fileLine, code: row.text, text }])
  const line = `${removed ? 'removed ' : ''}line ${row.number}`

  function begin() {
    if (!comment) flushSync(() => write(''))
    field.current?.focus()
  }
  function onKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing || !(event.key === 'Escape' || matchesKeys(event, 'Mod+Enter'))) return
    event.preventDefault()
    button.current?.focus()
  }

  return (
    <>
      <button
        ref={button}
        type="button"
        aria-label={`Comment on ${line}`}
        title="Comment on this line"
        tabIndex={first ? 0 : -1}
        className="code-comment"
        onClick={begin}
        onKeyDown={moveByArrows}
      >
        <MessageSquarePlus />
      </button>
      {comment && (
        <div className="-mr-2 flex basis-[calc(100%+8px)] items-start gap-1 border-y bg-canvas p-1.5 font-sans text-base">
          <TextArea
            ref={field}
            aria-label={`Your comment on ${line}`}
            placeholder="What should change here?"
            className="max-h-40"
            value={comment.text}
            onChange={write}
            onKeyDown={onKeyDown}
            onBlur={() => comment.text.trim() === '' && setComments(others)}
          />
          <IconButton
            icon={Trash2}
            label="Delete the comment"
            className="mt-1"
            onClick={() => setComments(others)}
          />
        </div>
      )}
    </>
  )
}

export function DropHunk({ branch, file, between, hunk }: Reviewed & { hunk: number }) {
  async function drop() {
    const step = await client.call('POST /branches/:branch/drop-hunk', {
      params: { branch },
      body: { step: between.to, against: between.from ?? 'start', path: file.path, hunk },
    })
    showToast(`The hunk is dropped, as step ${step.depth}.`, { hint: 'Undo brings it back.' })
  }
  return (
    <ActionButton
      variant="ghost"
      icon={Undo2}
      aria-label={`Drop hunk ${hunk + 1} of ${file.path}`}
      title="Take this change out of the branch. No model is asked."
      className="ml-auto h-6! gap-1! px-1! text-xs *:size-3"
      action={drop}
    >
      Drop hunk
    </ActionButton>
  )
}
