import type { Command } from 'commander'

export function addApplyCommands(_program: Command) {}
