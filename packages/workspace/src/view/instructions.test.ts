import { EMPTY_TREE, editTree, stageObjects, storeFile } from '@anabranch/trees'
import { expect, test } from 'vitest'
import { readProjectInstructions } from './instructions.ts'

function instructionsOf(files) {
  const objects = stageObjects()
  const entry = (spec) =>
    storeFile(objects, Buffer.from(spec.symlink ?? spec), spec.symlink ? 'symlink' : 'file')
  const edits = Object.entries(files).map(([path, spec]) => [path, entry(spec)])
  return readProjectInstructions(objects, editTree(objects, EMPTY_TREE, edits))
}

test('AGENTS.md comes before CLAUDE.md, unless it has nothing to say', () => {
  expect(instructionsOf({ 'AGENTS.md': 'a', 'CLAUDE.md': 'c' })).toEqual({ path: 'AGENTS.md', text: 'a' })
  expect(instructionsOf({ 'AGENTS.md': ' \n', 'CLAUDE.md': 'c' })).toEqual({ path: 'CLAUDE.md', text: 'c' })
  expect(instructionsOf({ 'AGENTS.md/x': 'a' })).toBeNull()
})

test('a BOM, CRLF and UTF-16 are read as plain text', () => {
  for (const encoding of ['utf8', 'utf16le']) {
    expect(instructionsOf({ 'AGENTS.md': Buffer.from('\uFEFFa\r\né\r\n', encoding) }).text).toBe('a\né')
  }
})

test('a symlink is followed only within the project', () => {
  expect(instructionsOf({ 'AGENTS.md': { symlink: 'docs/rules' }, 'docs/rules': 'r' }).text).toBe('r')
  for (const symlink of ['../rules', '/rules', 'AGENTS.md']) {
    expect(instructionsOf({ 'AGENTS.md': { symlink }, rules: 'r' })).toBeNull()
  }
})

test('a long file is cut, and says so', () => {
  const { text } = instructionsOf({ 'AGENTS.md': 'a rule\n'.repeat(20_000) })
  expect(text.length).toBeLessThan(40_100)
  expect(text).toMatch(/a rule\n\n\[AGENTS.md is cut short/)
})
