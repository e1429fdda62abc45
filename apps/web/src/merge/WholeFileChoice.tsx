import { type ConflictDetail, type FileResolution, type FileVersion, formatBytes } from '@anabranch/core'
import { useQuery } from '@tanstack/react-query'
import { clsx } from 'clsx'
import { Check, Download } from 'lucide-react'
import { downloadObject, objectTextQuery } from '../data/downloads.ts'
import { languageOf } from '../diff/colours.ts'
import { PlainText } from '../diff/PlainText.tsx'
import { imageTypeOf, StoredImage } from '../diff/StoredImage.tsx'
import { Button, IconButton } from '../ui/Button.tsx'
import { ErrorNote } from '../ui/states.tsx'
import { SideHeading, useLabels } from './SideHeading.tsx'

const LARGEST_SHOWN = 500_000

function TextPreview({ path, version }: { path: string; version: FileVersion }) {
  const { data: text, error } = useQuery(objectTextQuery(version.hash))
  if (text === undefined || text.includes('\0')) return <ErrorNote error={error} />
  return <PlainText text={text} language={languageOf(path)} />
}

function Preview({ path, version }: { path: string; version: FileVersion }) {
  const type = imageTypeOf(path)
  if (type && version.type !== 'symlink') return <StoredImage hash={version.hash} type={type} alt={path} />
  return version.size <= LARGEST_SHOWN && <TextPreview path={path} version={version} />
}

interface ChoiceProps {
  conflict: ConflictDetail
  onChoose(resolution: FileResolution): void
}

function Side({
  conflict: { path, resolution },
  side,
  onChoose,
}: ChoiceProps & { side: ConflictDetail['sides'][number] }) {
  const { branch, version, note } = side
  const name = useLabels([branch])
  const taken = resolution !== null && 'take' in resolution && resolution.take === branch
  return (
    <section
      aria-label={name}
      className={clsx('min-w-0 flex-1 basis-80 rounded-md border', taken && 'border-done')}
    >
      <div className="flex items-center gap-2 border-b px-2.5 py-1.5">
        <SideHeading branches={[branch]} />
        {version && (
          <IconButton
            icon={Download}
            label={`Download the version of ${name}`}
            onClick={() => downloadObject(version.hash, path.split('/').at(-1) ?? path)}
          />
        )}
        <Button
          size="small"
          icon={taken ? Check : undefined}
          aria-label={`Take ${name}`}
          aria-pressed={taken}
          onClick={() => onChoose({ take: branch })}
        >
          {taken ? 'Taken' : 'Take'}
        </Button>
      </div>
      <div className="flex flex-col gap-2 p-2.5">
        <p className="wrap-anywhere">
          It {note}.{version && <span className="text-muted"> {formatBytes(version.size)}</span>}
        </p>
        {version && <Preview path={path} version={version} />}
      </div>
    </section>
  )
}

/** For a conflict with no lines to choose from: binary files, deletions, renames and links. */
export function WholeFileChoice(props: ChoiceProps) {
  return (
    <div className="flex flex-wrap items-start gap-3">
      {props.conflict.sides.map((side) => (
        <Side key={side.branch} {...props} side={side} />
      ))}
    </div>
  )
}
