import '@xterm/xterm/css/xterm.css'
import { terminalSocketArguments } from '@anabranch/client'
import type { Terminal, TerminalInput, TerminalOutput } from '@anabranch/core'
import { FitAddon } from '@xterm/addon-fit'
import { Terminal as Xterm } from '@xterm/xterm'
import { client } from '../data/client.ts'

export const FONT = { fontSize: 12, fontFamily: '"JetBrains Mono Variable", ui-monospace, monospace' }

/** Dark in both themes, since programs choose their colours for a dark screen. */
export const BACKGROUND = '#141413'

interface Listeners {
  onState(terminal: Terminal): void
  onClosed(): void
}

/** Draws a terminal in `box`, and joins it to the shell. Returns how to leave, which the shell outlasts. */
export function showTerminal(box: HTMLElement, id: string, { onState, onClosed }: Listeners): () => void {
  const theme = { background: BACKGROUND, foreground: '#eceae4' }
  const xterm = new Xterm({ ...FONT, theme, scrollback: 10_000, minimumContrastRatio: 4.5 })
  const fit = new FitAddon()
  xterm.loadAddon(fit)
  xterm.open(box)
  // The shell takes Tab, so Shift+Tab is the keyboard's way out.
  xterm.attachCustomKeyEventHandler(({ key, shiftKey }) => !(key === 'Tab' && shiftKey))

  const socket = new WebSocket(...terminalSocketArguments(client.address, id))
  const send = (input: TerminalInput) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(input))
  }
  const sendSize = () => send({ type: 'resize', columns: xterm.cols, rows: xterm.rows })
  const sizes = new ResizeObserver(() => fit.fit())
  sizes.observe(box)
  fit.fit()
  xterm.onResize(sendSize)

  socket.onopen = sendSize
  socket.onclose = onClosed
  socket.onmessage = ({ data }) => {
    const message: TerminalOutput = JSON.parse(data)
    if (message.type === 'state') onState(message.terminal)
    else xterm.write(message.text, message.type === 'replay' ? takeInput : undefined)
  }

  /** Only after the replay: xterm answers the queries in it, which were answered when they were new. */
  function takeInput() {
    xterm.onData((text) => send({ type: 'input', text }))
    // Someone who moves through the tabs or the graph by keyboard keeps their place. A clicked tab can
    // look the same, since a script focuses it, but it has the pointer over it.
    if (!document.activeElement?.matches(':focus-visible:not(:hover)')) xterm.focus()
  }

  return () => {
    socket.onclose = socket.onmessage = null
    socket.close()
    sizes.disconnect()
    xterm.dispose()
  }
}
