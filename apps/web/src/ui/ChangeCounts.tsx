import { counted } from '@anabranch/core'
import { clsx } from 'clsx'

interface ChangeCountsProps {
  added: number
  removed: number
  /** Given, it leads with "3 files". */
  files?: number
  className?: string
}

export function ChangeCounts({ added, removed, files, className }: ChangeCountsProps) {
  return (
    <span className={clsx('inline-flex shrink-0 gap-1.5 whitespace-nowrap tabular-nums', className)}>
      {files !== undefined && <span className="text-muted">{counted(files, 'file')} </span>}
      <span className="text-done">+{added.toLocaleString('en-US')} </span>
      <span className="text-failed">−{removed.toLocaleString('en-US')}</span>
    </span>
  )
}
