/**
 * Untrusted code from another origin. It keeps that origin, so that its storage works, and may
 * neither open windows nor lead the explorer away.
 */
export function SandboxedFrame({ url, title }: { url: string; title: string }) {
  return (
    <iframe
      // A new frame, since a change of address would go into the explorer's history.
      key={url}
      src={url}
      title={title}
      sandbox="allow-scripts allow-same-origin allow-forms"
      referrerPolicy="no-referrer"
      className="min-h-0 w-full flex-1 bg-[white] scheme-light"
    />
  )
}
