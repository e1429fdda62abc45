import { createElement, Fragment } from 'react'

/** The server's words, which put commands and names between backticks. */
export function Sentence({ text }: { text: string }) {
  const parts = text
    .split(/`([^`\n]+)`/)
    .map((part, at) => (at % 2 === 1 ? createElement('code', null, part) : part))
  return createElement(Fragment, null, ...parts)
}
