// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it looks for
const TERMINAL_ESCAPE = /\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[()][0-9A-Z]|[=>78cM])/g

/** Control characters but tab and line feed, and the marks that reorder the text around them. */
const UNSEEN = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu

function symbolFor(character: string): string {
  const code = character.charCodeAt(0)
  if (code < 0x20) return String.fromCharCode(0x2400 + code)
  return `⟨U+${code.toString(16).toUpperCase().padStart(4, '0')}⟩`
}

/** Replaces each character that would be invisible, or would disguise its neighbours, with a symbol. */
export const revealUnseen = (text: string) => text.replace(UNSEEN, symbolFor)

/** A line as a terminal would leave it: without escapes, and with only the last state of a progress bar. */
export function terminalLine(line: string): string {
  const states = line.replace(TERMINAL_ESCAPE, '').split('\r')
  return states.findLast((state) => state !== '') ?? ''
}

/** Splits at line feeds. A last line break starts no further line. */
export function splitLines(text: string): string[] {
  const lines = text.split('\n')
  if (lines.at(-1) === '') lines.pop()
  return lines
}

export const withoutReturn = (line: string) => (line.endsWith('\r') ? line.slice(0, -1) : line)

/** Prose as it is safe to show. */
export const safeProse = (text: string) =>
  revealUnseen(text.replace(TERMINAL_ESCAPE, '').replaceAll('\r\n', '\n'))

/** A command's output, as a terminal would have left it. */
export const terminalText = (output: string) => revealUnseen(splitLines(output).map(terminalLine).join('\n'))
