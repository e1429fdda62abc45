export const STYLE = `
:root {
  color-scheme: light dark;
  --canvas: light-dark(#f6f5f1, #141413);
  --surface: light-dark(#ffffff, #1e1e1c);
  --line: light-dark(#dfddd5, #35342f);
  --edge: light-dark(#9c998f, #67655d);
  --ink: light-dark(#1d1c1a, #eceae4);
  --muted: light-dark(#68655e, #a19e95);
  --accent: light-dark(#2457d6, #86a8ff);
  --done: light-dark(#1b7342, #62c48c);
  --attention: light-dark(#935a00, #e5ac45);
  --failed: light-dark(#be2f2a, #ff8a80);
}
* { box-sizing: border-box }
html { scroll-padding-top: 64px }
body { max-width: 940px; margin: 0 auto; padding: 40px 20px; background: var(--canvas); color: var(--ink);
  font: 14px/1.55 system-ui, sans-serif; overflow-wrap: anywhere }
a { color: var(--accent) }
h1 { margin: 0; font-size: 22px; line-height: 1.3 }
code, pre { font: 12.5px/1.5 ui-monospace, Menlo, Consolas, monospace }
pre { margin: 8px 0; padding: 10px 12px; max-height: 32em; overflow: auto; border-radius: 6px;
  background: var(--canvas); white-space: pre-wrap }
img { display: block; max-width: 100%; max-height: 420px; margin: 8px 0; border-radius: 6px }
table { border-collapse: collapse; overflow-wrap: normal }
th, td { padding: 4px 10px; border: 1px solid var(--line) }
blockquote { margin: 8px 0; padding-left: 12px; border-left: 2px solid var(--line); color: var(--muted) }
summary { cursor: pointer }
summary::marker { color: var(--edge) }
summary > * + * { margin-left: 10px }
ins, del { text-decoration: none }
ins, .done { color: var(--done) }
del, .failed { color: var(--failed) }
.blocked, .waiting, .interrupted { color: var(--attention) }
.note, .stopped, .running, .queued, .thinking, footer { color: var(--muted) }
.note, .counts, summary .failed, .state, footer { font-size: 12.5px }
.plain { margin: 4px 0; white-space: pre-wrap }
nav, section { margin: 20px 0; border: 1px solid var(--line); border-radius: 10px; background: var(--surface) }
nav { padding: 12px 20px; max-height: 60vh; overflow: auto }
svg { display: block; min-width: 640px }
path { fill: none; stroke: var(--edge); stroke-width: 1.25 }
path.join { stroke-dasharray: 3 3 }
circle { fill: currentColor }
circle.prompt, circle.merge, circle.edit { color: var(--accent) }
circle.reply { color: var(--ink) }
circle.tool { color: var(--edge) }
circle.summary { color: var(--attention) }
text { fill: var(--ink); font-size: 12.5px }
a:hover text { text-decoration: underline }
section { padding: 0 20px 12px }
section > header { position: sticky; top: 0; display: flex; gap: 12px; align-items: baseline; margin: 0 -20px 12px;
  padding: 10px 20px; border-bottom: 1px solid var(--line); border-radius: 10px 10px 0 0; background: var(--surface) }
section > header h2 { margin: 0 auto 0 0; font-size: 15px }
section > header > :not(h2) { flex: none }
.number { color: var(--muted); font-weight: 400 }
.step:target { outline: 2px solid var(--accent); outline-offset: 3px; border-radius: 6px }
.step.prompt, .step.merge, .step.edit, .step.summary, .result { margin: 16px 0; padding: 10px 14px;
  border-left: 3px solid var(--accent); border-radius: 0 6px 6px 0; background: var(--canvas) }
.step.summary { border-color: var(--attention) }
.result { border-color: var(--edge) }
.step:not(.reply) > h3, .result > h3 { margin: 0; color: var(--muted); font-size: 11px; letter-spacing: .05em;
  text-transform: uppercase }
.step.reply :is(h1, h2, h3, h4) { margin: 16px 0 4px; font-size: 15px }
.step.reply :not(pre, summary) > code { padding: 1px 4px; border-radius: 4px; background: var(--canvas) }
details.tool, details.file { margin: 4px 0 }
details.tool { padding: 4px 10px; border: 1px solid var(--line); border-radius: 6px }
pre.input { color: var(--muted) }
pre.diff { padding: 6px 0 }
.diff span { display: block; padding: 0 12px }
.diff .added { background: light-dark(#e4f3e9, #17291f) }
.diff .removed { background: light-dark(#fbe9e7, #331d1b) }
.diff .hunk { color: var(--muted) }
`
