import { counted, type HeldBack, heldBackFrom } from '@anabranch/core'
import { useState } from 'react'
import { saveDownload } from '../data/downloads.ts'
import { useAction } from '../ui/action.ts'
import { FormDialog } from '../ui/FormDialog.tsx'
import { showToast } from '../ui/toasts.ts'
import { HeldBackFiles, pathsOf } from './HeldBackFiles.tsx'

type Request = (includeIgnored: string[]) => Promise<Response>

interface Choice {
  heldBack: readonly HeldBack[]
  included: readonly HeldBack[]
  download(included: readonly HeldBack[]): Promise<void>
}

const NAMED = 3

/** Saves a patch or an export. If ignored files were held back it says so, and offers another with some of them. */
export function useSharedDownload() {
  const [choice, setChoice] = useState<Choice>()

  async function save(request: Request, name: string | undefined, included: readonly HeldBack[]) {
    const response = await request(pathsOf(included))
    const given = /UTF-8''(.+)/.exec(response.headers.get('content-disposition') ?? '')?.[1]
    await saveDownload(response, name ?? given ?? 'download')
    const { files: heldBack, more } = heldBackFrom(response)
    if (heldBack.length === 0) return
    const others = heldBack.length + more - NAMED
    const paths =
      pathsOf(heldBack.slice(0, NAMED)).join(', ') + (others > 0 ? ` and ${counted(others, 'other')}` : '')
    const download: Choice['download'] = (chosen) => save(request, name, chosen)
    showToast(`Held back as private: ${paths}`, {
      action: { label: 'Include…', run: () => setChoice({ heldBack, included, download }) },
    })
  }

  const action = useAction((request: Request, name?: string) => save(request, name, []))
  const dialog = choice && (
    <FormDialog
      title="Include ignored files"
      description="Whoever gets the download can read what you include."
      submitLabel="Download again"
      ready={choice.included.length > 0}
      submit={() => choice.download(choice.included)}
      onClose={() => setChoice(undefined)}
    >
      <HeldBackFiles {...choice} onChange={(included) => setChoice({ ...choice, included })} />
    </FormDialog>
  )
  return { ...action, dialog }
}
