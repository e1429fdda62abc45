import { todoSchema } from '@anabranch/core/api'
import * as z from 'zod'
import { defineTool } from './tool.ts'

export const todoTool = defineTool({
  name: 'todo_write',
  description:
    'Keep a to-do list, which the user sees, for a task of three steps or more. Give the whole list each time. ' +
    'Have one item in progress, and mark each as completed as soon as it is.',
  input: z.object({ todos: z.array(todoSchema).max(50) }),
  title: ({ todos }) =>
    todos.find(({ status }) => status === 'in_progress')?.content ?? 'Update the to-do list',
  async run(_call, { todos }) {
    const badge = `${todos.filter(({ status }) => status === 'completed').length} of ${todos.length}`
    return { content: `The list is saved, with ${badge} completed.`, detail: { todos, badge } }
  },
})
