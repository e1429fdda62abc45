import type { Run } from '@anabranch/core'
import { Download, FileArchive, FileText, Globe, LoaderCircle } from 'lucide-react'
import { client } from '../data/client.ts'
import { useSharedDownload } from '../privacy/use-shared-download.tsx'
import { useCommands } from '../state/commands.ts'
import { currentSelection, useSelection } from '../state/selection.ts'
import { IconButton } from '../ui/Button.tsx'
import { Menu, MenuItem } from '../ui/Menu.tsx'

type Format = 'archive' | 'html' | 'markdown'

function requestFor(run: Run, format: Format) {
  const branch = currentSelection()?.branch.id ?? ''
  return (includeIgnored: string[]) =>
    format === 'markdown'
      ? client.call('POST /branches/:branch/export', { params: { branch }, body: { format, includeIgnored } })
      : client.call('POST /runs/:run/export', { params: { run: run.id }, body: { format, includeIgnored } })
}

/** In the header: an icon button with the ways to export a run. */
export function ExportMenu({ run }: { run: Run }) {
  const download = useSharedDownload()
  const save = (format: Format) => download.run(requestFor(run, format))
  useCommands([
    { title: 'Export the run as a web page', icon: Globe, run: () => save('html') },
    { title: 'Export the run as an archive', icon: FileArchive, run: () => save('archive') },
    {
      title: 'Export the branch as Markdown',
      icon: FileText,
      when: () => Boolean(currentSelection()?.branch),
      run: () => save('markdown'),
    },
  ])
  return (
    <>
      {download.dialog}{' '}
      <Menu
        trigger={
          <IconButton
            icon={download.pending ? LoaderCircle : Download}
            label="Export"
            className={download.pending ? 'animate-spin' : undefined}
          />
        }
      >
        <MenuItem icon={Globe} hint="One read-only file, to show a colleague" onSelect={() => save('html')}>
          Run as a web page
        </MenuItem>
        <MenuItem
          icon={FileArchive}
          hint="With its files and merges, to import elsewhere"
          onSelect={() => save('archive')}
        >
          Run as an archive
        </MenuItem>
        <MarkdownItem onSelect={() => save('markdown')} />
      </Menu>
    </>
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
