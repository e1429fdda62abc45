import type { Run } from '@anabranch/core'
import { Download, FileArchive, FileText, Globe, LoaderCircle } from 'lucide-react'
import { client } from '../data/client.ts'
import { saveDownload } from '../data/downloads.ts'
import { useCommands } from '../state/commands.ts'
import { currentSelection, useSelection } from '../state/selection.ts'
import { useAction } from '../ui/action.ts'
import { IconButton } from '../ui/Button.tsx'
import { Menu, MenuItem } from '../ui/Menu.tsx'

type Format = 'archive' | 'html' | 'markdown'

function request(run: Run, format: Format): Promise<Response> {
  if (format !== 'markdown')
    return client.call('POST /runs/:run/export', { params: { run: run.id }, body: { format } })
  const branch = currentSelection()?.branch.id ?? ''
  return client.call('POST /branches/:branch/export', { params: { branch }, body: { format } })
}

/** In the header: an icon button with the ways to export a run. */
export function ExportMenu({ run }: { run: Run }) {
  const save = useAction(async (format: Format) => {
    const response = await request(run, format)
    const name = /UTF-8''(.+)/.exec(response.headers.get('content-disposition') ?? '')?.[1]
    await saveDownload(response, name ?? run.id)
  })
  useCommands([
    { title: 'Export the run as a web page', icon: Globe, run: () => save.run('html') },
    { title: 'Export the run as an archive', icon: FileArchive, run: () => save.run('archive') },
    {
      title: 'Export the branch as Markdown',
      icon: FileText,
      when: () => Boolean(currentSelection()?.branch),
      run: () => save.run('markdown'),
    },
  ])
  return (
    <Menu
      trigger={
        <IconButton
          icon={save.pending ? LoaderCircle : Download}
          label="Export"
          className={save.pending ? 'animate-spin' : undefined}
        />
      }
    >
      <MenuItem icon={Globe} hint="One read-only file, to show a colleague" onSelect={() => save.run('html')}>
        Run as a web page
      </MenuItem>
      <MenuItem
        icon={FileArchive}
        hint="With its files and merges, to import elsewhere"
        onSelect={() => save.run('archive')}
      >
        Run as an archive
      </MenuItem>
      <MarkdownItem onSelect={() => save.run('markdown')} />
    </Menu>
  )
}

function MarkdownItem({ onSelect }: { onSelect(): void }) {
  const branch = useSelection()?.branch
  const hint = branch ? `${branch.number} ${branch.label}` : 'Select a branch first'
  return (
    <MenuItem icon={FileText} hint={hint} disabled={!branch} onSelect={onSelect}>
      Branch as Markdown
    </MenuItem>
  )
}
