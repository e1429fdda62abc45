import type { FileContent } from '@anabranch/core'
import { Download } from 'lucide-react'
import { downloadObject, saveDownload } from '../data/downloads.ts'
import { attempt } from '../ui/action.ts'
import { IconButton } from '../ui/Button.tsx'
import { CopyButton } from '../ui/CopyButton.tsx'

export function CopyOrDownloadFile({ file: { path, text, type, hash } }: { file: FileContent }) {
  return (
    <>
      {text !== null && type !== 'symlink' && <CopyButton text={text} label="Copy the file" />}
      <IconButton
        icon={Download}
        label="Download the file"
        onClick={() => downloadObject(hash, path.replace(/^.*\//, ''))}
      />
    </>
  )
}

/** It is saved as Markdown, under `name`. */
export function CopyOrDownloadText({ text, name }: { text(): string | Promise<string>; name: string }) {
  const save = async () => saveDownload(new Blob([await text()], { type: 'text/markdown' }), `${name}.md`)
  return (
    <>
      <CopyButton text={text} label="Copy the text" />
      <IconButton icon={Download} label="Download the text" onClick={() => attempt(save)} />
    </>
  )
}
