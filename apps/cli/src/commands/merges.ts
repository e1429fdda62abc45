import type { Command } from 'commander'

export function addMergeCommands(_program: Command) {}
