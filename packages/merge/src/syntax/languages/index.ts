import { toml, yaml } from './documents.ts'
import { go } from './go.ts'
import { java } from './java.ts'
import { javascript, tsx, typescript } from './javascript.ts'
import { markdown, restructuredText } from './outlines.ts'
import { python, requirements } from './python.ts'
import { rust } from './rust.ts'

export const LANGUAGES = [
  javascript,
  typescript,
  tsx,
  python,
  requirements,
  go,
  rust,
  java,
  toml,
  yaml,
  markdown,
  restructuredText,
]

/** Of one version of a file. Larger ones are generated, and not worth parsing. */
export const MAX_PARSED_BYTES = 1024 * 1024

export const languageOf = (path: string) => LANGUAGES.find(({ files }) => files.test(path))
