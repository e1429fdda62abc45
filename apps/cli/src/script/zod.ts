// What `import … from 'zod'` gives a script whose project has no zod.
export * from 'zod'
export { default } from 'zod'
