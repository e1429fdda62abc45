import type { ChangedFile, FolderMerge, Selection } from '@anabranch/core'
import { useState } from 'react'
import { FileDiff } from '../diff/FileDiff.tsx'
import { Checkbox } from '../ui/fields.tsx'

export interface Choice {
  /** Undefined while everything is ticked. */
  only: Selection[] | undefined
  /** The ticked hunks of a file that is not ticked whole. */
  hunksOf(path: string): readonly number[] | undefined
  set(path: string, hunks: readonly number[] | undefined): void
}

type TickedHunks = ReadonlyMap<string, readonly number[] | undefined>

/** Which files and hunks are ticked. A new preview renumbers hunks, so partly ticked files are then unticked. */
export function useChoice(preview: FolderMerge | undefined): Choice {
  const [made, setMade] = useState<{ outcome?: string; partly: TickedHunks }>({ partly: new Map() })
  const partly: TickedHunks =
    made.outcome === preview?.outcome
      ? made.partly
      : new Map([...made.partly].map(([path, hunks]) => [path, hunks && []]))
  const files = preview?.files ?? []
  const picks = files.map(({ path }) => ({ path, hunks: partly.get(path)?.slice() }))
  return {
    only: picks.some(({ hunks }) => hunks) ? picks.filter(({ hunks }) => hunks?.length !== 0) : undefined,
    hunksOf: (path) => partly.get(path),
    set: (path, hunks) => setMade({ outcome: preview?.outcome, partly: new Map(partly).set(path, hunks) }),
  }
}

export function ChosenFile({ file, choice }: { file: ChangedFile; choice: Choice }) {
  const { path } = file
  const hunks = file.hunks ?? []
  const all = hunks.map((_, index) => index + 1)
  const ticked = choice.hunksOf(path)
  function tick(number: number, on: boolean) {
    const next = all.filter((each) => (each === number ? on : (ticked ?? all).includes(each)))
    choice.set(path, next.length === all.length ? undefined : next)
  }
  return (
    <>
      <FileDiff
        file={file}
        actions={
          <Checkbox
            aria-label={`Bring ${path}`}
            checked={ticked?.length !== 0}
            onChange={(on) => choice.set(path, on ? undefined : [])}
          />
        }
      />
      {hunks.length > 1 && (
        <div className="flex flex-wrap gap-x-3 px-2.5 pt-1 text-sm text-muted">
          Bring the change at:
          {hunks.map(({ newStart, lines }, index) => {
            const line = newStart + lines.findIndex((text) => !text.startsWith(' '))
            return (
              <Checkbox
                key={newStart}
                aria-label={`Bring the change at line ${line} of ${path}`}
                checked={(ticked ?? all).includes(index + 1)}
                onChange={(on) => tick(index + 1, on)}
              >
                line {line}
              </Checkbox>
            )
          })}
        </div>
      )}
    </>
  )
}
