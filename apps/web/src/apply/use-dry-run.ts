import type { FolderMerge, FolderMergeRequest, FolderSide } from '@anabranch/core'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { useFormAction } from '../ui/action.ts'

export interface DryRun<Outcome> {
  preview: Outcome | undefined
  error: Error | null
  prefer: FolderSide | undefined
  setPrefer(side: FolderSide | undefined): void
  byLine: boolean
  setByLine(byLine: boolean): void
  reload(): void
  loadLines(path: string): Promise<FolderMerge['files']>
  /** Does what the preview shows, and nothing else. */
  action: { run(): void; pending: boolean; disabled: boolean }
}

/** Previews an apply, a git branch or an update, and then carries it out. `key` names all that `send` depends on. */
export function useDryRun<Outcome extends FolderMerge>(
  key: readonly unknown[],
  send: (request: FolderMergeRequest) => Promise<Outcome>,
  onDone: (outcome: Outcome) => void,
): DryRun<Outcome> {
  const [prefer, setPrefer] = useState<FolderSide>()
  const [byLine, setByLine] = useState(false)
  const {
    data: preview,
    error,
    refetch,
    isPlaceholderData,
  } = useQuery({
    queryKey: ['fresh', 'folder merge', ...key, prefer, byLine],
    queryFn: () => send({ dryRun: true, prefer, byLine }),
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: true,
    staleTime: 0,
    gcTime: 0,
  })
  const go = useFormAction(async () => {
    const outcome = await send({ prefer, byLine, expect: preview?.outcome }).catch(
      async (failure: unknown) => {
        await refetch()
        throw failure
      },
    )
    if (outcome.state === 'conflict') await refetch()
    else onDone(outcome)
  })
  const disabled = preview?.state !== 'preview' || isPlaceholderData
  return {
    preview,
    error: error ?? go.error,
    prefer,
    setPrefer,
    byLine,
    setByLine,
    loadLines: async (linesOf) => (await send({ dryRun: true, prefer, byLine, linesOf })).files,
    reload: () => void refetch(),
    action: { run: go.run, pending: go.pending, disabled },
  }
}
