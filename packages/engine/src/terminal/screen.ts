import { setTimeout as sleep } from 'node:timers/promises'
import type { Mask } from '@anabranch/commands'
import { unlessAborted } from '@anabranch/concurrency'
import type { TerminalOutput } from '@anabranch/core'

const REPLAYED_CHARACTERS = 200_000
/** A browser cannot draw much faster, and would be slow to show the effect of Ctrl-C. */
const CHARACTERS_PER_MS = 2000
/** The mask holds back what may start a secret. After this long it is only something that was typed. */
const HELD_MS = 40

export interface Viewer {
  /** Resolves once the message is on its way, or the viewer has gone. */
  send(message: TerminalOutput): Promise<void>
  close(): void
}

/** Shows a terminal's output to those who watch it, and keeps its end for those who come later. */
export function createScreen(mask: Mask) {
  const viewers = new Set<Viewer>()
  let recent = ''
  let sent: Promise<unknown> = Promise.resolve()
  let release: NodeJS.Timeout | undefined

  function announce(message: TerminalOutput) {
    sent = Promise.all([...viewers].map((viewer) => viewer.send(message)))
  }

  const masked = mask.stream((text) => {
    recent = (recent + text).slice(-REPLAYED_CHARACTERS)
    announce({ type: 'output', text })
  })

  /** Resolves when more may be printed, or at once after `signal` has aborted. */
  async function print(text: string, signal: AbortSignal) {
    clearTimeout(release)
    masked.write(text)
    release = setTimeout(masked.end, HELD_MS)
    if (signal.aborted) return
    await Promise.allSettled([unlessAborted(sent, signal)])
    if (text.length > CHARACTERS_PER_MS) await sleep(text.length / CHARACTERS_PER_MS)
  }

  return { viewers, announce, print, flush: masked.end, recent: () => recent }
}
