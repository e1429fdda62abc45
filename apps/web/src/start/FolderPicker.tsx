import { Command } from 'cmdk'
import { Check, ChevronDown, Folder, FolderOpen, FolderX } from 'lucide-react'
import { useState } from 'react'
import { useApi } from '../data/queries.ts'
import { Button } from '../ui/Button.tsx'
import { Choice, ChoiceGroup, ChoiceInput, matches } from '../ui/choices.tsx'
import { folderName } from '../ui/format.ts'
import { Popover } from '../ui/Popover.tsx'
import { ErrorNote } from '../ui/states.tsx'

interface FolderPickerProps {
  /** Null is no folder. */
  value: string | null
  recent: readonly string[]
  onChange(folder: string | null): void
}

/** Typing finds the rest. */
const MOST_LISTED = 200

export function FolderPicker({ value, recent, onChange }: FolderPickerProps) {
  const trigger = (
    <Button
      icon={value ? Folder : FolderX}
      aria-label={`Folder: ${value ?? 'none'}`}
      title={value ?? undefined}
    >
      <span className="max-w-56 truncate">{value ? folderName(value) : 'No folder'}</span>
      <ChevronDown className="text-muted" />
    </Button>
  )
  return (
    <Popover label="Choose a folder" className="w-120" trigger={trigger}>
      {(close) => (
        <FolderList
          value={value}
          recent={recent}
          onChange={(folder) => {
            onChange(folder)
            close()
          }}
        />
      )}
    </Popover>
  )
}

const inside = (folder: string, name: string) => `${folder.replace(/\/$/, '')}/${name}`

function FolderList({ value, recent, onChange }: FolderPickerProps) {
  const [typed, setTyped] = useState('')
  const home = useApi('fresh', 'GET /folders', {})
  const path = home.data ? typed.replace(/^~(?=\/|$)/, home.data.path) : typed
  const browsing = path.startsWith('/')
  // What follows the last slash filters the folder before it.
  const cut = path.lastIndexOf('/')
  const start = path.slice(cut + 1)
  const listing = useApi(
    'fresh',
    'GET /folders',
    browsing ? { query: { path: path.slice(0, cut) || '/' } } : null,
  )
  const folder = listing.data
  const names = folder?.folders.filter(
    (name) => matches(start, name) && (start.startsWith('.') || !name.startsWith('.')),
  )
  const exact = start === '' ? folder?.path : folder?.folders.includes(start) && inside(folder.path, start)
  const tick = <Check role="img" aria-label="Chosen" className="text-accent" />

  return (
    <Command label="Folder path" shouldFilter={false} vimBindings={false}>
      <ChoiceInput
        placeholder="Type or paste a path"
        spellCheck={false}
        value={typed}
        onValueChange={setTyped}
      />
      <ErrorNote error={listing.error ?? home.error} className="m-2" />
      <Command.List label="Folders" className="max-h-80 overflow-auto p-1">
        {browsing ? (
          <>
            {exact && (
              <Choice
                value={`use ${exact}`}
                onSelect={() => onChange(exact)}
                className="font-semibold text-accent"
              >
                <Check />
                <span className="truncate">Use {exact}</span>
              </Choice>
            )}
            {folder?.parent && start === '' && (
              <Choice
                value="up"
                aria-label="Up one folder"
                onSelect={() => setTyped(inside(folder.parent ?? '/', ''))}
              >
                <FolderOpen className="text-muted" />
                ..
              </Choice>
            )}
            {folder &&
              names?.slice(0, MOST_LISTED).map((name) => (
                <Choice
                  key={name}
                  value={inside(folder.path, name)}
                  onSelect={() => setTyped(`${inside(folder.path, name)}/`)}
                >
                  <Folder className="text-muted" />
                  <span className="truncate">{name}</span>
                </Choice>
              ))}
          </>
        ) : (
          <>
            <ChoiceGroup heading="Recent">
              {recent
                .filter((each) => matches(typed, each))
                .map((each) => (
                  <Choice key={each} value={each} onSelect={() => onChange(each)}>
                    <Folder className="text-muted" />
                    <span className="max-w-48 shrink-0 truncate font-medium">{folderName(each)}</span>{' '}
                    <span className="flex-1 truncate text-sm text-muted">{each}</span>
                    {each === value && tick}
                  </Choice>
                ))}
            </ChoiceGroup>
            <Choice value="browse" onSelect={() => setTyped(inside(home.data?.path ?? '/', ''))}>
              <FolderOpen className="text-muted" />
              Browse…
            </Choice>
            <Choice value="none" onSelect={() => onChange(null)}>
              <FolderX className="text-muted" />
              No folder <span className="flex-1 text-sm text-muted">for writing or research</span>
              {value === null && tick}
            </Choice>
          </>
        )}
      </Command.List>
      {browsing && start !== '' && names?.length === 0 && (
        <p className="px-3 pb-3 text-muted">No folder here has that name.</p>
      )}
    </Command>
  )
}
