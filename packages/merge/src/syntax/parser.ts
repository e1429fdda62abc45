import { readFile } from 'node:fs/promises'
import { diffLines, splitLines } from '@anabranch/trees'
import { Edit, Language as Grammar, type Node, Parser, type Tree } from 'web-tree-sitter'
import { RUNTIME, wasmPath } from './grammars.ts'

/** Thrown when a file has used up its allowance of work. */
export class TooMuchWork extends Error {}

/** Null if the text has a syntax error. */
export type Parse = (text: string) => Node | null

/**
 * Work is counted, not timed, so that a busy machine gives the same merge as an idle one.
 * A unit is a hundred of the parser's operations, and the allowance is worth a few seconds.
 */
const MAX_WORK = 60_000
/** Even a text that is nearly all reused has to be compared and walked. */
const CHARACTERS_PER_UNIT = 1000

let runtime: Promise<void> | undefined
const grammars = new Map<string, Grammar>()

async function loadGrammar(name: string): Promise<Grammar> {
  const bytes = await readFile(wasmPath(RUNTIME))
  runtime ??= Parser.init({ wasmBinary: bytes })
  await runtime
  const grammar = await Grammar.load(await readFile(wasmPath(name)))
  grammars.set(name, grammar)
  return grammar
}

/** Parses versions of one file, each as an edit of the first. Their nodes are valid only during `work`. */
export async function withParser<T>(grammar: string, work: (parse: Parse) => T): Promise<T> {
  const loaded = grammars.get(grammar) ?? (await loadGrammar(grammar))
  const parser = new Parser().setLanguage(loaded)
  const trees = new Map<string, Tree>()
  let first: { tree: Tree; lines: string[] } | undefined
  let spent = 0

  function parseNew(text: string): Tree {
    spent += text.length / CHARACTERS_PER_UNIT
    const lines = splitLines(text)
    // Cutting a tree down to a small part costs more than parsing that part.
    const old =
      first && lines.length > first.lines.length / 2 ? editedCopy(first.tree, first.lines, lines) : null
    const tree =
      spent > MAX_WORK ? null : parser.parse(text, old, { progressCallback: () => ++spent > MAX_WORK })
    old?.delete()
    if (!tree) throw new TooMuchWork()
    trees.set(text, tree)
    first ??= { tree, lines }
    return tree
  }

  try {
    return work((text) => {
      const { rootNode } = trees.get(text) ?? parseNew(text)
      return rootNode.hasError ? null : rootNode
    })
  } finally {
    for (const tree of trees.values()) tree.delete()
    parser.delete()
  }
}

function editedCopy(tree: Tree, before: readonly string[], after: readonly string[]): Tree {
  const copy = tree.copy()
  let [row, startIndex] = [0, 0]
  for (const { oldStart, oldEnd, newStart, newEnd } of diffLines(before, after)) {
    for (; row < newStart; row++) startIndex += after[row]?.length ?? 0
    const endOf = (lines: readonly string[]) => {
      const open = lines.at(-1)?.endsWith('\n') === false ? (lines.at(-1) as string) : ''
      const position = { row: row + lines.length - (open ? 1 : 0), column: open.length }
      return { index: startIndex + lines.join('').length, position }
    }
    const [old, now] = [endOf(before.slice(oldStart, oldEnd)), endOf(after.slice(newStart, newEnd))]
    copy.edit(
      new Edit({
        startIndex,
        startPosition: { row, column: 0 },
        oldEndIndex: old.index,
        oldEndPosition: old.position,
        newEndIndex: now.index,
        newEndPosition: now.position,
      }),
    )
  }
  return copy
}
