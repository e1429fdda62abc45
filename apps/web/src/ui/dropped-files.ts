const SKIPPED_FOLDERS = ['node_modules', '.git', 'tool-results']

export interface NamedFile {
  /** With its place in the dropped folder. */
  name: string
  file: File
}

type Wanted = (name: string) => boolean

/** A folder is read a hundred entries at a time. */
async function entriesOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader()
  const all: FileSystemEntry[] = []
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    )
    if (some.length === 0) return all
    all.push(...some)
  }
}

async function filesIn(root: FileSystemDirectoryEntry, wanted: Wanted): Promise<NamedFile[]> {
  const files: NamedFile[] = []
  const folders = [root]
  for (const folder of folders) {
    for (const entry of await entriesOf(folder)) {
      if (entry.isDirectory) {
        if (!SKIPPED_FOLDERS.includes(entry.name)) folders.push(entry as FileSystemDirectoryEntry)
      } else if (wanted(entry.name)) {
        const file = await new Promise<File>((resolve, reject) =>
          (entry as FileSystemFileEntry).file(resolve, reject),
        )
        files.push({ name: entry.fullPath.slice(1), file })
      }
    }
  }
  return files
}

/** Call it during the drop: the browser takes the items away once the event has been handled. */
export async function filesOfDrop({ items }: DataTransfer, wanted: Wanted): Promise<NamedFile[]> {
  const reading = Array.from(items, (item) => {
    const entry = item.webkitGetAsEntry()
    if (entry?.isDirectory) return filesIn(entry as FileSystemDirectoryEntry, wanted)
    const file = item.getAsFile()
    return file ? [{ name: file.name, file }] : []
  })
  return (await Promise.all(reading)).flat()
}
