// What the command needs to start an agent with our hooks. It loads nothing of the kernel.
export * from './hooks/codex.ts'
export * from './hooks/install.ts'
export * from './hooks/script.ts'
export { agentFolder } from './log/session.ts'
export * from './program/find.ts'
