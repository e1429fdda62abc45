import bash from 'highlight.js/lib/languages/bash'
import cpp from 'highlight.js/lib/languages/cpp'
import csharp from 'highlight.js/lib/languages/csharp'
import css from 'highlight.js/lib/languages/css'
import diff from 'highlight.js/lib/languages/diff'
import go from 'highlight.js/lib/languages/go'
import ini from 'highlight.js/lib/languages/ini'
import java from 'highlight.js/lib/languages/java'
import json from 'highlight.js/lib/languages/json'
import kotlin from 'highlight.js/lib/languages/kotlin'
import markdown from 'highlight.js/lib/languages/markdown'
import php from 'highlight.js/lib/languages/php'
import python from 'highlight.js/lib/languages/python'
import ruby from 'highlight.js/lib/languages/ruby'
import rust from 'highlight.js/lib/languages/rust'
import sql from 'highlight.js/lib/languages/sql'
import swift from 'highlight.js/lib/languages/swift'
import typescript from 'highlight.js/lib/languages/typescript'
import xml from 'highlight.js/lib/languages/xml'
import yaml from 'highlight.js/lib/languages/yaml'
import { createLowlight } from 'lowlight'
import type { Token } from './tokens.ts'

// Each grammar brings its usual file extensions as aliases.
const lowlight = createLowlight({
  bash,
  cpp,
  csharp,
  css,
  diff,
  go,
  ini,
  java,
  json,
  kotlin,
  markdown,
  php,
  python,
  ruby,
  rust,
  sql,
  swift,
  typescript,
  xml,
  yaml,
})
lowlight.registerAlias({
  typescript: ['javascript', 'js', 'jsx', 'mjs', 'cjs'],
  cpp: ['c'],
  css: ['scss', 'less'],
  xml: ['vue', 'svelte'],
  bash: ['shell'],
})

type Node = ReturnType<typeof lowlight.highlight>['children'][number]

/** The tokens of each line, or null for a language that has no grammar here. */
export function highlight(language: string, lines: readonly string[]): Token[][] | null {
  if (!lowlight.registered(language)) return null
  const rows: Token[][] = [[]]
  function visit(node: Node, className?: string): void {
    if (node.type === 'element') {
      const own = [node.properties.className ?? []].flat().join(' ')
      for (const child of node.children) visit(child, own)
    } else if (node.type === 'text') {
      for (const [index, text] of node.value.split('\n').entries()) {
        if (index > 0) rows.push([])
        if (text !== '') rows.at(-1)?.push({ text, className })
      }
    }
  }
  for (const node of lowlight.highlight(language, lines.join('\n')).children) visit(node)
  return rows
}
