/** What a model's answer is: a function's name, a label, free text, or whether a vector stays near another. */
export const TASKS = ['summarize', 'classify', 'generate', 'embed'] as const;
export type Task = (typeof TASKS)[number];
