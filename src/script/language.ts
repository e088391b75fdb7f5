/** `javascript` includes TypeScript and JSX. */
export type ScriptLanguage = 'python' | 'javascript';
