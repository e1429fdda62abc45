import { AnabranchError } from '@anabranch/core'
import { Check, Copy, type LucideIcon } from 'lucide-react'
import { useState } from 'react'
import { attempt } from './action.ts'
import { IconButton } from './Button.tsx'

const CONFIRM_MS = 1500

export async function copyText(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text)
  } catch (cause) {
    throw new AnabranchError('no-clipboard', 'The browser refused to copy.', {
      hint: 'Allow this page to use the clipboard, or select the text and copy it.',
      cause,
    })
  }
}

interface CopyButtonProps {
  /** A function, where the text is costly or has to be fetched. */
  text: string | (() => string | Promise<string>)
  label?: string
  icon?: LucideIcon
  className?: string
}

export function CopyButton({ text, label = 'Copy', icon = Copy, className }: CopyButtonProps) {
  const [copied, setCopied] = useState(false)
  async function copy() {
    await copyText(typeof text === 'string' ? text : await text())
    setCopied(true)
    setTimeout(() => setCopied(false), CONFIRM_MS)
  }
  return (
    <IconButton
      icon={copied ? Check : icon}
      label={copied ? 'Copied' : label}
      className={className}
      onClick={() => attempt(copy)}
    />
  )
}

/** A command or a path, with a button that copies it. */
export function CopyBox({ text, label }: { text: string; label: string }) {
  return (
    <div className="flex items-center gap-2 rounded-md border bg-canvas py-1 pr-1 pl-2.5">
      <code className="min-w-0 flex-1 select-all wrap-anywhere">{text}</code>
      <CopyButton text={text} label={label} />
    </div>
  )
}
